#include "ui/graph/graph_view.h"

#include "engine/math/round.h"
#include "engine/text/text.h"
#include "engine/text/write_number.h"
#include "ui/graph/chart_backdrop.h"
#include "ui/graph/readout.h"
#include "ui/scene/labels.h"
#include "ui/scene/spoken.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"

#include <QMimeData>
#include <QMouseEvent>
#include <span>

namespace timestep {
namespace {

constexpr int titleHeight = 22;

} // namespace

GraphView::GraphView(std::size_t index, QWidget* parent)
    : QWidget(parent), index_(index), title_(new FlatButton(FlatButton::Look::Title, {}, this)),
      readout_(new Readout(this)),
      reveal_(new FlatButton(FlatButton::Look::Link, tr("Sketch it, then reveal"), this))
{
    setAcceptDrops(true);
    reveal_->setObjectName("reveal");
    reveal_->hide();
    connect(reveal_, &FlatButton::clicked, this, &GraphView::revealed);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    title_->setToolTip(tr("Choose what this graph shows"));
    connect(readout_, &Readout::dismissed, this, [this] { emit measured({}); });
    connect(title_, &FlatButton::clicked, this, [this] { emit menuWanted(title_); });
}

void GraphView::setNeighbours(int readoutWidth, bool lowest)
{
    if (readoutWidth != readoutWidth_ || lowest != lowest_) {
        readoutWidth_ = readoutWidth;
        lowest_ = lowest;
        replot();
    }
}

QRectF GraphView::plotArea() const
{
    const QRect area =
        unmagnified(*this).adjusted(std::max(leftMargin_, 9 * gap), titleHeight + gap - 2,
                                    -readoutWidth_ - 3 * gap, -gap - (lowest_ ? scaleHeight : 0));
    return QRect(area.topLeft(), area.size().expandedTo({gap, gap}));
}

void GraphView::showSnapshot(std::shared_ptr<const Snapshot> snapshot)
{
    snapshot_ = std::move(snapshot);
    readout_->showSnapshot(snapshot_, index_);
    replot();
}

void GraphView::clear()
{
    snapshot_.reset();
    axesMayStay_ = false;
}

void GraphView::replot()
{
    if (!snapshot_) {
        return;
    }
    title_->setText(qt(titleOf(spec(), snapshot_->experiment())));
    setAccessibleName(title_->text());
    const int across = unmagnified(*this).width();
    QFont font = typeface(Type::Heading);
    font.setPixelSize(static_cast<int>(font.pixelSize() * magnification()));
    title_->setFont(font);
    title_->setGeometry(magnified(
        QRectF(3 * gap - 4, 2,
               std::min(title_->sizeHint().width() / magnification(), across - readoutWidth_ - 3.0 * gap),
               titleHeight)));
    readout_->setGeometry(
        magnified(QRectF(across - readoutWidth_, 2, readoutWidth_, plotArea().bottom() + gap - 2)));
    reveal_->setVisible(spec().concealed);
    reveal_->setGeometry(
        QRect(QPoint(readout_->x() - reveal_->sizeHint().width() - 3 * gap, 2), reveal_->sizeHint()));
    const Plot none;
    const Plot before = std::exchange(plot_, {});
    plot_ = makePlot(*snapshot_, index_, plotArea(), std::exchange(axesMayStay_, true) ? before : none);
    if (plot_.y != before.y) { // long numbers need a wider margin
        leftMargin_ = 0;
        for (const Tick& tick : plot_.y.ticks) {
            leftMargin_ = std::max(
                leftMargin_, QFontMetrics(typeface(Type::Small)).horizontalAdvance(qt(tick.label)) + 2 * gap);
        }
        plot_ = plot_.area == plotArea() ? plot_ : makePlot(*snapshot_, index_, plotArea(), plot_);
    }
    if (plot_.area == before.area && plot_.x == before.x && plot_.y == before.y && !backdrop_.isNull() &&
        !spec().data) {
        for (const QRect& part : difference(before, plot_)) {
            update(magnified(part));
        }
    } else {
        backdrop_ = {};
        update();
    }
}

void GraphView::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    if (!snapshot_) {
        painter.fillRect(rect(), theme().canvas);
        return;
    }
    const QRect area = magnify(painter, *this);
    if (const double ratio = devicePixelRatio() * magnification();
        backdrop_.isNull() || backdrop_.devicePixelRatio() != ratio) {
        backdrop_ = chartBackdrop(area.size() + QSize(1, 1), ratio, plot_.area, plot_.x, plot_.y, lowest_,
                                  !isAgainstTime());
    }
    paintCurves(painter, event->rect());
    if (spec().data) {
        const QRectF room(QPointF(title_->geometry().right() / magnification() + gap, 2),
                          QPointF(plot_.area.right(), 2 + titleHeight));
        painter.setFont(typeface(Type::Heading));
        painter.setPen(theme().accent);
        painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(qt(misfitText(*snapshot_, index_)), Qt::ElideLeft,
                                                          static_cast<int>(room.width())));
    }
    paintTimes(painter);
    paintMeasure(painter);
    for (const PlotMarker& marker : plot_.markers) {
        if (plot_.area.adjusted(-1, -1, 1, 1).contains(marker.at)) {
            drawMarker(painter, marker.colour, marker.at, 5.5, theme().canvas);
            drawMarker(painter, marker.colour, marker.at, 4, theme().lanes[marker.colour]);
        }
    }
    paintNotes(painter);
}

void GraphView::paintCurves(QPainter& painter, const QRect& dirty)
{
    const double ratio = backdrop_.devicePixelRatio();
    const auto inDevicePixels = [&](const QRectF& box) {
        return QRectF(box.topLeft() * ratio, box.size() * ratio).toAlignedRect();
    };
    const QRect part =
        QRectF(QPointF(dirty.topLeft()) * devicePixelRatio(), QSizeF(dirty.size()) * devicePixelRatio())
            .toAlignedRect() &
        backdrop_.rect();
    QImage tile = backdrop_.copy(part);
    CurveRaster raster(tile, part.topLeft(), inDevicePixels(plot_.area.adjusted(-1, -2, 1, 2)), ratio);
    for (const Stroke& stroke : plot_.strokes) {
        raster.draw(stroke);
    }
    painter.drawImage(QPointF(part.topLeft()) / ratio, tile);
}

void GraphView::paintMeasure(QPainter& painter) const
{
    if (plot_.chords.empty()) {
        return;
    }
    painter.save();
    painter.setClipRect(plot_.area);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(theme().lanes[plot_.chords[0].colour], 0.18));
    painter.drawPolygon(plot_.shaded, Qt::WindingFill);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const PlotChord& chord : plot_.chords) {
        painter.setPen(QPen(theme().lanes[chord.colour], 1));
        painter.drawLine(chord.line);
    }
    // The run and the rise of the first lane's slope.
    const QLineF first = plot_.chords[0].line;
    painter.setPen(QPen(theme().ink, 1));
    painter.drawPolyline(QPolygonF{first.p1(), {first.x2(), first.y1()}, first.p2()});

    const SignalSpec& signal = snapshot_->experiment().signal(spec().y[0]);
    Labels labels(plot_.area);
    if (isAgainstTime() && !signal.slope.empty() && std::abs(first.dx()) > 12 * gap) {
        labels.add(tr("slope = %1").arg(qt(signal.slope)), first.center() - QPointF(0, 2),
                   {first.dy() < 0 ? -1.0 : 1.0, -1}, theme().ink, true);
        const double across =
            first.x1() +
            first.dx() *
                (std::abs(first.y2() - plot_.pixelY(0)) > std::abs(first.y1() - plot_.pixelY(0)) ? 0.8 : 0.2);
        const double top = first.pointAt((across - first.x1()) / first.dx()).y();
        labels.add(tr("area = %1").arg(qt(signal.area)), {across, (top + plot_.pixelY(0)) / 2}, {},
                   theme().ink, true);
    }
    if (const auto columns = readout_->columns();
        measuring_ && columns.size() >= 2) { // until there is room for them
        for (const Readout::Column& column : std::span(columns).last(2)) {
            labels.add(column.heading + ": " + column.cells.value(0), first.center(), {0, -1}, theme().ink,
                       true);
        }
    }
    labels.paint(painter);
    painter.restore();
}

void GraphView::paintSketch(QPainter& painter, const QRectF& within) const
{
    for (const std::vector<Vec2>& stroke : spec().sketch) {
        QPolygonF points;
        for (const Vec2 point : stroke) {
            points << QPointF(plot_.pixelX(point.x), plot_.pixelY(point.y));
        }
        painter.save();
        painter.setClipRect(within);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().glow, 4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(points);
        painter.restore();
    }
}

void GraphView::paintTimes(QPainter& painter) const
{
    const QRectF area = plot_.area.adjusted(-1, -2, 1, 2);
    if (plot_.cursor) {
        // What has been recorded beyond the present time is veiled.
        const double recorded =
            std::clamp(plot_.pixelX(snapshot_->recordedTime) + 3, area.left(), area.right());
        if (snapshot_->recordedTime > snapshot_->clock && recorded > *plot_.cursor) {
            const QRectF veil(QPointF(std::max(*plot_.cursor, area.left()), area.top()),
                              QPointF(recorded, area.bottom()));
            painter.fillRect(veil, withAlpha(theme().canvas, 0.68));
            paintSketch(painter, veil);
        }
        painter.fillRect(QRectF(*plot_.cursor, area.top(), 1, area.height()) & area, theme().muted);
    }
    if (plot_.probe) {
        painter.fillRect(QRectF(*plot_.probe, area.top(), 1, area.height()), theme().accent);
    }
}

void GraphView::paintNotes(QPainter& painter) const
{
    if (plot_.notes.empty()) {
        return;
    }
    const QRectF area = plot_.area;
    Labels labels(area.adjusted(0, -3 * gap, 2 * gap, 0));
    const QRectF title(QPointF(title_->pos()) / magnification(), QSizeF(title_->size()) / magnification());
    labels.avoid(spec().data ? title.adjusted(0, 0, area.width(), 0) : title);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const PlotNote& note : plot_.notes) {
        if (note.kind == PlotNote::Kind::Change) {
            for (int y = 0; y + 3 < area.height(); y += 6) {
                painter.fillRect(QRectF(note.x, area.top() + y, 1, 3), note.colour);
            }
            labels.add(note.text, {note.x, area.top() - 2}, {0, -1}, note.colour, true);
            continue;
        }
        const double way = note.kind == PlotNote::Kind::LeftAbove ? -1 : 1;
        const QPointF tip(note.x, (way < 0 ? area.top() : area.bottom()) + way * 7);
        drawArrowhead(painter, tip, {0, way}, 9, note.colour);
        const double side = note.x > area.center().x() && note.x > title.right() + 20 * gap ? -1 : 1;
        labels.add(note.text, {note.x + 5 * side, way < 0 ? area.top() - 10 : area.bottom() - 9}, {side, 0},
                   note.colour, true);
    }
    labels.paint(painter);
}

void GraphView::resizeEvent(QResizeEvent* /*event*/)
{
    backdrop_ = {};
    replot();
}

void GraphView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        backdrop_ = {};
        replot();
    }
}

/// Against another signal, the time is that of the nearest point of the first lane's curve.
std::optional<double> GraphView::timeAt(QPointF pixel) const
{
    if (!snapshot_) {
        return std::nullopt;
    }
    if (isAgainstTime()) {
        return plot_.timeAt(pixel.x());
    }
    const std::vector<Curve>& curves = snapshot_->graphs[index_];
    if (curves.empty() || curves[0].points.empty()) {
        return std::nullopt;
    }
    const std::vector<Vec2>& points = curves[0].points;
    const auto distance = [&](Vec2 point) {
        return std::floor(length({plot_.pixelX(point.x) - pixel.x(), plot_.pixelY(point.y) - pixel.y()}) / 4);
    };
    // Of turns that lie on each other, the latest.
    const auto nearest = std::min_element(points.rbegin(), points.rend(),
                                          [&](Vec2 a, Vec2 b) { return distance(a) < distance(b); });
    return curves[0].timeOfPoint(points.rend() - nearest - 1);
}

void GraphView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::RightButton) {
        emit menuWanted(title_);
    } else if (plot_.area.adjusted(-gap, -gap, gap, 4 * gap).contains(unmagnified(*event))) {
        pressed_ = unmagnified(*event);
        if (snapshot_ && spec().concealed) {
            emit sketched(plot_.valueAt(*pressed_), true);
        }
    }
}

void GraphView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF at = unmagnified(*event);
    if (snapshot_ && spec().concealed) {
        if (pressed_) {
            emit sketched(plot_.valueAt(at), false);
        }
        return;
    }
    const bool over = at.x() >= plot_.area.left() - gap && at.x() <= plot_.area.right() + gap;
    emit hovered(over && !pressed_ ? timeAt(at) : std::nullopt);
    measuring_ = pressed_ && (measuring_ || (at - *pressed_).manhattanLength() > gap);
    if (measuring_ && timeAt(at)) {
        // Round times give round answers.
        const double step = roundUp(snapshot_->request.window.size() / 400);
        Interval times;
        times.include(roundTo(*timeAt(*pressed_), step));
        times.include(roundTo(*timeAt(at), step));
        emit measured(times);
    }
}

void GraphView::mouseReleaseEvent(QMouseEvent* event)
{
    if (const auto t = timeAt(unmagnified(*event)); t && pressed_ && !measuring_ && !spec().concealed) {
        emit timeChosen(*t);
    }
    pressed_.reset();
    measuring_ = false;
    update();
    emit released();
}

void GraphView::dragEnterEvent(QDragEnterEvent* event)
{
    const QString path = event->mimeData()->urls().value(0).toLocalFile();
    event->setAccepted(!path.isEmpty() && !path.endsWith(u".timestep", Qt::CaseInsensitive));
}

void GraphView::dropEvent(QDropEvent* event)
{
    emit dataDropped(event->mimeData()->urls().value(0).toLocalFile());
}

void GraphView::leaveEvent(QEvent* /*event*/)
{
    emit hovered(std::nullopt);
}

void GraphView::wheelEvent(QWheelEvent* event)
{
    constexpr int notch = 120; // a touchpad sends it in many small parts
    wheelTurn_ += event->angleDelta().y();
    if (snapshot_ && std::abs(wheelTurn_) >= notch) {
        emit zoomed(std::exchange(wheelTurn_, 0) > 0,
                    isAgainstTime() ? plot_.timeAt(unmagnified(*event).x()) : snapshot_->clock);
    }
}

} // namespace timestep
