#include "ui/files/exports.h"

#include "engine/sim/edits.h"
#include "engine/text/write_number.h"
#include "ui/files/busy.h"
#include "ui/files/file_actions.h"
#include "ui/files/save_dialog.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>

namespace timestep {

void Exports::savePicture(const Picture& picture)
{
    const auto chosen =
        askWhereToSave(window_, tr("Export a picture"), qt(session_.lesson().key),
                       {tr("PNG picture (*.png)"), tr("SVG drawing (*.svg)"), tr("PDF page (*.pdf)")}, 0);
    try {
        if (chosen) {
            store_.writeBytes(chosen->path, bytesOf(picture, chosen->path));
        }
    } catch (const std::exception& error) {
        warn(window_, tr("The picture was not saved.") + "\n\n" + QString::fromUtf8(error.what()));
    }
}

void Exports::copyPicture(const Picture& picture)
{
    QApplication::clipboard()->setImage(imageOf(picture));
}

void Exports::saveRows()
{
    const QStringList filters{tr("CSV with decimal points (*.csv)"),
                              tr("CSV with decimal commas and semicolons (*.csv)")};
    if (const auto chosen = askWhereToSave(window_, tr("Export the numbers"), qt(session_.lesson().key),
                                           filters, QLocale().decimalPoint() == u"," ? 1 : 0)) {
        saveRowsTo(chosen->path, chosen->filter == 1);
    }
}

bool Exports::saveRowsTo(const QString& path, bool decimalComma)
{
    const Document document = session_.document();
    const double recorded = session_.player().snapshot() ? session_.player().snapshot()->recordedTime : 0;
    return whileBusy(window_, tr("Exporting the numbers…"), tr("The numbers were not exported."), true,
                     [&](Headway& headway) {
                         store_.writeRows(path, document, recorded > 0 ? recorded : document.span(),
                                          decimalComma, headway);
                     });
}

std::optional<std::pair<std::size_t, std::size_t>> Exports::askForColumns(const Table& table,
                                                                          const SignalSpec& signal) const
{
    QDialog dialog(window_);
    dialog.setWindowTitle(tr("Which columns?"));
    dialog.setMinimumWidth(44 * gap);
    auto* form = new QFormLayout(&dialog);
    const auto add = [&](const QString& label, std::size_t usual) {
        auto* box = new QComboBox;
        for (const std::string& heading : table.headings()) {
            box->addItem(qt(heading).simplified().left(80));
        }
        box->setCurrentIndex(static_cast<int>(usual));
        box->setAccessibleName(label);
        form->addRow(plainLabel(label), box);
        return box;
    };
    const QComboBox* time = add(tr("Time (s)"), table.usualColumns().first);
    const QComboBox* value = add(qt(titled(signal.label, signal.unit)), table.usualColumns().second);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    return std::pair<std::size_t, std::size_t>(time->currentIndex(), value->currentIndex());
}

void Exports::addData(std::size_t graph, QString path)
{
    if (graph >= session_.view().graphs.size() || !session_.view().graphs[graph].againstTime()) {
        warn(window_, tr("Measurements go on a graph against time."));
        return;
    }
    path = path.isEmpty()
               ? QFileDialog::getOpenFileName(window_, tr("Add measurements"), FileActions::recentFolder(),
                                              tr("Tables (*.csv *.tsv *.txt);;All files (*)"))
               : path;
    const SignalSpec signal = session_.experiment().signal(session_.view().graphs[graph].y[0]);
    const auto attempt = [&](const std::function<void()>& read) {
        return whileBusy(window_, tr("Reading the measurements…"), tr("The measurements were not added."),
                         false, [&](Headway& /*headway*/) { read(); });
    };
    std::optional<Table> table;
    if (path.isEmpty() || !attempt([&] { table = store_.readTable(path); })) {
        return;
    }
    const auto columns = askForColumns(*table, signal);
    Measurements data;
    if (columns &&
        attempt([&] { data = table->measurements(columns->first, columns->second, signal.unit); })) {
        session_.player().pause();
        session_.edit(tr("adding of measurements"),
                      [&](Document& document) { showData(document, graph, data); });
    }
}

} // namespace timestep
