#include "ui/theme/widgets.h"

#include "ui/theme/glyphs.h"

#include <QLineEdit>
#include <QWheelEvent>

namespace timestep {
namespace {

constexpr int chevronSize = 12;

} // namespace

FlatButton::FlatButton(Look look, const QString& content, QWidget* parent)
    : LiteralButton(parent), look_(look)
{
    if (look == Look::Icon || look == Look::Round) {
        icon_ = content;
    } else {
        setText(content);
    }
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void FlatButton::standFor(QAction* action)
{
    const auto describe = [this, action] {
        setAccessibleName(action->iconText());
        setToolTip(QStringLiteral("%1 (%2)").arg(action->iconText(),
                                                 action->shortcut().toString(QKeySequence::NativeText)));
    };
    describe();
    connect(action, &QAction::changed, this, describe);
    connect(this, &QAbstractButton::clicked, action, &QAction::trigger);
}

void FlatButton::setIconName(const QString& name)
{
    icon_ = name;
    update();
}

void FlatButton::setInk(const QColor& ink)
{
    ink_ = ink;
    update();
}

QFont FlatButton::textFont() const
{
    if (look_ == Look::Heading) {
        return typeface(Type::Title, text());
    }
    if (look_ == Look::Title) {
        return typeface(Type::Heading, text());
    }
    return typeface(look_ == Look::Link || (look_ == Look::Segment && isChecked()) ? Type::Strong
                                                                                   : Type::Body);
}

/// A title belongs to its picture.
double FlatButton::scale() const
{
    return look_ == Look::Title ? magnification() : controlScale();
}

void FlatButton::changeEvent(QEvent* event)
{
    QAbstractButton::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        updateGeometry();
    }
}

QSize FlatButton::sizeHint() const
{
    if (!icon_.isEmpty()) {
        return (look_ == Look::Round ? QSize(40, 40) : QSize(32, 32)) * std::min(1.25, scale());
    }
    const bool boxed = look_ == Look::Segment || look_ == Look::Field;
    const QFontMetrics metrics(look_ == Look::Segment ? typeface(Type::Strong) : textFont());
    return scale() * QSize{metrics.horizontalAdvance(text()) + 1 + (boxed ? 3 * gap : gap) +
                               (opensMenu() ? chevronSize + 4 : 0),
                           std::max(metrics.height(), boxed ? 28 : 22)};
}

/// Returns the colour for what goes on top.
QColor FlatButton::paintBackground(QPainter& painter) const
{
    const Theme& t = theme();
    const bool lit = underMouse() && isEnabled();
    switch (look_) {
    case Look::Round:
        drawBox(painter, rect().adjusted(2, 2, -2, -2), lit ? t.accent.lighter(112) : t.accent, {},
                width() / 2.0 - 2);
        return t.onAccent;
    case Look::Field:
        drawBox(painter, rect(), t.canvas, lit ? t.ghost : t.border, cornerRadius);
        return t.ink;
    case Look::Segment:
        drawBox(painter, rect(), isChecked() ? t.canvas : QColor(), isChecked() ? t.border : QColor(),
                cornerRadius);
        return isChecked() || lit ? t.ink : t.muted;
    default:
        drawBox(painter, rect(), lit || isChecked() ? t.selection : QColor(), {}, cornerRadius);
        if (look_ == Look::Link || isChecked()) {
            return t.accent;
        }
        return look_ == Look::Quiet ? t.muted : t.ink;
    }
}

void FlatButton::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QColor colour = paintBackground(painter);
    colour = !isEnabled() ? theme().ghost : ink_.isValid() ? ink_ : colour;
    if (hasFocus()) {
        drawBox(painter, rect(), {}, theme().accent, look_ == Look::Round ? width() / 2.0 : cornerRadius);
    }
    if (!icon_.isEmpty()) {
        const int inset = std::max(4, (width() - static_cast<int>(22 * scale())) / 2);
        drawIcon(painter, icon_, rect().adjusted(inset, inset, -inset, -inset), colour);
        return;
    }
    const int margin = look_ == Look::Field ? gap : gap / 2;
    painter.scale(scale(), scale());
    const QRect textBox =
        QRect({}, size() / scale()).adjusted(0, 0, opensMenu() ? -chevronSize - margin : 0, 0);
    painter.setFont(textFont());
    painter.setPen(colour);
    painter.drawText(textBox, Qt::AlignCenter,
                     painter.fontMetrics().elidedText(text(), Qt::ElideRight, textBox.width()));
    if (opensMenu()) {
        drawIcon(painter, "chevron",
                 QRect(textBox.right(), (textBox.height() - chevronSize) / 2, chevronSize, chevronSize),
                 theme().muted);
    }
}

Slider::Slider(QWidget* parent) : QSlider(Qt::Horizontal, parent)
{
    setFocusPolicy(Qt::TabFocus); // a drag must not take the arrow keys from a game
}

void Slider::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

QLabel* plainLabel(const QString& text, Type type, QPalette::ColorRole role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setFont(typeface(type, text));
    label->setForegroundRole(role);
    return label;
}

QLabel* headingLabel(const QString& text)
{
    return plainLabel(text.toUpper(), Type::Heading, QPalette::PlaceholderText);
}

QString plainTip(const QString& text)
{
    return "<p>" + text.toHtmlEscaped() + "</p>";
}

void popUpMenu(QWidget* anchor, const std::function<void(QMenu&)>& fill)
{
    // The window owns it, since choosing an item may well replace the anchor.
    auto* menu = new QMenu(anchor->window());
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fill(*menu);
    menu->popup(anchor->mapToGlobal(QPoint(0, anchor->height() + 2)));
}

QString plainItem(QString text)
{
    return text.replace(u'&', QLatin1String("&&"));
}

QAction* addTick(QMenu& menu, const QString& text, bool ticked, const std::function<void()>& triggered)
{
    QAction* action = menu.addAction(plainItem(text), triggered);
    action->setCheckable(true);
    action->setChecked(ticked);
    return action;
}

void finishTyping(const QWidget& window)
{
    if (auto* field = qobject_cast<QLineEdit*>(window.focusWidget());
        field != nullptr && field->isModified()) {
        emit field->editingFinished();
    }
}

QRect unmagnified(const QWidget& widget)
{
    return {{}, widget.size() / magnification()};
}

QPointF unmagnified(const QSinglePointEvent& event)
{
    return event.position() / magnification();
}

QRect magnified(const QRectF& area)
{
    return QRectF(area.topLeft() * magnification(), area.size() * magnification()).toAlignedRect();
}

QRect magnify(QPainter& painter, const QWidget& widget)
{
    painter.scale(magnification(), magnification());
    return unmagnified(widget);
}

} // namespace timestep
