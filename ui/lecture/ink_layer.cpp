#include "ui/lecture/ink_layer.h"

#include "ui/theme/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace timestep {

namespace {

const QColor lecturersRed = 0xe5202e;

QCursor laserDot()
{
    QPixmap dot(48, 48);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const auto& [radius, alpha] : {std::pair{23.0, 0.25}, {11.0, 1.0}}) {
        painter.setBrush(withAlpha(lecturersRed, alpha));
        painter.drawEllipse(QPointF(24, 24), radius, radius);
    }
    painter.end();
    return QCursor(dot);
}

} // namespace

InkLayer::InkLayer(QWidget* page) : QWidget(page->window()), page_(page)
{
    page->installEventFilter(this);
    hide();
}

InkLayer::~InkLayer()
{
    if (tool_ == Tool::Pointer) {
        QApplication::restoreOverrideCursor();
    }
}

void InkLayer::toggle(Tool tool)
{
    if (tool_ == Tool::Pointer) {
        QApplication::restoreOverrideCursor();
    }
    tool_ = tool == tool_ ? Tool::None : tool;
    if (tool_ == Tool::Pointer) {
        QApplication::setOverrideCursor(laserDot());
    }
    refresh();
    emit toolChanged();
}

void InkLayer::erase()
{
    strokes_.clear();
    refresh();
}

void InkLayer::setBlank(bool blank)
{
    isBlank_ = blank;
    refresh();
}

bool InkLayer::dismiss()
{
    const bool wasInUse = isBlank_ || tool_ != Tool::None || !strokes_.empty();
    isBlank_ = false;
    strokes_.clear();
    toggle(Tool::None);
    return wasInUse;
}

void InkLayer::refresh()
{
    setGeometry(isBlank_ ? window()->rect() : QRect(page_->mapTo(window(), QPoint()), page_->size()));
    setAttribute(Qt::WA_TransparentForMouseEvents, !isBlank_ && tool_ != Tool::Pen);
    setCursor(isBlank_ ? Qt::BlankCursor : Qt::CrossCursor);
    setVisible(isBlank_ || tool_ == Tool::Pen || !strokes_.empty());
    raise();
    update();
}

bool InkLayer::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (isVisible() && (event->type() == QEvent::Resize || event->type() == QEvent::Move)) {
        refresh();
    }
    return false;
}

void InkLayer::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (isBlank_) {
        painter.fillRect(rect(), Qt::black);
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(lecturersRed, 3 * magnification(), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const QPolygonF& stroke : strokes_) {
        const QPolygonF points = QTransform::fromScale(width(), height()).map(stroke);
        points.size() == 1 ? painter.drawPoint(points[0]) : painter.drawPolyline(points);
    }
}

void InkLayer::mousePressEvent(QMouseEvent* event)
{
    if (isBlank_) {
        setBlank(false);
    } else {
        strokes_.emplace_back();
        mouseMoveEvent(event);
    }
}

void InkLayer::mouseMoveEvent(QMouseEvent* event)
{
    if (tool_ == Tool::Pen && !strokes_.empty()) {
        strokes_.back() << QPointF(event->position().x() / width(), event->position().y() / height());
        update();
    }
}

} // namespace timestep
