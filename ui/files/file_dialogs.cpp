#include "ui/files/file_dialogs.h"

#include "ui/theme/dialogs.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QSettings>

namespace timestep {

namespace {

/// With its dot, or empty for all files.
QString suffixOf(const QString& filter)
{
    return filter.section(u'*', -1).chopped(1);
}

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
        const bool hasSuffix = std::ranges::any_of(request.filters, [&](const QString& each) {
            return !suffixOf(each).isEmpty() && typed.endsWith(suffixOf(each), Qt::CaseInsensitive);
        });
        const QString path = hasSuffix ? typed : typed + suffixOf(request.filters[filter]);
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
