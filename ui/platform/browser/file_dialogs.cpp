// A page has no folders. A chosen file is copied into memory, and a saved one is downloaded from there.

#include "ui/files/file_dialogs.h"

#include "ui/platform/browser/page.h"
#include "ui/theme/dialogs.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QPointer>
#include <emscripten/bind.h>

namespace timestep {

namespace {

QStringList recent;
std::function<void(const QString&)> whenChosen;

void fileChosen(const std::string& path)
{
    whenChosen(QString::fromStdString(path));
}

EMSCRIPTEN_BINDINGS(file_dialogs)
{
    emscripten::function("fileChosen", &fileChosen);
}

} // namespace

QStringList recentFiles()
{
    return recent;
}

void noteRecent(const QString& path)
{
    recent.prepend(path);
    recent.removeDuplicates();
}

void askForSite(QWidget* /*window*/, const std::function<void(const QString&)>& then)
{
    then(QString::fromStdString(page()["address"].as<std::string>()));
}

void askWhatToOpen(QWidget* window, const QString& /*title*/, const QString& /*filters*/,
                   const std::function<void(const QString&)>& ifChosen)
{
    // It gives no filter, since tablets grey out any suffix that they do not know.
    whenChosen = [ifChosen, asker = QPointer(window)](const QString& path) {
        if (asker != nullptr) {
            ifChosen(path);
        }
    };
    page().call<void>("chooseFile");
}

void askWhereToSave(QWidget* window, const SaveRequest& request,
                    const std::function<void(const QString&, qsizetype)>& then)
{
    auto* dialog = new QDialog(window);
    dialog->setWindowTitle(request.title);
    auto* name = new QLineEdit(QFileInfo(request.name).fileName());
    auto* kind = new QComboBox;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    kind->addItems(request.filters);
    kind->setCurrentIndex(static_cast<int>(request.usual));
    auto* form = new QFormLayout(dialog);
    form->addRow(QCoreApplication::translate("Files", "Download as"), name);
    form->addRow(QCoreApplication::translate("Files", "Kind"), kind);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    showDialog(dialog, [=](int result) {
        const QString typed = name->text().trimmed().replace(u'/', u'-');
        const QString path =
            "/files/" + request.withSuffix(typed.isEmpty() ? "timestep" : typed, kind->currentIndex());
        then(result == QDialog::Accepted ? path : QString(), kind->currentIndex());
    });
    name->setFocus();
    name->selectAll();
}

} // namespace timestep
