#include "ui/lab/fit_dialog.h"

#include "ui/chart/sheet_view.h"
#include "ui/graph/plot.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/widgets.h"
#include "workbench/document/edits.h"
#include "workbench/text/write_number.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>

namespace timestep {

namespace {

class FitDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(FitDialog)

public:
    FitDialog(QWidget* window, Document document) : QDialog(window), document_(std::move(document))
    {
        setWindowTitle(tr("Fit the model to the measurements"));
        resize(116 * gap, 62 * gap);
        restart(document_);
        message_->setWordWrap(true);
        message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        progress_->setTextVisible(false);
        progress_->hide();
        fit_->setObjectName("start fit");
        fit_->setDefault(true);
        apply_->setObjectName("apply fit");
        apply_->setEnabled(false);
        auto* grid = new QGridLayout(this);
        grid->addWidget(makeList(), 0, 0);
        grid->addWidget(plots_, 0, 1);
        grid->addWidget(message_, 1, 0, 1, 2);
        grid->addWidget(progress_, 2, 0);
        grid->addWidget(buttons_, 2, 1);
        grid->setColumnStretch(1, 1);
        grid->setRowStretch(0, 1);
        fit_->setFocus(); // or Enter would press Cancel
        connect(fit_, &QPushButton::clicked, this, [this] { headway_ ? stop() : start(); });
        connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(&ticker_, &QTimer::timeout, this,
                [this] { progress_->setValue(qRound(100 * headway_->done)); });
        showPlots();
    }
    ~FitDialog() override { stop(); }

    std::shared_ptr<FitResult> fitted;

private:
    struct VariedRow {
        std::string key;
        QCheckBox* tick;
        QLabel* value;
        QString held;
    };

    QWidget* makeList()
    {
        const LessonSpec& lesson = *document_.experiment.lesson;
        const Parameters values = document_.experiment.laneParameters(0);
        auto* list = new QWidget;
        auto* grid = new QGridLayout(list);
        grid->addWidget(headingLabel(tr("Vary")), 0, 0);
        for (const std::string& key : fittableKeys(document_)) {
            const bool isOwn = values.contains(key);
            const QString name = isOwn                      ? qt(lesson.parameter(key).label)
                                 : key.ends_with(offsetKey) ? tr("Offset")
                                                            : tr("Time shift");
            const QString held =
                isOwn ? qt(withUnit(numberText(values.number(key), 6), lesson.parameter(key).unit))
                      : QString();
            const VariedRow& row =
                rows_.emplace_back(VariedRow{key, new QCheckBox(plainItem(name)), plainLabel(held), held});
            row.tick->setObjectName(qt(key));
            row.value->setTextInteractionFlags(Qt::TextSelectableByMouse);
            const int place = grid->rowCount();
            grid->addWidget(row.tick, place, 0);
            grid->addWidget(row.value, place, 1, Qt::AlignRight);
        }
        grid->setRowStretch(grid->rowCount(), 1);
        auto* scrolled = new QScrollArea;
        scrolled->setWidgetResizable(true);
        scrolled->setFrameShape(QFrame::NoFrame);
        scrolled->setFixedWidth(52 * gap);
        scrolled->setWidget(list);
        return scrolled;
    }

    void stop()
    {
        if (headway_) {
            headway_->cancelled = true;
        }
    }

    void start()
    {
        std::vector<std::string> keys;
        for (const VariedRow& row : rows_) {
            if (row.tick->isChecked()) {
                keys.push_back(row.key);
            }
        }
        const auto found = std::make_shared<FitResult>();
        headway_ = worker_.start([document = document_, keys, found](
                                     Headway& headway) { return fitInto(found, document, keys, headway); },
                                 [this, found](const std::exception_ptr& error) { finish(error, found); });
        fit_->setText(tr("Stop"));
        apply_->setEnabled(false);
        progress_->show();
        ticker_.start(50);
    }

    static Task<> fitInto(std::shared_ptr<FitResult> found, Document document, std::vector<std::string> keys,
                          Headway& headway)
    {
        *found = co_await fit(std::move(document), std::move(keys), headway);
        co_return {};
    }

    void finish(const std::exception_ptr& error, const std::shared_ptr<FitResult>& found)
    {
        ticker_.stop();
        headway_.reset();
        progress_->hide();
        fit_->setText(tr("Fit"));
        fitted = found->estimates.empty() ? nullptr : found;
        apply_->setEnabled(fitted != nullptr);
        for (const VariedRow& row : rows_) {
            QStringList texts;
            for (const FitResult::Estimate& estimate : found->estimates) {
                if (estimate.key == row.key ||
                    (row.held.isEmpty() && estimate.key.starts_with(row.key + "_"))) {
                    texts << qt(estimate.text());
                }
            }
            row.value->setText(texts.empty() ? row.held : texts.join(u'\n'));
            row.value->setFont(typeface(texts.empty() ? Type::Body : Type::Strong));
        }
        message_->setForegroundRole(error || !found->warnings.empty() ? QPalette::BrightText
                                                                      : QPalette::WindowText);
        message_->setText(error     ? tr("Nothing was fitted: %1.").arg(messageOf(error))
                          : !fitted ? tr("The fit was stopped.")
                                    : tr("%1 points, RMS difference %2. ")
                                              .arg(found->points)
                                              .arg(qt(withUnit(numberText(found->rms, 3), found->unit))) +
                                          qt(joined(found->warnings, " ")));
        showPlots();
    }

    /// For each signal, the curve through its points, and under that the residuals.
    void showPlots()
    {
        Sheet sheet{.columns = 0};
        std::vector<Chart> lower;
        for (const GraphSpec& graph : document_.view.graphs) {
            if (!graph.data || !graph.againstTime() || graph.data->points.empty()) {
                continue;
            }
            const FitResult::Series* series = fitted ? &fitted->series[sheet.columns] : nullptr;
            const SignalSpec signal = document_.experiment.signal(graph.y[0]);
            Chart& chart = sheet.charts.emplace_back(Chart{qt(titled(signal.label, signal.unit))});
            addMeasurements(chart, series != nullptr ? series->data : *graph.data);
            if (series != nullptr) {
                chart.series.push_back({thinned(series->curve), theme().lanes[0], 1.5});
                Chart& residuals = lower.emplace_back(Chart{
                    qt(titled(tr("Measured less simulated").toStdString(), signal.unit)), tr("Time (s)")});
                addMeasurements(residuals, {.points = series->residuals, .errors = series->data.errors});
                residuals.series.push_back(
                    {{{series->curve.front().x, 0}, {series->curve.back().x, 0}}, theme().lanes[0], 1.5});
                residuals.fitAxes(false, false);
            }
            chart.fitAxes(false, false);
            ++sheet.columns;
        }
        sheet.charts.insert(sheet.charts.end(), lower.begin(), lower.end());
        plots_->showSheet(std::move(sheet));
    }

    Document document_;
    std::vector<VariedRow> rows_;
    SheetView* plots_ = new SheetView;
    QLabel* message_ = plainLabel(tr("Tick the values to vary, and press Fit. It fits the first lane."));
    QProgressBar* progress_ = new QProgressBar;
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* fit_ = buttons_->addButton(tr("Fit"), QDialogButtonBox::ActionRole);
    QPushButton* apply_ = buttons_->addButton(tr("Use these values"), QDialogButtonBox::AcceptRole);
    QTimer ticker_;
    std::shared_ptr<Headway> headway_;
    Worker worker_; ///< last, since it waits for its job as it goes
};

} // namespace

void askToFit(QWidget* window, Session& session)
{
    const auto hasPoints = [](const GraphSpec& graph) {
        return graph.data && graph.againstTime() && !graph.data->points.empty();
    };
    if (std::ranges::none_of(session.view().graphs, hasPoints)) {
        inform(window, FitDialog::tr("Add measurements first: drop a table on a graph, or paste its cells."));
        return;
    }
    session.player().pause();
    auto* dialog = new FitDialog(window, session.document());
    showDialog(dialog, [dialog, &session](int result) {
        if (result == QDialog::Accepted && dialog->fitted) {
            session.edit(FitDialog::tr("fit"),
                         [&](Document& document) { applyFit(document, *dialog->fitted); });
        }
    });
}

} // namespace timestep
