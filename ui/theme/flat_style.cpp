#include "ui/theme/flat_style.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDialog>
#include <QKeyEvent>
#include <QStyleOption>

namespace timestep {
namespace {

constexpr int fieldHeight = 28;
constexpr int knobSize = 18;

bool has(const QStyleOption& option, QStyle::StateFlag state)
{
    return option.state.testFlag(state);
}

bool hasKeyboardFocus(const QStyleOption& option)
{
    return has(option, QStyle::State_HasFocus) && has(option, QStyle::State_KeyboardFocusChange);
}

void drawField(QPainter& painter, const QStyleOption& option, bool focused)
{
    const QColor rest = has(option, QStyle::State_MouseOver) ? theme().ghost : theme().border;
    drawBox(painter, option.rect, theme().canvas, focused ? theme().accent : rest, cornerRadius);
}

void drawCheckBox(QPainter& painter, const QStyleOption& option)
{
    const bool on = has(option, QStyle::State_On);
    drawBox(painter, option.rect, on ? theme().accent : theme().canvas, on ? theme().accent : theme().ghost,
            4);
    if (on) {
        drawIcon(painter, "check", option.rect.adjusted(1, 1, -1, -1), theme().onAccent);
    }
}

void drawSlider(QPainter& painter, const QStyleOption& option, const QRectF& knob)
{
    const QRectF groove(option.rect.left() + 1, knob.center().y() - 2, option.rect.width() - 2, 4);
    const QColor colour =
        has(option, QStyle::State_Enabled) ? option.palette.highlight().color() : theme().ghost;
    drawBox(painter, groove, theme().border, {}, 2);
    drawBox(painter, QRectF(groove.topLeft(), QPointF(knob.center().x(), groove.bottom())), colour, {}, 2);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 2));
    painter.setBrush(hasKeyboardFocus(option) || has(option, QStyle::State_Sunken) ? colour : theme().canvas);
    painter.drawEllipse(knob.center(), knobSize / 2.0 - 1.5, knobSize / 2.0 - 1.5);
    painter.restore();
}

void drawTab(QPainter& painter, const QStyleOptionTab& tab)
{
    const bool current = has(tab, QStyle::State_Selected);
    painter.save();
    painter.setFont(typeface(current ? Type::Strong : Type::Body));
    const QColor rest = has(tab, QStyle::State_MouseOver) ? theme().ink : theme().muted;
    painter.setPen(current ? theme().accent : rest);
    const QRect label = painter.boundingRect(tab.rect, Qt::AlignCenter, tab.text);
    painter.drawText(label, Qt::AlignCenter, tab.text);
    if (current) {
        painter.fillRect(label.left(), tab.rect.bottom() - 1, label.width(), 2, theme().accent);
    }
    if (hasKeyboardFocus(tab)) {
        drawBox(painter, label.adjusted(-6, -4, 6, 4), {}, theme().accent, cornerRadius);
    }
    painter.restore();
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

void FlatStyle::polish(QWidget* widget)
{
    QProxyStyle::polish(widget);
    if (widget->window()->windowType() != Qt::Window ||
        widget->inherits("QAbstractItemView")) { // users' text
        widget->setFont(shaped(widget->font()));
    }
    // A click leaves the focus where it was, so that Space goes on meaning "play".
    const bool clickable =
        qobject_cast<QAbstractButton*>(widget) != nullptr || qobject_cast<QComboBox*>(widget) != nullptr;
    if (clickable && widget->focusPolicy() != Qt::NoFocus &&
        qobject_cast<QDialog*>(widget->window()) == nullptr) {
        widget->setFocusPolicy(Qt::TabFocus);
        widget->installEventFilter(this);
    }
}

/// A control reached with Tab takes Space for itself.
bool FlatStyle::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space) {
        event->accept();
    }
    return QProxyStyle::eventFilter(watched, event);
}

/// Every menu bar asks for the icon of a button that ours never needs, and reading it loads all the image
/// plugins.
QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const
{
    return icon == SP_ToolBarHorizontalExtensionButton ? QIcon()
                                                       : QProxyStyle::standardIcon(icon, option, widget);
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_SliderLength:
    case PM_SliderThickness:
    case PM_SliderControlThickness:
        return knobSize;
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
        return 16;
    case PM_ScrollBarExtent:
        return 10;
    case PM_SplitterWidth:
        return 1;
    case PM_MenuBarHMargin:
    case PM_MenuBarItemSpacing:
        return gap;
    case PM_MenuVMargin:
        return gap / 2;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const
{
    switch (hint) {
    case SH_Slider_AbsoluteSetButtons:
        return Qt::LeftButton;
    case SH_ComboBox_AllowWheelScrolling:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_UnderlineShortcut:
        return 0;
    default:
        return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    switch (type) {
    case CT_LineEdit:
        return {usual.width(), fieldHeight};
    case CT_ComboBox:
    case CT_PushButton:
        return {usual.width() + gap, fieldHeight + 2};
    case CT_Slider:
        return usual.expandedTo({knobSize, knobSize + 2});
    case CT_MenuBarItem:
        return usual + QSize(0, gap - 2);
    case CT_TabBarTab:
        return {size.width() + gap / 2, 5 * gap};
    case CT_MenuItem:
        return usual + QSize(gap, usual.height() > 2 * gap ? gap / 2 : 0);
    default:
        return usual;
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const
{
    const QRect usual = QProxyStyle::subControlRect(control, option, part, widget);
    return control == CC_ComboBox && part == SC_ComboBoxEditField ? usual.adjusted(6, 0, 0, 0) : usual;
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    const bool framedEdit = element == PE_PanelLineEdit && frame != nullptr && frame->lineWidth > 0;
    if (framedEdit || element == PE_PanelButtonCommand) {
        drawField(*painter, *option, has(*option, State_HasFocus));
    } else if (element == PE_IndicatorCheckBox) {
        drawCheckBox(*painter, *option);
    } else if (element == PE_FrameTabBarBase) {
        painter->fillRect(option->rect.left(), option->rect.bottom(), option->rect.width(), 1,
                          theme().border);
    } else {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
    if (const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
        element == CE_TabBarTab && tab != nullptr) {
        drawTab(*painter, *tab);
    } else if (element == CE_Splitter) {
        painter->fillRect(option->rect, has(*option, State_MouseOver) ? theme().accent : theme().border);
    } else if (element == CE_MenuBarEmptyArea || (element == CE_MenuBarItem && item != nullptr)) {
        const bool lit = element == CE_MenuBarItem && has(*option, State_Selected);
        painter->fillRect(option->rect, lit ? theme().selection : theme().canvas);
        painter->fillRect(option->rect.left(), widget->height() - 1, option->rect.width(), 1, theme().border);
        if (element == CE_MenuBarItem) {
            painter->setPen(theme().ink);
            painter->drawText(option->rect, Qt::AlignCenter | Qt::TextHideMnemonic, item->text);
        }
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const
{
    if (control == CC_Slider) {
        QRectF knob = subControlRect(control, option, SC_SliderHandle, widget);
        knob.moveCenter({knob.center().x(), QRectF(option->rect).center().y()});
        drawSlider(*painter, *option, knob);
    } else if (control == CC_ComboBox) {
        drawField(*painter, *option, hasKeyboardFocus(*option));
        drawIcon(*painter, "chevron",
                 QRectF(option->rect.right() - 20, option->rect.center().y() - 5, 12, 12), theme().muted);
    } else if (control == CC_ScrollBar) {
        painter->fillRect(option->rect, option->palette.window());
        const QRect thumb = subControlRect(control, option, SC_ScrollBarSlider, widget);
        drawBox(*painter, thumb.adjusted(2, 2, -2, -2),
                has(*option, State_MouseOver) ? theme().muted : theme().fixture, {}, 3);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

} // namespace timestep
