#include "ui/file_actions.h"

#include "ui/theme/theme.h"

#include <QFileDialog>
#include <QMessageBox>

namespace timestep {
namespace {

QString fileFilter()
{
    return FileActions::tr("Timestep experiments (*.timestep);;All files (*)");
}

} // namespace

FileActions::FileActions(Session& session, const DocumentStore& store, QWidget* window)
    : session_(session), store_(store), window_(window)
{
}

bool FileActions::open()
{
    const QString path =
        QFileDialog::getOpenFileName(window_, tr("Open"), session_.work().path, fileFilter());
    return !path.isEmpty() && openFile(path);
}

bool FileActions::openFile(const QString& path)
{
    Document document;
    const auto read = [&] {
        return attempt(tr("The file was not opened."), [&] { document = store_.read(path); });
    };
    if (!read()) {
        return false;
    }
    std::vector<const LessonSpec*> replaced = session_.unsavedLessons();
    std::erase_if(replaced, [&](const LessonSpec* lesson) { return lesson != document.experiment.lesson; });
    if (!replaced.empty() && !(mayDiscard(replaced) && read())) { // they may have saved over this very file
        return false;
    }
    session_.player().pause();
    session_.open(document, path);
    return true;
}

bool FileActions::save()
{
    return session_.work().path.isEmpty() ? saveAs() : saveTo(session_.work().path);
}

bool FileActions::saveAs()
{
    const QString path = session_.work().path;
    QFileDialog dialog(window_, tr("Save %1").arg(qt(session_.lesson().title)), {}, fileFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("timestep");
    dialog.selectFile(path.isEmpty() ? qt(session_.lesson().key) + ".timestep" : path);
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().value(0));
}

bool FileActions::saveTo(const QString& path)
{
    return attempt(tr("The experiment was not saved."), [&] {
        store_.write(path, session_.document());
        session_.markSaved(path);
    });
}

bool FileActions::mayDiscard(const std::vector<const LessonSpec*>& lessons)
{
    if (lessons.empty()) {
        return true;
    }
    QStringList titles;
    for (const LessonSpec* lesson : lessons) {
        titles << qt(lesson->title);
    }
    QMessageBox question(QMessageBox::NoIcon, tr("Timestep"),
                         tr("Save your changes to %1?").arg(QLocale().createSeparatedList(titles)),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    const int answer = question.exec();
    if (answer != QMessageBox::Save) {
        return answer == QMessageBox::Discard;
    }
    return std::ranges::all_of(lessons, [this](const LessonSpec* lesson) {
        session_.switchTo(*lesson);
        return save();
    });
}

bool FileActions::attempt(const QString& failure, const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        QMessageBox message(QMessageBox::Warning, tr("Timestep"),
                            failure + "\n\n" + QString::fromUtf8(error.what()), QMessageBox::Ok, window_);
        message.setTextFormat(Qt::PlainText);
        message.exec();
        return false;
    }
}

} // namespace timestep
