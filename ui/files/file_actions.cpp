#include "ui/files/file_actions.h"

#include "ui/files/busy.h"
#include "ui/files/save_dialog.h"
#include "ui/theme/theme.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace timestep {
namespace {

void remember(const QString& path)
{
    QStringList paths = QStringList{QFileInfo(path).absoluteFilePath()} + FileActions::recentFiles();
    paths.removeDuplicates();
    QSettings().setValue("recent", paths.mid(0, 10));
}

QString nameOf(const Unsaved& work)
{
    if (!work.path.isEmpty()) {
        return QFileInfo(work.path).fileName();
    }
    return work.document.stops ? FileActions::tr("your stops") : qt(work.document.experiment.lesson->title);
}

QString fileFilter()
{
    return FileActions::tr("Timestep experiments (*.timestep);;All files (*)");
}

} // namespace

FileActions::FileActions(Session& session, const DocumentStore& store, QWidget* window)
    : session_(session), store_(store), window_(window)
{
    session.mayDiscard = [this](const std::vector<Unsaved>& work) { return mayDiscard(work); };
    session.noteFingerprint(session.savePath(), store.fingerprint(session.savePath()));
}

QStringList FileActions::recentFiles()
{
    return QSettings().value("recent").toStringList();
}

QString FileActions::recentFolder()
{
    return QFileInfo(recentFiles().value(0)).path();
}

bool FileActions::open()
{
    const QString path = QFileDialog::getOpenFileName(window_, tr("Open"), recentFolder(), fileFilter());
    return !path.isEmpty() && openFile(path);
}

bool FileActions::openFile(const QString& path)
{
    Document document;
    QByteArray fingerprint;
    const auto read = [&] {
        return whileBusy(window_, tr("Opening…"), tr("The file was not opened."), false,
                         [&](Headway& /*headway*/) {
                             fingerprint = store_.fingerprint(path);
                             document = store_.read(path);
                         });
    };
    if (!read()) {
        return false;
    }
    const LessonSpec& lesson = *document.experiment.lesson;
    std::vector<Unsaved> replaced = document.stops ? session_.unsaved() : session_.unsavedIn(lesson);
    std::erase_if(replaced, [&](const Unsaved& work) {
        return work.document.experiment.lesson != &lesson && !work.isLecture;
    });
    if (!replaced.empty() && !(mayDiscard(replaced) && read())) { // they may have saved over this very file
        return false;
    }
    // A saved lecture is put away, so that Save goes to this file. One that is still being made can use it.
    if (!session_.lecture().isUnsaved()) {
        session_.closeLecture();
    }
    session_.player().pause();
    session_.open(document, path);
    session_.noteFingerprint(path, fingerprint);
    remember(path);
    return true;
}

bool FileActions::save()
{
    const Unsaved whole = session_.toSave();
    if (whole.holdsWorkOf(session_.lesson())) {
        return write(whole, false);
    }
    // The stops and the work on show go to two files. What needs no question is written first.
    std::vector<Unsaved> both = session_.unsaved();
    std::erase_if(both, [](const Unsaved& work) { return !work.isLecture; });
    if (const QString path = session_.work().path;
        !path.isEmpty() || !session_.unsavedIn(session_.lesson()).empty()) {
        both.insert(path.isEmpty() ? both.end() : both.begin(), {session_.document(), path});
    }
    return std::ranges::all_of(both, [this](const Unsaved& one) { return write(one, false); });
}

bool FileActions::saveAs()
{
    return write(session_.toSaveAs(), true);
}

bool FileActions::saveTo(const QString& path)
{
    Unsaved whole = session_.toSaveAs();
    whole.path = path;
    return store(whole);
}

std::optional<bool> FileActions::askAboutChangedFile(const QString& path)
{
    QMessageBox question(
        QMessageBox::Warning, tr("Timestep"),
        tr("Another window or program has changed %1 since it was opened here. Saving over it "
           "would lose those changes.")
            .arg(QFileInfo(path).fileName()),
        QMessageBox::Cancel, window_);
    question.setTextFormat(Qt::PlainText);
    QPushButton* elsewhere = question.addButton(tr("Save as…"), QMessageBox::AcceptRole);
    question.addButton(tr("Save over it"), QMessageBox::DestructiveRole);
    question.setDefaultButton(elsewhere);
    question.exec();
    const QAbstractButton* answer = question.clickedButton();
    return answer == nullptr || answer == question.button(QMessageBox::Cancel)
               ? std::nullopt
               : std::optional(answer == elsewhere);
}

bool FileActions::write(Unsaved work, bool asksWhere)
{
    if (const QByteArray now = store_.fingerprint(work.path);
        !asksWhere && !now.isEmpty() && now != session_.fingerprintOf(work.path)) {
        const std::optional<bool> goesElsewhere = askAboutChangedFile(work.path);
        if (!goesElsewhere) {
            return false;
        }
        asksWhere = *goesElsewhere;
    }
    if (asksWhere || work.path.isEmpty()) {
        const QString title = session_.lecture().exists() && !work.isLecture
                                  ? tr("Save %1, which is not among the stops")
                                  : tr("Save %1");
        const QString usual =
            (work.document.stops ? tr("lecture") : qt(work.document.experiment.lesson->key)) + ".timestep";
        const auto chosen = askWhereToSave(window_, title.arg(nameOf(work)),
                                           work.path.isEmpty() ? usual : work.path, fileFilter().split(";;"));
        if (!chosen) {
            return false;
        }
        work.path = chosen->path;
    }
    return store(work);
}

bool FileActions::store(const Unsaved& work)
{
    if (!whileBusy(window_, tr("Saving…"), tr("The experiment was not saved."), false,
                   [&](Headway& /*headway*/) { store_.write(work.path, work.document); })) {
        return false;
    }
    session_.noteFingerprint(work.path, store_.fingerprint(work.path));
    session_.markSaved(work);
    remember(work.path);
    return true;
}

bool FileActions::mayDiscard(const std::vector<Unsaved>& work)
{
    if (work.empty()) {
        return true;
    }
    QStringList names(std::ssize(work));
    std::ranges::transform(work, names.begin(), nameOf);
    QMessageBox question(QMessageBox::NoIcon, tr("Timestep"),
                         tr("Save your changes to %1?").arg(QLocale().createSeparatedList(names)),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    question.setTextFormat(Qt::PlainText);
    const int answer = question.exec();
    if (answer != QMessageBox::Save) {
        return answer == QMessageBox::Discard;
    }
    return std::ranges::all_of(work, [this](const Unsaved& one) { return write(one, false); });
}

void FileActions::closeLecture()
{
    if (!session_.lecture().isUnsaved() || mayDiscard({session_.toSave()})) {
        session_.closeLecture();
    }
}

} // namespace timestep
