#include "ui/controls/parameter_control.h"

#include "ui/controls/lines_editor.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace timestep {
namespace {

enum Column { LabelColumn, ResetColumn, FieldColumn, ColumnCount };

} // namespace

RestartMark::RestartMark()
{
    setFixedSize(2 * gap, 2 * gap);
    setAccessibleName(ParameterControl::tr("Changing it restarts the run."));
}

void RestartMark::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawIcon(painter, "from-start", rect(), theme().muted);
}

ParameterControl::ParameterControl(const ParameterSpec& spec, std::optional<std::size_t> laneColour)
    : spec_(spec), laneColour_(laneColour)
{
    setObjectName(qt(spec.key));
    setToolTip(
        plainTip(qt(spec.help) + (spec.restarts ? " " + tr("Changing it restarts the run.") : QString())));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(laneColour ? 2 * gap : 0, 0, 0, 0);
    grid->setHorizontalSpacing(gap / 2);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(LabelColumn, 1);
    if (spec.isNumber()) {
        buildNumber(*grid);
    } else if (spec.isText()) {
        buildText(*grid);
    } else if (spec.isChoice()) {
        buildChoice(*grid);
    } else {
        buildSwitch(*grid);
    }
}

QLayout* ParameterControl::marked(QWidget* name) const
{
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    row->addWidget(name);
    if (spec_.restarts) {
        row->addWidget(new RestartMark);
    }
    row->addStretch();
    return row;
}

void ParameterControl::addLabel(QGridLayout& grid)
{
    QLabel* label = plainLabel(qt(spec_.label));
    label->setMinimumWidth(5 * gap);
    grid.addLayout(marked(label), 0, LabelColumn);

    reset_ = new FlatButton(FlatButton::Look::Icon, "restart");
    reset_->setFixedSize(22, 22);
    reset_->setAccessibleName(tr("Back to %1").arg(qt(spec_.text(spec_.initial))));
    reset_->setToolTip(plainTip(reset_->accessibleName()));
    grid.addWidget(reset_, 0, ResetColumn);
    connect(reset_, &FlatButton::clicked, this, [this] {
        discardTyped();
        emit chosen(spec_.initial, false);
    });
}

void ParameterControl::buildNumber(QGridLayout& grid)
{
    stops_ = spec_.stops();
    slider_ = new Slider;
    slider_->setRange(0, static_cast<int>(stops_.size()) - 1);
    slider_->setAccessibleName(qt(spec_.label));
    makeField();
    field_->setAlignment(Qt::AlignRight);
    field_->setFixedWidth(13 * gap);
    if (laneColour_) {
        grid.addWidget(slider_, 0, LabelColumn);
        tintSlider();
    } else {
        addLabel(grid);
        grid.addWidget(slider_, 1, 0, 1, ColumnCount);
    }
    grid.addWidget(field_, 0, FieldColumn);
    grid.addWidget(refusal_, grid.rowCount(), 0, 1, ColumnCount);
    refusal_->hide();

    connect(slider_, &QSlider::valueChanged, this, [this](int stop) {
        discardTyped();
        emit chosen(stops_[stop], true);
    });
    connect(slider_, &QSlider::sliderReleased, this, &ParameterControl::released);
}

void ParameterControl::buildText(QGridLayout& grid)
{
    addLabel(grid);
    if (spec_.hasLines) {
        lines_ = new LinesEditor(spec_);
        grid.addWidget(lines_, 1, 0, 1, ColumnCount);
        connect(lines_, &LinesEditor::typed, this, [this](const QString& text, bool isGood) {
            isGood ? emit chosen(text.toStdString(), true) : emit drafted(text);
        });
        return;
    }
    makeField();
    field_->setFont(shaped(typeface(Type::Body)));
    grid.addWidget(field_, 1, 0, 1, ColumnCount);
    grid.addWidget(refusal_, 2, 0, 1, ColumnCount);
    refusal_->hide();
}

void ParameterControl::makeField()
{
    field_ = new QLineEdit;
    field_->setTextMargins(2, 0, gap / 2, 0);
    field_->setAccessibleName(qt(spec_.label));
    field_->installEventFilter(this);
    refusal_ = plainLabel({}, Type::Small, QPalette::BrightText);
    refusal_->setWordWrap(true);
    connect(field_, &QLineEdit::editingFinished, this, &ParameterControl::acceptTyped);
}

void ParameterControl::buildChoice(QGridLayout& grid)
{
    choices_ = new QComboBox;
    choices_->setAccessibleName(qt(spec_.label));
    choices_->setMaxVisibleItems(20);
    for (const Choice& choice : spec_.choices) {
        choices_->addItem(qt(choice.label), qt(choice.key));
    }
    addLabel(grid);
    grid.addWidget(choices_, 0, FieldColumn);
    connect(choices_, &QComboBox::activated, this,
            [this](int index) { emit chosen(spec_.choices[index].key, false); });
}

void ParameterControl::buildSwitch(QGridLayout& grid)
{
    switch_ = new QCheckBox(qt(spec_.label));
    grid.addLayout(marked(switch_), 0, LabelColumn);
    connect(switch_, &QCheckBox::clicked, this, [this](bool on) { emit chosen(on, false); });
}

void ParameterControl::showValue(const Value& value, const Drafts& drafts)
{
    if (lines_ != nullptr) {
        const auto draft = drafts.find({laneColour_, std::get<std::string>(value)});
        lines_->showText(qt(draft == drafts.end() ? std::get<std::string>(value) : draft->second));
    }
    if (value == value_) {
        return;
    }
    value_ = value;
    if (reset_ != nullptr) {
        reset_->setVisible(value != spec_.initial);
    }
    if (const auto* number = std::get_if<double>(&value)) {
        const QSignalBlocker quiet(slider_);
        slider_->setAccessibleDescription(qt(spec_.text(value)));
        slider_->setValue(static_cast<int>(std::ranges::lower_bound(stops_, *number) - stops_.begin()));
    } else if (choices_ != nullptr) {
        choices_->setCurrentIndex(choices_->findData(qt(std::get<std::string>(value))));
    } else if (switch_ != nullptr) {
        switch_->setChecked(std::get<bool>(value));
    }
    if (field_ != nullptr && (!field_->hasFocus() || !field_->isModified())) {
        discardTyped();
    }
}

void ParameterControl::enlarge(double factor)
{
    const QFont large = scaledBy(typeface(Type::Body), factor);
    if (laneColour_ && slider_ != nullptr) { // its heading is not shown
        static_cast<QGridLayout*>(layout())->addWidget(plainLabel(qt(spec_.label)), 2, 0, 1, ColumnCount);
    }
    for (QWidget* part : findChildren<QWidget*>()) {
        part->setFont(large);
    }
    if (field_ != nullptr && spec_.isNumber()) {
        field_->setFixedSize(static_cast<int>(12 * gap * factor), field_->fontMetrics().height() + gap);
    }
}

void ParameterControl::acceptTyped()
{
    try {
        if (field_->isModified()) {
            const Value value = spec_.accept(field_->text().toStdString());
            discardTyped();
            emit chosen(value, false);
        }
        field_->clearFocus(); // so that Space plays again
    } catch (const Refusal& refusal) {
        refusal_->setText(
            tr("Still %1: %2.").arg(qt(spec_.text(*value_)), QString::fromUtf8(refusal.what())));
        refusal_->show();
    }
}

void ParameterControl::discardTyped()
{
    if (field_ != nullptr && value_) {
        QString text = qt(spec_.text(*value_));
        for (int digits = 6; spec_.isNumber() && digits > 2 &&
                             field_->fontMetrics().horizontalAdvance(text) > field_->maximumWidth() - 2 * gap;
             --digits) {
            text = qt(withUnit(numberText(std::get<double>(*value_), digits),
                               spec_.unit)); // only what is shown is rounded
        }
        field_->setText(text);
        field_->setCursorPosition(0);
        refusal_->hide();
    }
}

bool ParameterControl::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::FocusIn) { // after the click that brought it has placed the caret
        QMetaObject::invokeMethod(
            field_,
            [this] {
                if (field_->hasFocus() && !field_->isModified()) {
                    field_->selectAll();
                }
            },
            Qt::QueuedConnection);
    } else if (event->type() == QEvent::ShortcutOverride &&
               static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept(); // the window's own use of it gives way
    } else if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        discardTyped();
        field_->clearFocus();
        return true;
    }
    return false;
}

void ParameterControl::paintEvent(QPaintEvent* /*event*/)
{
    if (laneColour_) {
        QPainter painter(this);
        const double firstRow = static_cast<QGridLayout*>(layout())->cellRect(0, LabelColumn).height();
        drawMarker(painter, *laneColour_, {5.5, firstRow / 2}, 4.5, theme().lanes[*laneColour_]);
    }
}

void ParameterControl::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        tintSlider();
    }
}

void ParameterControl::tintSlider()
{
    if (laneColour_ && slider_ != nullptr) {
        QPalette tinted;
        tinted.setColor(QPalette::Highlight, theme().lanes[*laneColour_]);
        slider_->setPalette(tinted);
    }
}

} // namespace timestep
