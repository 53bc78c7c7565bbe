#include "ui/lab/table_dialog.h"

#include "ui/chart/sheet_view.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/widgets.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace timestep {

namespace {

class TableDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(TableDialog)

public:
    TableDialog(QWidget* window, std::shared_ptr<const Table> table, SignalSpec signal)
        : QDialog(window), table_(std::move(table)), signal_(std::move(signal)), grid_(new QGridLayout(this))
    {
        setWindowTitle(tr("Measurements"));
        resize(84 * gap, 62 * gap);
        const ColumnChoice likeliest = table_->likeliestFor(signal_);
        grid_->addWidget(firstRows(), 0, 0, 1, 4);
        addChooser(1, tr("Time"), time_, timeUnit_, likeliest.time);
        addChooser(2, qt(titled(signal_.label, signal_.unit)), value_, valueUnit_, likeliest.value);
        addChooser(3, tr("Uncertainty"), error_, nullptr,
                   likeliest.error.value_or(table_->headings().size()));
        message_->setWordWrap(true);
        message_->setObjectName("message");
        grid_->addWidget(plot_, 4, 0, 1, 4);
        grid_->addWidget(message_, 5, 0, 1, 4);
        grid_->addWidget(buttons_, 6, 0, 1, 4);
        grid_->setRowStretch(4, 1);
        grid_->setColumnStretch(1, 1);
        connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        refresh();
        try {
            table_->columnsFor(signal_);
        } catch (const Refusal& doubt) {
            message_->setText(tr("Check the columns, since %1.").arg(QString::fromUtf8(doubt.what())) + ' ' +
                              message_->text());
            message_->setForegroundRole(QPalette::BrightText);
        }
    }

    std::optional<Measurements> chosen;

private:
    static constexpr std::size_t mostColumns = 200;

    static QString brief(const std::string& text) { return qt(text).simplified().left(60); }

    QWidget* firstRows() const
    {
        const auto cellsOf = [](const auto& items, const auto& text) {
            QStringList cells;
            for (std::size_t i = 0; i < std::min(items.size(), mostColumns); ++i) {
                cells << brief(std::invoke(text, items[i]));
            }
            return cells;
        };
        auto* rows = new QTreeWidget;
        rows->setRootIsDecorated(false);
        rows->setAccessibleName(tr("The first rows"));
        rows->setHeaderLabels(cellsOf(table_->headings(), &Heading::text));
        rows->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        rows->setFixedHeight(15 * gap);
        for (std::size_t row = 0; row < std::min<std::size_t>(table_->lines().size(), 50); ++row) {
            rows->addTopLevelItem(new QTreeWidgetItem(cellsOf(table_->lines()[row].cells, std::identity())));
        }
        return rows;
    }

    void addChooser(int row, const QString& name, QComboBox* columns, QLineEdit* unit, std::size_t usual)
    {
        for (const Heading& heading : table_->headings()) {
            columns->addItem(brief(heading.text));
        }
        if (unit == nullptr) {
            columns->addItem(tr("None"));
        }
        columns->setCurrentIndex(static_cast<int>(usual));
        columns->setAccessibleName(name);
        grid_->addWidget(plainLabel(name), row, 0);
        grid_->addWidget(columns, row, 1);
        if (unit != nullptr) {
            const auto takeUnit = [=, this] {
                unit->setText(qt(table_->headings()[columns->currentIndex()].unit));
            };
            takeUnit();
            unit->setPlaceholderText(unit == timeUnit_ ? QString("s") : qt(signal_.unit));
            unit->setAccessibleName(tr("Unit of %1").arg(name));
            unit->setFixedWidth(12 * gap);
            grid_->addWidget(plainLabel(tr("is in")), row, 2);
            grid_->addWidget(unit, row, 3);
            connect(columns, &QComboBox::currentIndexChanged, this, takeUnit);
            connect(unit, &QLineEdit::textChanged, this, &TableDialog::refresh);
        }
        if (columns == value_) {
            connect(columns, &QComboBox::currentIndexChanged, this, [this](int column) {
                error_->setCurrentIndex(
                    static_cast<int>(table_->uncertaintyOf(column).value_or(table_->headings().size())));
            });
        }
        connect(columns, &QComboBox::currentIndexChanged, this, &TableDialog::refresh);
    }

    void refresh()
    {
        const auto column = [](const QComboBox* box) {
            return static_cast<std::size_t>(box->currentIndex());
        };
        const ColumnChoice columns{
            column(time_), column(value_),
            column(error_) < table_->headings().size() ? std::optional(column(error_)) : std::nullopt,
            timeUnit_->text().trimmed().toStdString(), valueUnit_->text().trimmed().toStdString()};
        Sheet sheet;
        try {
            chosen = table_->measurements(columns, signal_.unit);
            Chart& chart =
                sheet.charts.emplace_back(Chart{qt(titled(signal_.label, signal_.unit)), tr("Time (s)")});
            addMeasurements(chart, *chosen);
            chart.fitAxes(false, false);
            message_->setText(
                tr("Points: %1. Rows passed over: %2.").arg(chosen->points.size()).arg(chosen->skipped));
        } catch (const Refusal& refusal) {
            chosen.reset();
            message_->setText(tr("It cannot be read like this: %1.").arg(QString::fromUtf8(refusal.what())));
        }
        message_->setForegroundRole(chosen ? QPalette::WindowText : QPalette::BrightText);
        buttons_->button(QDialogButtonBox::Ok)->setEnabled(chosen.has_value());
        plot_->showSheet(std::move(sheet));
    }

    std::shared_ptr<const Table> table_;
    SignalSpec signal_;
    QGridLayout* grid_;
    QComboBox* time_ = new QComboBox;
    QComboBox* value_ = new QComboBox;
    QComboBox* error_ = new QComboBox;
    QLineEdit* timeUnit_ = new QLineEdit;
    QLineEdit* valueUnit_ = new QLineEdit;
    SheetView* plot_ = new SheetView;
    QLabel* message_ = plainLabel({});
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

} // namespace

void askForColumns(QWidget* window, const std::shared_ptr<const Table>& table, const SignalSpec& signal,
                   const std::function<void(const Measurements&)>& ifAccepted)
{
    auto* dialog = new TableDialog(window, table, signal);
    showDialog(dialog, [dialog, ifAccepted](int result) {
        if (result == QDialog::Accepted && dialog->chosen) {
            ifAccepted(*dialog->chosen);
        }
    });
}

} // namespace timestep
