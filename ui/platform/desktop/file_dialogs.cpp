#include "ui/files/file_dialogs.h"

#include "ui/theme/dialogs.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QSettings>

namespace timestep {

namespace {

QFileDialog* newFileDialog(QWidget* window, const QString& title)
{
    return new QFileDialog(window, title, QFileInfo(recentFiles().value(0)).path());
}

} // namespace

QStringList recentFiles()
{
    return QSettings().value("recent").toStringList();
}

void noteRecent(const QString& path)
{
    QStringList paths = QStringList{path} + recentFiles();
    paths.removeDuplicates();
    QSettings().setValue("recent", paths.mid(0, 10));
}

void askForSite(QWidget* window, const std::function<void(const QString&)>& then)
{
    const QString prompt =
        QCoreApplication::translate("Files", "The address of your Timestep site, where the link will "
                                             "open.\nWith none, only the desktop program can open it.");
    askForText(window, QCoreApplication::translate("Files", "Copy link"), prompt,
               QSettings().value("site").toString(), [then](const QString& typed) {
                   const QString site = typed.section(u'#', 0, 0).trimmed();
                   QSettings().setValue("site", site);
                   then(site.isEmpty() ? "timestep:"
                                       : QUrl::fromUserInput(site).toString(QUrl::FullyEncoded));
               });
}

void askWhatToOpen(QWidget* window, const QString& title, const QString& filters,
                   const std::function<void(const QString&)>& ifChosen)
{
    QFileDialog* dialog = newFileDialog(window, title);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilter(filters);
    showDialog(dialog, [dialog, ifChosen](int result) {
        if (result == QDialog::Accepted) {
            ifChosen(dialog->selectedFiles().value(0));
        }
    });
}

void askWhereToSave(QWidget* window, const SaveRequest& request,
                    const std::function<void(const QString&, qsizetype)>& then)
{
    // The dialog's own default suffix will not do, since it takes any dot in a name for one.
    QFileDialog* dialog = newFileDialog(window, request.title);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(request.filters);
    dialog->selectNameFilter(request.filters[request.usual]);
    dialog->selectFile(request.name);
    showDialog(dialog, [=](int result) {
        const QString typed = dialog->selectedFiles().value(0);
        const qsizetype filter =
            std::max<qsizetype>(0, request.filters.indexOf(dialog->selectedNameFilter()));
        const QString path = request.withSuffix(typed, filter);
        if (result != QDialog::Accepted || path == typed || !QFileInfo::exists(path)) {
            then(result == QDialog::Accepted ? path : QString(), filter);
            return;
        }
        const QString text = QCoreApplication::translate("Files", "%1 already exists. Replace it?");
        QMessageBox* question = newMessage(window, text.arg(QFileInfo(path).fileName()),
                                           QMessageBox::Yes | QMessageBox::No, QMessageBox::Warning);
        question->setDefaultButton(QMessageBox::No);
        showDialog(question, [=](int answer) {
            answer == QMessageBox::Yes
                ? then(path, filter)
                : askWhereToSave(window, {request.title, path, request.filters, filter}, then);
        });
    });
}

} // namespace timestep
