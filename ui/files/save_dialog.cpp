#include "ui/files/save_dialog.h"

#include "ui/files/file_actions.h"

#include <QFileDialog>
#include <QMessageBox>

namespace timestep {

namespace {

/// With its dot, or empty for all files.
QString suffixOf(const QString& filter)
{
    return filter.section(u'*', -1).chopped(1);
}

bool mayReplace(QWidget* window, const QString& path)
{
    QMessageBox question(QMessageBox::Warning, FileActions::tr("Timestep"),
                         FileActions::tr("%1 already exists. Replace it?").arg(QFileInfo(path).fileName()),
                         QMessageBox::Yes | QMessageBox::No, window);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::No);
    return question.exec() == QMessageBox::Yes;
}

} // namespace

std::optional<SaveChoice> askWhereToSave(QWidget* window, const QString& title, const QString& name,
                                         const QStringList& filters, qsizetype usual)
{
    // The dialog's own default suffix will not do, since it takes any dot in a name for one.
    QFileDialog dialog(window, title, FileActions::recentFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.selectNameFilter(filters[usual]);
    dialog.selectFile(name);
    while (dialog.exec() == QDialog::Accepted) {
        const QString typed = dialog.selectedFiles().value(0);
        const qsizetype filter = std::max<qsizetype>(0, filters.indexOf(dialog.selectedNameFilter()));
        const bool hasSuffix = std::ranges::any_of(filters, [&](const QString& each) {
            return !suffixOf(each).isEmpty() && typed.endsWith(suffixOf(each), Qt::CaseInsensitive);
        });
        const QString path = hasSuffix ? typed : typed + suffixOf(filters[filter]);
        if (path == typed || !QFileInfo::exists(path) || mayReplace(window, path)) {
            return SaveChoice{path, filter};
        }
    }
    return std::nullopt;
}

} // namespace timestep
