#include "ui/graph/graph_view.h"

#include "engine/text/text.h"
#include "engine/text/write_number.h"
#include "ui/graph/chart_backdrop.h"
#include "ui/graph/readout.h"
#include "ui/scene/labels.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"

#include <QMouseEvent>

namespace timestep {
namespace {

constexpr int titleHeight = 22;

std::string titleOf(const GraphSpec& graph, const LessonSpec& lesson)
{
    const auto name = [&](const std::string& key, bool log) {
        const SignalSpec& signal = lesson.signal(key);
        const std::string title = titled(signal.label, signal.unit);
        return log ? tr("{}, size on a log scale", title) : title;
    };
    std::vector<std::string> names;
    for (const std::string& key : graph.y) {
        names.push_back(name(key, graph.logY && key == graph.y.back()));
    }
    const std::string up = joined(names, " · ");
    return graph.againstTime() ? up : tr("{} against {}", up, name(graph.x, graph.logX));
}

} // namespace

GraphView::GraphView(std::size_t index, QWidget* parent)
    : QWidget(parent), index_(index), title_(new FlatButton(FlatButton::Look::Title, {}, this)),
      readout_(new Readout(this))
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    title_->setToolTip(tr("Choose what this graph shows"));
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
    const QRect area = rect().adjusted(std::max(leftMargin_, 9 * gap), titleHeight + gap - 2,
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
    title_->setText(qt(titleOf(spec(), snapshot_->lesson())));
    setAccessibleName(title_->text());
    title_->setGeometry(3 * gap - 4, 2,
                        std::min(title_->sizeHint().width(), width() - readoutWidth_ - 3 * gap), titleHeight);
    readout_->setGeometry(width() - readoutWidth_, 2, readoutWidth_,
                          static_cast<int>(plotArea().bottom()) + gap - 2);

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
    if (plot_.area == before.area && plot_.x == before.x && plot_.y == before.y && !backdrop_.isNull()) {
        update(difference(before, plot_));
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
    if (backdrop_.isNull() || backdrop_.devicePixelRatio() != devicePixelRatio()) {
        backdrop_ = chartBackdrop(size(), devicePixelRatio(), plot_.area, plot_.x, plot_.y, lowest_,
                                  !isAgainstTime());
    }
    paintCurves(painter, event->rect());
    paintTimes(painter);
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
    const QRect part = inDevicePixels(dirty) & backdrop_.rect();
    QImage tile = backdrop_.copy(part);
    CurveRaster raster(tile, part.topLeft(), inDevicePixels(plot_.area.adjusted(-1, -2, 1, 2)), ratio);
    for (const Stroke& stroke : plot_.strokes) {
        raster.draw(stroke);
    }
    painter.drawImage(QPointF(part.topLeft()) / ratio, tile);
}

void GraphView::paintTimes(QPainter& painter) const
{
    const QRectF area = plot_.area.adjusted(-1, -2, 1, 2);
    if (plot_.cursor) {
        // What has been recorded beyond the present time is veiled.
        const double recorded =
            std::clamp(plot_.pixelX(snapshot_->recordedTime) + 3, area.left(), area.right());
        if (snapshot_->recordedTime > snapshot_->clock && recorded > *plot_.cursor) {
            painter.fillRect(QRectF(QPointF(std::max(*plot_.cursor, area.left()), area.top()),
                                    QPointF(recorded, area.bottom())),
                             withAlpha(theme().canvas, 0.68));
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
    labels.avoid(title_->geometry());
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
        const double side =
            note.x > area.center().x() && note.x > title_->geometry().right() + 20 * gap ? -1 : 1;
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

void GraphView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::RightButton) {
        emit menuWanted(title_);
    } else if (isAgainstTime() && plot_.area.adjusted(-gap, -gap, gap, 4 * gap).contains(event->position())) {
        emit timeChosen(plot_.timeAt(event->position().x()));
    }
}

void GraphView::mouseMoveEvent(QMouseEvent* event)
{
    if (!isAgainstTime()) {
        return;
    }
    const double x = event->position().x();
    const bool over = x >= plot_.area.left() - gap && x <= plot_.area.right() + gap;
    emit hovered(over ? std::optional(plot_.timeAt(x)) : std::nullopt);
    if (over && event->buttons() == Qt::LeftButton) {
        emit timeChosen(plot_.timeAt(x));
    }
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
                    isAgainstTime() ? plot_.timeAt(event->position().x()) : snapshot_->clock);
    }
}

} // namespace timestep
