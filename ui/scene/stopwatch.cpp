#include "ui/scene/stopwatch.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"
#include "workbench/text/write_number.h"

#include <QMouseEvent>

namespace timestep {

Stopwatch::Stopwatch(Player& player, QWidget* parent)
    : QWidget(parent), player_(player), button_(new FlatButton(FlatButton::Look::Link, tr("Start"), this))
{
    setAccessibleName(tr("Stopwatch"));
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::OpenHandCursor);
    connect(button_, &FlatButton::clicked, this, &Stopwatch::press);
    connect(&player, &Player::shown, this, &Stopwatch::follow);
}

double Stopwatch::reading() const
{
    return started_ ? std::max(0.0, stopped_.value_or(player_.now()) - *started_) : 0;
}

void Stopwatch::anchorTo(QPoint corner)
{
    anchor_ = corner - rect().bottomRight();
    const QSize room = (parentWidget()->size() - size()).expandedTo({0, 0});
    const QPoint wanted = anchor_ + dragged_;
    move(std::clamp(wanted.x(), 0, room.width()), std::clamp(wanted.y(), 0, room.height()));
}

void Stopwatch::mousePressEvent(QMouseEvent* event)
{
    heldAt_ = event->pos();
}

void Stopwatch::mouseMoveEvent(QMouseEvent* event)
{
    dragged_ = mapToParent(event->pos() - heldAt_) - anchor_;
    anchorTo(anchor_ + rect().bottomRight());
}

void Stopwatch::press()
{
    if (stopped_) {
        started_ = stopped_ = std::nullopt;
    } else {
        (started_ ? stopped_ : started_) = player_.now();
    }
    follow();
}

void Stopwatch::follow()
{
    const QString going = started_ ? tr("Stop") : tr("Start");
    button_->setText(stopped_ ? tr("Reset") : going);
    const QSize button = QSize(7 * gap, 24) * controlScale();
    resize(QSize(22 * gap, 32) * controlScale());
    button_->setGeometry({QPoint(width() - button.width() - 4, (height() - button.height()) / 2), button});
    update();
}

void Stopwatch::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawBox(painter, rect(), theme().canvas, theme().border, gap);
    painter.scale(controlScale(), controlScale());
    drawIcon(painter, "stopwatch", QRectF(7, 7, 18, 18), theme().muted);
    painter.setFont(typeface(Type::Strong));
    painter.setPen(theme().ink);
    drawFigures(painter, QPointF(button_->x() - gap, height() / 2.0) / controlScale(),
                qt(withUnit(fixedText(reading(), 3), "s")));
}

} // namespace timestep
