#include "ui/files/exports.h"

#include "ui/export/report.h"
#include "ui/files/file_dialogs.h"
#include "ui/files/format_fields.h"
#include "ui/lab/fit_dialog.h"
#include "ui/lab/table_dialog.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/code/printout.h"
#include "workbench/document/edits.h"
#include "workbench/text/write_number.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QLabel>
#include <QProgressBar>
#include <QProgressDialog>
#include <QTimer>

namespace timestep {

void Exports::savePicture(const Picture& picture)
{
    auto* form = new QFormLayout(new QDialog(window_));
    form->parentWidget()->setWindowTitle(tr("Export a picture"));
    showForm(form, [this, picture, fields = FormatFields(*form, format_, PictureFormat::largest, true)] {
        Picture chosen = picture;
        chosen.format = format_ = fields.format();
        askWhereToSavePicture(chosen);
    });
}

void Exports::askWhereToSavePicture(const Picture& picture)
{
    const QStringList filters{tr("PNG picture (*.png)"), tr("SVG drawing (*.svg)"), tr("PDF page (*.pdf)")};
    askWhereToSave(window_, {tr("Export a picture"), qt(session_.lesson().key), filters},
                   [this, picture](const QString& path, qsizetype /*filter*/) {
                       try {
                           if (!path.isEmpty()) {
                               store_.writeBytes(path, bytesOf(picture, path));
                           }
                       } catch (const std::exception& error) {
                           warn(window_,
                                tr("The picture was not saved.") + "\n\n" + QString::fromUtf8(error.what()));
                       }
                   });
}

void Exports::copyPicture(Picture picture) const
{
    picture.format =
        picture.what == Picture::Of::Arithmetic ? PictureFormat{.hasCaption = format_.hasCaption} : format_;
    QApplication::clipboard()->setImage(imageOf(picture));
}

void Exports::record()
{
    session_.player().pause();
    const Document document = session_.document();
    auto* form = new QFormLayout(new QDialog(window_));
    form->parentWidget()->setWindowTitle(tr("Record an animation"));
    auto* what = new QComboBox;
    what->addItems({tr("The scene and the graphs"), tr("The scene"), tr("The graphs")});
    auto* duration = new QDoubleSpinBox;
    duration->setRange(0.01, 1e6);
    duration->setSuffix(" s");
    duration->setButtonSymbols(QSpinBox::NoButtons);
    duration->setValue(std::max(document.span(), document.experiment.inputs.empty() ? 0 : document.time));
    form->addRow(tr("&Show"), what);
    form->addRow(tr("&From the start to"), duration);
    showForm(form, [=, this, fields = FormatFields(*form, recordingFormat_, Recorder::largestSize, false)] {
        try {
            constexpr std::array subjects{Picture::Of::Both, Picture::Of::Scene, Picture::Of::Graphs};
            const auto recorder =
                std::make_shared<Recorder>(document, duration->value(), subjects.at(what->currentIndex()),
                                           recordingFormat_ = fields.format());
            askWhereToSave(
                window_,
                {tr("Record an animation"), qt(session_.lesson().key), {tr("GIF animation (*.gif)")}},
                [this, recorder](const QString& path, qsizetype /*filter*/) {
                    make(path, recorder, {tr("Recording…"), tr("Nothing was recorded.")});
                });
        } catch (const Refusal& refusal) {
            warn(window_, tr("Nothing was recorded.") + "\n\n" + QString::fromUtf8(refusal.what()));
        }
    });
}

void Exports::saveReport()
{
    finishTyping(*window_);
    const auto askWhere = [this] {
        askWhereToSave(window_, {tr("Export a report"), tr("report"), {tr("PDF document (*.pdf)")}},
                       [this](const QString& path, qsizetype /*filter*/) { saveReportTo(path); });
    };
    if (std::ranges::all_of(session_.stops().all, [](const LiveStop& stop) { return stop.answer.empty(); })) {
        askWhere();
        return;
    }
    askForText(window_, tr("Export a report"), tr("Your name, for the foot of each page"), author_,
               [this, askWhere](const QString& name) {
                   author_ = name.simplified();
                   askWhere();
               });
}

void Exports::saveReportTo(const QString& path)
{
    session_.player().pause();
    const StopList& stops = session_.stops();
    const QString name = QFileInfo(stops.file.path.isEmpty() ? path : stops.file.path).completeBaseName();
    make(path,
         std::make_shared<Report>(stops.empty() ? Lecture(session_.document()) : stops.contents(),
                                  author_.isEmpty() ? name : author_ + " · " + name),
         {tr("Making the report…"), tr("The report was not made.")});
}

void Exports::saveForStudents()
{
    finishTyping(*window_);
    askWhereToSave(
        window_, {tr("Save a copy for students"), tr("worksheet"), {tr("Timestep experiments (*.timestep)")}},
        [this](const QString& path, qsizetype /*filter*/) { saveForStudentsTo(path); });
}

void Exports::saveForStudentsTo(const QString& path)
{
    const StopList& stops = session_.stops();
    if (path.isEmpty() || stops.empty()) {
        return;
    }
    const auto write = [this, path, own = stops.file.path, lecture = stops.contents().forStudents()] {
        if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(own)) {
            throw Refusal(timestep::tr("That is your own file, whose private notes would be lost."));
        }
        store_.write(path, lecture);
    };
    busy_.run({tr("Saving the copy…"), tr("The copy was not saved.")}, Worker::inOneGo(write),
              [](bool /*isDone*/) {});
}

/// A little at a time on the window's thread, to which the themes and fonts belong.
template <class Maker>
void Exports::make(const QString& path, const std::shared_ptr<Maker>& maker, const Busy::Words& words)
{
    if (path.isEmpty()) {
        return;
    }
    auto* dialog = new QProgressDialog(words.doing, tr("Cancel"), 0, 100, window_);
    auto* bar = new QProgressBar;
    dialog->setBar(bar); // the dialog's own setValue would run an event loop
    auto* turn = new QTimer(dialog);
    connect(dialog, &QProgressDialog::canceled, dialog, &QDialog::reject);
    connect(dialog, &QDialog::finished, turn, &QTimer::stop);
    connect(turn, &QTimer::timeout, dialog, [=, this] {
        try {
            if (maker->advance()) {
                bar->setValue(qRound(100 * maker->progress()));
                return;
            }
            store_.writeBytes(path, maker->finish());
        } catch (const std::exception& error) {
            warn(window_, words.failure + "\n\n" + QString::fromUtf8(error.what()));
        }
        dialog->accept();
    });
    showDialog(dialog);
    turn->start();
}

void Exports::saveRows()
{
    const QStringList filters{tr("CSV with decimal points (*.csv)"),
                              tr("CSV with decimal commas and semicolons (*.csv)")};
    const SaveRequest request{tr("Export the numbers"), qt(session_.lesson().key), filters,
                              QLocale().decimalPoint() == u"," ? 1 : 0};
    askWhereToSave(window_, request, [this](const QString& path, qsizetype filter) {
        if (!path.isEmpty()) {
            saveRowsTo(path, filter == 1);
        }
    });
}

void Exports::saveRowsTo(const QString& path, bool decimalComma)
{
    const Document document = session_.document();
    const double recorded = session_.player().snapshot() ? session_.player().snapshot()->recordedTime : 0;
    const auto write = [=, this](Headway& headway) {
        return store_.writeRows(path, document, recorded > 0 ? recorded : document.span(), decimalComma,
                                headway);
    };
    busy_.run({tr("Exporting the numbers…"), tr("The numbers were not exported."), true}, write,
              [](bool /*isDone*/) {});
}

void Exports::addData(std::size_t graph, const QString& path)
{
    if (path.isEmpty()) {
        askWhatToOpen(window_, tr("Add measurements"),
                      tr("Tables (*.csv *.tsv *.txt *.dat *.zip);;All files (*)"),
                      [this, graph](const QString& chosen) { addData(graph, chosen); });
    } else {
        readData(graph, [this, path] { return store_.readTable(path); });
    }
}

void Exports::pasteData(std::size_t graph)
{
    readData(graph, [text = QApplication::clipboard()->text().toStdString()] {
        return naming("the clipboard", [&] { return Table(text); });
    });
}

void Exports::readData(std::size_t graph, const std::function<Table()>& read)
{
    const auto suits = [this, graph] {
        return graph < session_.view().graphs.size() && session_.view().graphs[graph].againstTime();
    };
    if (!suits()) {
        warn(window_, tr("Measurements go on a graph against time."));
        return;
    }
    const auto table = std::make_shared<std::optional<Table>>();
    const auto show = [this, graph](const Measurements& data) {
        session_.player().pause();
        session_.edit(tr("adding of measurements"),
                      [&](Document& document) { showData(document, graph, data); });
    };
    busy_.run({tr("Reading the measurements…"), tr("The measurements were not added.")},
              Worker::inOneGo([=] { *table = read(); }), [=, this](bool isRead) {
                  if (isRead && suits()) {
                      askForColumns(window_, {table, &**table},
                                    session_.experiment().signal(session_.view().graphs[graph].y[0]), show);
                  }
              });
}

CodeView* Exports::showCode()
{
    if (!code_) {
        code_ = new CodeView(session_, store_, busy_, window_);
        connect(code_, &CodeView::wantedAsMeasurements, this,
                [this](const Table& table) { readData(0, [table] { return table; }); });
    }
    code_->show();
    code_->raise();
    return code_;
}

void Exports::takeTable(const QString& path)
{
    const auto table = std::make_shared<std::optional<Table>>();
    const auto isPrintout = std::make_shared<bool>();
    const auto read = [=, this, experiment = session_.experiment()] {
        *table = store_.readTable(path);
        *isPrintout = isPlainlyPrintout(**table, experiment);
    };
    busy_.run({tr("Reading the table…"), tr("The table was not read.")}, Worker::inOneGo(read),
              [=, this](bool isRead) {
                  if (isRead && (*isPrintout || (code_ && code_->isVisible()))) {
                      showCode()->check([table] { return **table; });
                  } else if (isRead) {
                      readData(0, [table] { return **table; });
                  }
              });
}

void Exports::askToFit()
{
    timestep::askToFit(window_, session_);
}

} // namespace timestep
