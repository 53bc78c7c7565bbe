#include "ui/graph/graph_view.h"

#include "ui/graph/graph_words.h"
#include "ui/graph/plot_painter.h"
#include "ui/scene/spoken.h"
#include "ui/theme/widgets.h"
#include "workbench/text/round.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <span>

namespace timestep {
GraphView::GraphView(std::size_t index, QWidget* parent)
    : QWidget(parent), index_(index), heading_(new GraphHeading(this)),
      reveal_(new FlatButton(FlatButton::Look::Link, tr("Sketch it, then reveal"), this)),
      fit_(new QPushButton(tr("Fit…"), this))
{
    setAcceptDrops(true);
    reveal_->setObjectName("reveal");
    reveal_->hide();
    fit_->setObjectName("fit");
    fit_->hide();
    connect(fit_, &QAbstractButton::clicked, this, &GraphView::fitWanted);
    connect(reveal_, &FlatButton::clicked, this, &GraphView::revealed);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    connect(heading_, &GraphHeading::dismissed, this, [this] { emit measured({}); });
}

void GraphView::setMargins(int headingHeight, bool lowest)
{
    if (headingHeight != headingHeight_ || lowest != lowest_) {
        headingHeight_ = headingHeight;
        lowest_ = lowest;
        backdrop_.reset();
        replot();
    }
}

QRectF GraphView::plotArea() const
{
    const QRect area = unmagnified(*this).adjusted(std::max(leftMargin_, 6 * gap), headingHeight_ + 5,
                                                   -2 * gap, -gap + 2 - (lowest_ ? scaleHeight : 0));
    return QRect(area.topLeft(), area.size().expandedTo({gap, gap}));
}

void GraphView::showSnapshot(std::shared_ptr<const Snapshot> snapshot)
{
    const auto before = std::exchange(snapshot_, std::move(snapshot));
    if (!measuring_) { // the plot must not move under a drag
        heading_->showSnapshot(*snapshot_, index_);
    }
    if (!before || before->request.view.graphs[index_] != spec() ||
        before->request.experiment != snapshot_->request.experiment) {
        placeParts();
    }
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
    const Plot none;
    const Plot before = std::exchange(plot_, {});
    plot_ = makePlot(*snapshot_, index_, plotArea(), std::exchange(axesMayStay_, true) ? before : none);
    if (plot_.y != before.y) { // long numbers need a wider margin
        leftMargin_ = 0;
        for (const Tick& tick : plot_.y.ticks) {
            leftMargin_ = std::max(
                leftMargin_, QFontMetrics(typeface(Type::Small)).horizontalAdvance(qt(tick.label)) + gap + 4);
        }
        plot_ = plot_.area == plotArea() ? plot_ : makePlot(*snapshot_, index_, plotArea(), plot_);
    }
    if (plot_.area == before.area && plot_.x == before.x && plot_.y == before.y && backdrop_) {
        for (const QRect& part : difference(before, plot_)) {
            update(magnified(part));
        }
    } else {
        placeParts();
        backdrop_.reset();
        update();
    }
}

void GraphView::placeParts()
{
    setAccessibleName(qt(titleOf(spec(), snapshot_->experiment())));
    heading_->setGeometry(0, 0, width(), qRound(headingHeight_ * magnification()));
    reveal_->setVisible(spec().concealed);
    fit_->setVisible(spec().data && spec().againstTime() && !spec().concealed);
    for (QWidget* button : std::array<QWidget*, 2>{reveal_, fit_}) {
        button->resize(button->sizeHint());
        button->move(magnified(plotArea()).topRight() - QPoint(button->width(), 0));
    }
}

void GraphView::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    if (!snapshot_) {
        painter.fillRect(rect(), theme().canvas);
        return;
    }
    painter.fillRect(event->rect(), theme().canvas);
    const QRect area = magnify(painter, *this);
    const ChartBackdrop::Look look{area.size(), devicePixelRatio() * magnification(), plot_.area, lowest_,
                                   !isAgainstTime()};
    if (!backdrop_ || backdrop_->look() != look) {
        backdrop_.emplace(look, plot_.x, plot_.y);
    }
    backdrop_->paint(painter);
    QStringList remarks; // until the heading has room for them
    if (const auto readouts =
            measuring_ && !spec().measured.empty() ? readoutsOf(*snapshot_, index_) : std::vector<Readout>();
        readouts.size() > 2) {
        for (const Readout& readout : std::span(readouts).last(2)) {
            remarks << readout.name + ": " + (readout.cells.empty() ? QString() : readout.cells[0].text);
        }
    }
    PlotPainter(painter, plot_, *snapshot_, index_).paint(remarks);
}

void GraphView::resizeEvent(QResizeEvent* /*event*/)
{
    backdrop_.reset();
    replot();
}

void GraphView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && snapshot_) {
        heading_->showSnapshot(*snapshot_, index_);
        backdrop_.reset();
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

bool GraphView::isOnData(QPointF pixel) const
{
    const auto isNear = [&](Vec2 point) {
        return length({plot_.pixelX(point.x) - pixel.x(), plot_.pixelY(point.y) - pixel.y()}) < 6;
    };
    return isAgainstTime() && spec().data && !spec().concealed && !spec().logY &&
           std::ranges::any_of(thinned(spec().data->points), isNear);
}

void GraphView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::RightButton) {
        emit heading_->menuWanted(heading_);
    } else if (plot_.area.adjusted(-gap, -gap, gap, 4 * gap).contains(unmagnified(*event))) {
        pressed_ = unmagnified(*event);
        holdsData_ = isOnData(*pressed_);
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
    setCursor(holdsData_                  ? Qt::ClosedHandCursor
              : !pressed_ && isOnData(at) ? Qt::OpenHandCursor
                                          : Qt::CrossCursor);
    if (holdsData_) {
        const QPointF by = at - *std::exchange(pressed_, at);
        emit dataDragged({by.x() / plot_.area.width() * plot_.x.range.size(),
                          -by.y() / plot_.area.height() * plot_.y.range.size()});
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
    if (const auto t = timeAt(unmagnified(*event));
        t && pressed_ && !measuring_ && !holdsData_ && !spec().concealed) {
        emit timeChosen(*t);
    }
    pressed_.reset();
    holdsData_ = false;
    if (std::exchange(measuring_, false) && snapshot_) {
        heading_->showSnapshot(*snapshot_, index_);
    }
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
