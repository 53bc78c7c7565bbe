// What the scene does with a pointer, be it the mouse or the keyboard's: grips, sketches, its menu and
// zooming.

#include "ui/scene/scene_view.h"

#include "ui/model/run_controls.h"
#include "ui/scene/scene_menu.h"
#include "ui/theme/widgets.h"
#include "workbench/document/edits.h"

#include <QMouseEvent>

namespace timestep {

const Pane* SceneView::paneAt(QPointF pixel) const
{
    const auto pane =
        std::ranges::find_if(layout_.panes, [&](const Pane& p) { return p.area.contains(pixel); });
    return pane == layout_.panes.end() ? nullptr : &*pane;
}

std::optional<Vec2> SceneView::pointedAt() const
{
    const Pane* pane = pointer_ ? paneAt(*pointer_) : nullptr;
    return pane != nullptr ? std::optional(pane->camera.toMetres(*pointer_)) : std::nullopt;
}

std::optional<Grip> SceneView::gripAt(QPointF pixel) const
{
    const Pane* pane = paneAt(pixel);
    if (pane == nullptr) {
        return std::nullopt;
    }
    const auto onRuler = ruler_ ? rulerGripAt(*ruler_, pane->camera, pixel) : std::nullopt;
    return onRuler ? onRuler : timestep::gripAt(*pane, viewpoint_, pixel);
}

void SceneView::moveGrip(QPointF pixel)
{
    const Camera& camera = grip_->camera;
    if (grip_->kind == Grip::Kind::View) {
        setViewpoint({viewpoint_.zoom, grip_->offset - camera.toMetres(pixel)});
        return;
    }
    const bool isDial = grip_->handle.covers && !grip_->handle.atPointer; // it is no place in the scene
    const Bounds visible = isDial ? Bounds{Drag::reach, Drag::reach} : camera.visible();
    const Vec2 wanted = camera.toMetres(pixel) + grip_->offset;
    const Vec2 to{Drag::reach.clamp(visible.x.clamp(wanted.x)), Drag::reach.clamp(visible.y.clamp(wanted.y))};
    if (grip_->kind == Grip::Kind::Handle) {
        dragHandle(Vec2{measuresX(camera.space()) ? to.x : 0, measuresY(camera.space()) ? to.y : 0});
    } else if (ruler_ && grip_->kind == Grip::Kind::RulerEnd) {
        ruler_->ends[grip_->index] = to;
    } else if (ruler_) {
        ruler_->ends = {to, to + ruler_->ends[1] - ruler_->ends[0]};
    }
    update();
}

Vec2 SceneView::viewOfGrip() const
{
    const auto lane = std::ranges::find(snapshot_->lanes, grip_->index, &LaneShot::index);
    return lane == snapshot_->lanes.end() ? Vec2{} : lane->frame.view;
}

void SceneView::dragHandle(std::optional<Vec2> to)
{
    const Handle& handle = grip_->handle;
    if (sketch_) {
        if (to) {
            sketch_->hold(*to);
        } else if (sketch_->letGo()) {
            sketch_.reset();
        }
        return;
    }
    const auto change = [&](Document& document) {
        if (!handle.sets) {
            recordDrag(document, {handle.key, to, to ? viewOfGrip() : Vec2{}});
        } else if (to && grip_->index < document.experiment.lanes.size()) {
            setFromLane(document, grip_->index, handle.sets(*to));
        }
    };
    session_.act(tr("drag"), change, "drag");
}

void SceneView::updateCursor(QPointF pixel)
{
    const auto grip = grip_ ? grip_ : gripAt(pixel);
    const bool isHandle = grip && grip->kind != Grip::Kind::View;
    if (isHandle && grip->handle.follows) {
        setCursor(Qt::SizeVerCursor);
        return;
    }
    const bool isTool = isHandle && grip->handle.isTool;
    const Qt::CursorShape over = isHandle ? Qt::OpenHandCursor : Qt::ArrowCursor;
    const Qt::CursorShape hand = grip_ ? Qt::ClosedHandCursor : over;
    if (const Qt::CursorShape shape = isTool ? Qt::CrossCursor : hand; shape != cursor().shape()) {
        setCursor(shape);
    }
}

void SceneView::endSketch(bool isWanted)
{
    std::optional<Sketch> sketch = std::exchange(sketch_, std::nullopt);
    if (isWanted) {
        sketch->finish();
        session_.endGesture();
    }
    update();
}

void SceneView::openMenu(QPointF pixel)
{
    const Pane* pane = paneAt(pixel);
    if (sketch_) {
        endSketch(false);
    } else if (pane != nullptr && pane->lanes[0]->frame.pointsAt &&
               snapshot_->experiment().scene == session_.experiment().scene) {
        const Vec2 point = pane->camera.toMetres(pixel);
        session_.edit(tr("selection"), [&, pointsAt = pane->lanes[0]->frame.pointsAt](Document& document) {
            pointsAt(document, point);
        });
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillSceneMenu(*menu, session_, this, point);
        menu->popup(mapToGlobal((pixel * magnification()).toPoint()));
    }
}

void SceneView::press(QPointF pixel, Qt::MouseButton button, bool withShift)
{
    const Pane* pane = paneAt(pixel);
    // For a moment after a change, the handles on show are those of what went before.
    if (pane == nullptr || grip_ || &snapshot_->lesson() != &session_.lesson() ||
        snapshot_->experiment().scene != session_.experiment().scene) {
        return;
    }
    button_ = button;
    pressed_ = pixel;
    grip_ = button == Qt::LeftButton ? gripAt(pixel) : viewGripAt(*pane, viewpoint_, pixel);
    if (session_.lesson().interaction.isGame && button == Qt::LeftButton &&
        (grip_->kind == Grip::Kind::View || grip_->handle.follows)) { // a slip must not move the court
        grip_.reset();
        if (waitsToBePlayed(session_)) {
            playOn(session_);
        }
        follow(pixel);
        return;
    }
    if (grip_->handle.clicks) {
        grip_->clicked = pixel;
    } else if (grip_->handle.edits && !sketch_) {
        sketch_.emplace(session_, *grip_, withShift);
    }
    // A body stops when it is held, and a tool acts on a click.
    if (grip_->kind == Grip::Kind::Handle && !grip_->clicked &&
        (!grip_->handle.sets || grip_->handle.atPointer)) {
        moveGrip(pixel);
    }
    updateCursor(pixel);
}

/// A replay is left to run its course.
void SceneView::follow(QPointF pixel)
{
    const InputLog& inputs = session_.experiment().inputs;
    if (!session_.lesson().interaction.isGame || !session_.player().isPlaying() || grip_ ||
        inputs.countUpTo(session_.player().now()) < inputs.size() ||
        &snapshot_->lesson() != &session_.lesson()) {
        return;
    }
    if (const auto grip = gripAt(pixel); grip && grip->handle.follows) {
        const Vec2 to = grip->camera.toMetres(pixel);
        const Drag drag{grip->handle.key, Vec2{Drag::reach.clamp(to.x), Drag::reach.clamp(to.y)}};
        session_.act(
            tr("play"), [&](Document& document) { recordDrag(document, drag); }, "keys");
    }
}

void SceneView::moveTo(QPointF pixel)
{
    pointer_ = pixel;
    update();
    follow(pixel);
    if (const Pane* pane = sketch_ ? paneAt(pixel) : nullptr) {
        sketch_->hover(pane->camera.toMetres(pixel));
    }
    if (grip_ && grip_->clicked &&
        (pixel - *grip_->clicked).manhattanLength() > 4) { // it is a drag after all
        moveGrip(*std::exchange(grip_->clicked, std::nullopt));
    }
    if (grip_ && !grip_->clicked) {
        moveGrip(pixel);
    }
    updateCursor(pixel);
}

void SceneView::release(QPointF pixel)
{
    if (grip_->clicked) {
        session_.edit(tr("selection"), [&](Document& document) {
            grip_->handle.clicks(document, grip_->camera.toMetres(*grip_->clicked));
        });
    } else if (grip_->kind == Grip::Kind::Handle) {
        dragHandle(std::nullopt);
    } else if (grip_->kind != Grip::Kind::View && ruler_) {
        session_.edit(tr("move of the ruler"),
                      [&](Document& document) { document.view.ruler = ruler_->ends; });
    }
    session_.endGesture();
    grip_.reset();
    stage_ = commonStage(*snapshot_);
    relayout();
    updateCursor(pixel);
}

void SceneView::nudgePointer(QPointF by)
{
    if (!layout_.panes.empty()) {
        const QRectF area = unmagnified(*this);
        const QPointF wanted = keyPointer_.value_or(layout_.panes[0].area.center()) + by;
        keyPointer_ = {std::clamp(wanted.x(), area.left(), area.right()),
                       std::clamp(wanted.y(), area.top(), area.bottom())};
        moveTo(*keyPointer_);
    }
}

void SceneView::pointAtNextHandle()
{
    std::vector<QPointF> places;
    for (const Projection& projection : layout_.panes.empty() || grip_
                                            ? std::vector<Projection>()
                                            : layout_.panes[0].projections(snapshot_->lanes[0].frame)) {
        for (const Handle& handle : projection.drawing->handles) {
            if (!handle.covers) {
                places.push_back(projection.camera.toPixels(handle.at));
            }
        }
    }
    if (!places.empty()) {
        keyPointer_ = places[nextHandle_++ % places.size()];
    }
    nudgePointer({});
}

void SceneView::holdOrLetGo()
{
    nudgePointer({});
    if (keyPointer_) {
        grip_ ? release(*keyPointer_) : press(*keyPointer_, Qt::LeftButton);
    }
}

void SceneView::mousePressEvent(QMouseEvent* event)
{
    keyPointer_.reset();
    press(unmagnified(*event), event->button(), event->modifiers().testFlag(Qt::ShiftModifier));
}

void SceneView::mouseMoveEvent(QMouseEvent* event)
{
    if (!keyPointer_ || !grip_) {
        keyPointer_.reset();
        moveTo(unmagnified(*event));
    }
}

void SceneView::mouseReleaseEvent(QMouseEvent* event)
{
    if (grip_ && event->button() == button_) {
        release(unmagnified(*event));
        if (button_ == Qt::RightButton && (unmagnified(*event) - pressed_).manhattanLength() <= 4) {
            openMenu(pressed_);
        }
    }
}

void SceneView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (sketch_ && !grip_) {
        endSketch(true);
    } else if (const auto grip = gripAt(unmagnified(*event)); grip && grip->kind == Grip::Kind::View) {
        fit();
    } else {
        mousePressEvent(event);
    }
}

void SceneView::wheelEvent(QWheelEvent* event)
{
    const Pane* pane = paneAt(unmagnified(*event));
    if (pane == nullptr || grip_) {
        return;
    }
    // The point under the pointer stays there.
    const double zoom =
        std::clamp(viewpoint_.zoom * std::pow(1.2, event->angleDelta().y() / 120.0), 1e-4, 100.0);
    const Vec2 fromCentre = pane->camera.toMetres(unmagnified(*event)) - pane->camera.visible().centre();
    setViewpoint({zoom, viewpoint_.pan + fromCentre * (1 - viewpoint_.zoom / zoom)});
}

} // namespace timestep
