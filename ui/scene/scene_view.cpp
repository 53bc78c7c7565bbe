#include "ui/scene/scene_view.h"

#include "engine/sim/edits.h"
#include "ui/theme/widgets.h"

#include <QMouseEvent>
#include <QPainter>

namespace timestep {

SceneView::SceneView(Session& session)
    : session_(session), fitButton_(new FlatButton(FlatButton::Look::Link, tr("Fit"), this))
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAccessibleName(tr("Scene"));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(120);
    fitButton_->move(5 * gap, 0);
    fitButton_->hide();
    connect(fitButton_, &FlatButton::clicked, this, &SceneView::fit);
    connect(&session.player(), &Player::shown, this, &SceneView::showSnapshot);
}

void SceneView::fit()
{
    setViewpoint({});
}

QPointF SceneView::toPixels(std::size_t lane, Vec2 point) const
{
    return layout_.panes[std::min(lane, layout_.panes.size() - 1)].camera.toPixels(point);
}

void SceneView::showSnapshot()
{
    const auto before = std::exchange(snapshot_, session_.player().snapshot());
    if (before && &before->lesson() != &snapshot_->lesson()) {
        grip_.reset();
        viewpoint_ = {};
    }
    if (!grip_) { // the ground must not move under a drag
        stage_ = commonStage(*snapshot_);
    }
    relayout();
    if (underMouse()) {
        updateCursor(mapFromGlobal(QCursor::pos()));
    }
}

void SceneView::relayout()
{
    if (snapshot_) {
        layout_ = layOutScene(*snapshot_, rect().adjusted(3 * gap, gap / 2, -2 * gap, -gap / 2), stage_,
                              viewpoint_);
    }
    fitButton_->setVisible(viewpoint_ != Viewpoint());
    update();
}

void SceneView::setViewpoint(const Viewpoint& viewpoint)
{
    viewpoint_ = viewpoint;
    relayout();
}

void SceneView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    if (snapshot_ && snapshot_->lanes.empty()) {
        painter.setPen(theme().muted);
        painter.drawText(rect(), Qt::AlignCenter, tr("Every lane is hidden. Click one above to show it."));
    } else if (snapshot_) {
        paintScene(painter, *snapshot_, layout_);
    }
}

void SceneView::resizeEvent(QResizeEvent* /*event*/)
{
    relayout();
}

std::optional<SceneView::Grip> SceneView::gripAt(QPointF pixel) const
{
    const auto pane =
        std::ranges::find_if(layout_.panes, [&](const Pane& p) { return p.camera.pane().contains(pixel); });
    if (pane == layout_.panes.end()) {
        return std::nullopt;
    }
    const Camera& camera = pane->camera;
    Grip grip{camera, {}, viewpoint_.pan + camera.toMetres(pixel)};
    double nearest = std::numeric_limits<double>::infinity();
    for (const LaneShot* lane : pane->lanes) {
        for (const Handle& handle : lane->frame.handles) {
            const double distance = QLineF(camera.toPixels(handle.at), pixel).length();
            if (lane->status != Status::Diverged &&
                distance < std::min(nearest, std::max(14.0, camera.size(handle.radius)))) {
                nearest = distance;
                grip = {camera, handle.key, handle.at - camera.toMetres(pixel)};
            }
        }
    }
    return grip;
}

void SceneView::dragTo(std::optional<QPointF> pixel)
{
    Drag drag{grip_->handle};
    if (pixel) {
        const Bounds visible = grip_->camera.visible();
        const Vec2 to = grip_->camera.toMetres(*pixel) + grip_->offset;
        const bool onLine = grip_->camera.space() == Frame::Space::Line;
        drag.to = {Drag::reach.clamp(visible.x.clamp(to.x)),
                   onLine ? 0 : Drag::reach.clamp(visible.y.clamp(to.y))};
    }
    session_.edit(
        tr("drag"), [&](Document& document) { recordDrag(document, drag); }, "drag");
}

void SceneView::updateCursor(QPointF pixel)
{
    const auto grip = grip_ ? grip_ : gripAt(pixel);
    const Qt::CursorShape over = grip && !grip->handle.empty() ? Qt::OpenHandCursor : Qt::ArrowCursor;
    if (const Qt::CursorShape shape = grip_ ? Qt::ClosedHandCursor : over; shape != cursor().shape()) {
        setCursor(shape);
    }
}

void SceneView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        return;
    }
    grip_ = gripAt(event->position());
    if (grip_ && !grip_->handle.empty()) {
        dragTo(event->position());
    }
    updateCursor(event->position());
}

void SceneView::mouseMoveEvent(QMouseEvent* event)
{
    if (grip_ && grip_->handle.empty()) {
        setViewpoint({viewpoint_.zoom, grip_->offset - grip_->camera.toMetres(event->position())});
    } else if (grip_) {
        dragTo(event->position());
    }
    updateCursor(event->position());
}

void SceneView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        return;
    }
    if (grip_ && !grip_->handle.empty()) {
        dragTo(std::nullopt);
        session_.endGesture();
    }
    grip_.reset();
    updateCursor(event->position());
}

void SceneView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto grip = gripAt(event->position()); grip && grip->handle.empty()) {
        fit();
    } else {
        mousePressEvent(event);
    }
}

void SceneView::wheelEvent(QWheelEvent* event)
{
    const auto grip = gripAt(event->position());
    if (!grip || grip_) {
        return;
    }
    // The point under the pointer stays there.
    const double zoom =
        std::clamp(viewpoint_.zoom * std::pow(1.2, event->angleDelta().y() / 120.0), 1e-4, 100.0);
    const Vec2 fromCentre = grip->camera.toMetres(event->position()) - grip->camera.visible().centre();
    setViewpoint({zoom, viewpoint_.pan + fromCentre * (1 - viewpoint_.zoom / zoom)});
}

} // namespace timestep
