#include "ui/files/file_actions.h"

#include "ui/files/file_dialogs.h"
#include "ui/files/link.h"
#include "ui/lecture/stop_edits.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QPushButton>
#include <QToolTip>

namespace timestep {

namespace {

QString nameOf(const Saving& work)
{
    if (!work.file.path.isEmpty()) {
        return QFileInfo(work.file.path).fileName();
    }
    return work.work == nullptr ? FileActions::tr("your stops") : qt(work.work->lesson().title);
}

QString fileFilter()
{
    return FileActions::tr("Timestep experiments (*.timestep);;All files (*)");
}

/// What opening a file would take the place of, and lose.
std::vector<Saving> replacedBy(const Lecture& lecture, Desk& desk)
{
    const Work* own = desk.ownWork(*lecture.opening().experiment.lesson);
    std::vector<Saving> lost = desk.unsaved();
    std::erase_if(lost, [&](const Saving& work) {
        return lecture.isPlain() ? work.work == nullptr || work.work != own : work.work != nullptr;
    });
    return lost;
}

} // namespace

FileActions::FileActions(Session& session, const Store& store, Busy& busy, QWidget* window)
    : session_(session), store_(store), busy_(busy), window_(window)
{
    session.mayDiscard = [this](const std::vector<Saving>& work, const Then& then) {
        mayDiscard(work, then);
    };
}

void FileActions::open()
{
    askWhatToOpen(window_, tr("Open"), fileFilter(), [this](const QString& path) { openFile(path); });
}

void FileActions::openFile(const QString& path, const Then& then)
{
    const auto file = std::make_shared<OpenedFile>();
    const auto read = [=, this](const std::function<void()>& next) {
        busy_.run({tr("Opening…"), tr("The file was not opened.")},
                  Worker::inOneGo([=, this] { *file = store_.read(path); }),
                  [=](bool isRead) { isRead ? next() : then(false); });
    };
    const auto show = [=, this] {
        if (!file->link.path.isEmpty()) {
            noteRecent(file->link.path);
        }
        session_.open(*file);
        then(true);
    };
    read([=, this] {
        const std::vector<Saving> lost = replacedBy(file->lecture, session_.desk());
        // It is read again, since they may have saved over this very file.
        lost.empty() ? show()
                     : mayDiscard(lost, [=](bool isAllowed) { isAllowed ? read(show) : then(false); });
    });
}

void FileActions::openLink()
{
    const QString copied = QApplication::clipboard()->text();
    askForText(window_, tr("Open a link"), tr("Paste a link to a Timestep set-up:"),
               isLink(copied) ? copied : QString(), [this](const QString& typed) {
                   isLink(typed) ? openFile(typed)
                                 : warn(window_, tr("That is no link to a set-up, which has a # in it."));
               });
}

void FileActions::copyLink()
{
    askForSite(window_, [this](const QString& site) {
        try {
            const QString link = writeLink(site, Desk::savingOf(session_.work()).contents.opening());
            QApplication::clipboard()->setText(link);
            QToolTip::showText(window_->geometry().center(), tr("The link has been copied."), window_);
        } catch (const Refusal& refusal) {
            warn(window_, tr("No link was made.") + "\n\n" + QString::fromUtf8(refusal.what()));
        }
    });
}

Saving FileActions::inHand()
{
    const Desk& desk = session_.desk();
    return session_.stops().empty() ? Desk::savingOf(session_.work()) : desk.savingOfStops();
}

void FileActions::save(const Then& then)
{
    busy_.whenIdle([=, this] {
        const Saving whole = inHand();
        Work& shown = session_.work();
        if (whole.work != nullptr || session_.isAtStop() || !session_.desk().isUnsaved(shown)) {
            write(whole, then);
        } else if (shown.file.path.isEmpty()) {
            askAboutDetour(then);
        } else {
            writeAll(session_.stops().isModified() ? std::vector{Desk::savingOf(shown), whole}
                                                   : std::vector{Desk::savingOf(shown)},
                     then);
        }
    });
}

void FileActions::askAboutDetour(const Then& then)
{
    QMessageBox* question = newMessage(
        window_,
        tr("This set-up of %1 is not one of the stops. Save it as one?").arg(qt(session_.lesson().title)),
        QMessageBox::Cancel);
    QPushButton* asStop = question->addButton(tr("Add it as a stop"), QMessageBox::AcceptRole);
    QPushButton* alone = question->addButton(tr("Give it its own file…"), QMessageBox::ActionRole);
    QPushButton* without = question->addButton(tr("Leave it out"), QMessageBox::ActionRole);
    question->setDefaultButton(asStop);
    showDialog(question, [=, this](int /*result*/) {
        const QAbstractButton* answer = question->clickedButton();
        if (answer == asStop) {
            addStop(session_, {session_.lesson().title});
        }
        std::vector<Saving> work;
        if (answer != alone || session_.stops().isModified()) {
            work.push_back(inHand());
        }
        if (answer == alone) {
            work.push_back(Desk::savingOf(session_.work()));
        }
        answer == asStop || answer == alone || answer == without ? writeAll(work, then) : then(false);
    });
}

void FileActions::saveAs(const Then& then)
{
    busy_.whenIdle([=, this] { writeElsewhere(inHand(), then); });
}

void FileActions::saveTo(const QString& path, const Then& then)
{
    store(inHand(), path, then);
}

void FileActions::writeAll(std::vector<Saving> work, const Then& then)
{
    if (work.empty()) {
        then(true);
        return;
    }
    const Saving first = work.front();
    work.erase(work.begin());
    write(first, [=, this](bool isWritten) { isWritten ? writeAll(work, then) : then(false); });
}

void FileActions::write(const Saving& work, const Then& then)
{
    if (work.file.path.isEmpty()) {
        writeElsewhere(work, then);
    } else if (store_.hasChanged(work.file)) {
        askAboutChangedFile(work, then);
    } else {
        store(work, work.file.path, then);
    }
}

void FileActions::askAboutChangedFile(const Saving& work, const Then& then)
{
    const QString text = tr("Another window or program has changed %1 since it was opened here. Saving over "
                            "it would lose those changes.");
    QMessageBox* question =
        newMessage(window_, text.arg(nameOf(work)), QMessageBox::Cancel, QMessageBox::Warning);
    QPushButton* elsewhere = question->addButton(tr("Save as…"), QMessageBox::AcceptRole);
    QPushButton* over = question->addButton(tr("Save over it"), QMessageBox::DestructiveRole);
    question->setDefaultButton(elsewhere);
    showDialog(question, [=, this](int /*result*/) {
        if (question->clickedButton() == over) {
            store(work, work.file.path, then);
        } else {
            question->clickedButton() == elsewhere ? writeElsewhere(work, then) : then(false);
        }
    });
}

void FileActions::writeElsewhere(const Saving& work, const Then& then)
{
    const QString usual = (work.work == nullptr ? tr("lecture") : qt(work.work->lesson().key)) + ".timestep";
    const SaveRequest request{tr("Save %1").arg(nameOf(work)),
                              work.file.path.isEmpty() ? usual : work.file.path, fileFilter().split(";;")};
    askWhereToSave(window_, request, [=, this](const QString& path, qsizetype /*filter*/) {
        path.isEmpty() ? then(false) : store(work, path, then);
    });
}

void FileActions::store(const Saving& work, const QString& path, const Then& then)
{
    const auto saved = std::make_shared<Saving>(work);
    const std::shared_ptr<StopList> stops = session_.desk().stops;
    const QString pathBefore = work.work != nullptr ? work.work->file.path : QString();
    const auto finish = [=, this](bool isWritten) {
        // In the moment that it took, a preset or another file may have taken its place.
        if (isWritten &&
            (work.work != nullptr ? work.work->file.path == pathBefore : session_.desk().stops == stops)) {
            session_.desk().markSaved(*saved);
            noteRecent(saved->file.path);
            emit session_.changed();
        }
        then(isWritten);
    };
    busy_.run({tr("Saving…"), tr("The experiment was not saved.")},
              Worker::inOneGo([=, this] { saved->file = store_.write(path, saved->contents); }), finish);
}

void FileActions::mayDiscard(const std::vector<Saving>& work, const Then& then)
{
    if (work.empty()) {
        then(true);
        return;
    }
    QStringList names(std::ssize(work));
    std::ranges::transform(work, names.begin(), nameOf);
    showDialog(newMessage(window_, tr("Save your changes to %1?").arg(QLocale().createSeparatedList(names)),
                          QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel),
               [=, this](int answer) {
                   answer == QMessageBox::Save ? writeAll(work, then) : then(answer == QMessageBox::Discard);
               });
}

void FileActions::closeLecture()
{
    mayDiscard(session_.stops().isModified() ? std::vector{inHand()} : std::vector<Saving>(),
               [this](bool isAllowed) {
                   if (isAllowed) {
                       closeStops(session_);
                   }
               });
}

} // namespace timestep
