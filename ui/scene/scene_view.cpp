#include "ui/scene/scene_view.h"

#include "ui/controls/phase_bar.h"
#include "ui/model/run_controls.h"
#include "ui/scene/notes.h"
#include "ui/scene/scene_menu.h"
#include "ui/scene/scenery.h"
#include "ui/scene/spoken.h"
#include "ui/scene/stopwatch.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"
#include "workbench/document/edits.h"

#include <QMouseEvent>
#include <QPainter>

namespace timestep {

SceneView::SceneView(Session& session)
    : session_(session), keys_(session), fitButton_(new FlatButton(FlatButton::Look::Link, tr("Fit"), this)),
      enlargeButton_(new FlatButton(FlatButton::Look::Icon, {}, this)),
      stopwatch_(new Stopwatch(session.player(), this)), phaseBar_(new PhaseBar(session, this))
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAccessibleName(tr("Scene"));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(200, 120);
    enlargeButton_->setObjectName("enlarge scene");
    setEnlarged(false);
    connect(enlargeButton_, &FlatButton::clicked, this, &SceneView::enlarged);
    lingering_.setSingleShot(true);
    lingering_.setInterval(1500);
    connect(&lingering_, &QTimer::timeout, this, [this] { session_.player().setPhase(1); });
    connect(&session.player(), &Player::playingChanged, this, qOverload<>(&QWidget::update));
    stopwatch_->hide();
    fitButton_->hide();
    connect(fitButton_, &FlatButton::clicked, this, &SceneView::fit);
    connect(&session.player(), &Player::shown, this, &SceneView::showSnapshot);
    connect(&session, &Session::leaving, this, [this] {
        keys_.releaseAll();
        if (grip_ && !grip_->clicked) {
            release({});
        }
        grip_.reset();
        sketch_.reset();
    });
    connect(&session, &Session::changed, this, [this] {
        if (!grip_) { // between its clicks, something else has been done
            sketch_.reset();
        }
    });
}

void SceneView::setEnlarged(bool enlarged)
{
    enlargeButton_->setIconName(enlarged ? "shrink" : "enlarge");
    enlargeButton_->setAccessibleName(enlarged ? tr("Give the window back")
                                               : tr("Give the scene the whole window"));
    enlargeButton_->setToolTip(enlargeButton_->accessibleName());
}

void SceneView::fit()
{
    setViewpoint({});
}

QPointF SceneView::toPixels(std::size_t lane, Vec2 point) const
{
    return layout_.panes[std::min(lane, layout_.panes.size() - 1)].camera.toPixels(point) * magnification();
}

QPointF SceneView::handlePosition(const std::string& key) const
{
    for (const Projection& projection : layout_.panes.at(0).projections(snapshot_->lanes[0].frame)) {
        const std::vector<Handle>& handles = projection.drawing->handles;
        if (const auto handle = std::ranges::find(handles, key, &Handle::key); handle != handles.end()) {
            return projection.camera.toPixels(handle->at);
        }
    }
    return {};
}

void SceneView::showSnapshot(const std::shared_ptr<const Snapshot>& snapshot)
{
    const auto before = std::exchange(snapshot_, snapshot);
    if (before && &before->lesson() != &snapshot_->lesson()) {
        ruler_.reset();
        viewpoint_ = {};
    } else if (before && before->request.view.ruler != snapshot_->request.view.ruler) {
        ruler_.reset();
    }
    if (!grip_ || grip_->kind == Grip::Kind::View) { // the ground must not move under a drag
        stage_ = commonStage(*snapshot_);
    }
    relayout();
    if (!isLingering(*snapshot_)) {
        lingering_.stop();
    } else if (!lingering_.isActive()) {
        lingering_.start();
    }
    if (underMouse()) {
        updateCursor(QPointF(mapFromGlobal(QCursor::pos())) / magnification());
    }
    if (!session_.player().isPlaying()) {
        setAccessibleDescription(spokenScene(*snapshot_));
    }
}

void SceneView::relayout()
{
    if (snapshot_) {
        const int foot =
            snapshot_->lesson().interaction.keys.empty() && phaseBar_->isHidden() ? 0 : GameKeys::height;
        const int barWidth = phaseBar_->sizeHint().width();
        const int barHeight = phaseBar_->sizeHint().height();
        phaseBar_->setGeometry(width() - barWidth, height() - barHeight - gap / 2, barWidth, barHeight);
        layout_ =
            layOutScene(*snapshot_, unmagnified(*this).adjusted(2 * gap, gap / 2, -3 * gap, -gap / 2 - foot),
                        stage_, viewpoint_);
    }
    enlargeButton_->setGeometry(magnified(QRectF(unmagnified(*this).width() - 22, 1, 20, 20)));
    const bool hasPanes = !layout_.panes.empty();
    if (!hasPanes || !snapshot_->request.view.shows(Layer::Ruler)) {
        ruler_.reset();
    } else if (!ruler_) {
        ruler_ = Ruler::in(snapshot_->request.view, layout_.panes[0].camera);
    }
    if (hasPanes) {
        const QPoint corner = magnified(layout_.panes.back().area).bottomRight();
        fitButton_->setGeometry(QRect(corner - QPoint(4 * gap, 3 * gap), fitButton_->sizeHint()));
        stopwatch_->anchorTo(corner - QPoint(0, 3 * gap));
    }
    fitButton_->setVisible(hasPanes && viewpoint_ != Viewpoint());
    stopwatch_->setVisible(hasPanes && snapshot_->request.view.shows(Layer::Stopwatch));
    update();
}

void SceneView::setViewpoint(const Viewpoint& viewpoint)
{
    viewpoint_ = viewpoint;
    relayout();
}

bool SceneView::event(QEvent* event)
{
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (key != nullptr && sketch_ && !grip_ &&
        (key->key() == Qt::Key_Escape || key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter)) {
        if (event->type() == QEvent::KeyPress) {
            endSketch(key->key() != Qt::Key_Escape);
        }
        event->accept();
        return true;
    }
    if (key != nullptr && keys_.claims(*key)) {
        if (event->type() == QEvent::KeyPress) {
            keys_.press(*key);
        } else if (event->type() == QEvent::KeyRelease) {
            keys_.release(*key);
        }
        event->accept(); // a shortcut on the same key gives way
        update();
        return true;
    }
    if (event->type() == QEvent::FocusIn) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        wasTabbedTo_ = reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason;
    } else if (event->type() == QEvent::PaletteChange) {
        relayout();
    } else if (event->type() == QEvent::FocusOut) {
        keys_.releaseAll();
    } else if (event->type() == QEvent::Leave) {
        pointer_.reset();
        update();
    }
    return QWidget::event(event);
}

void SceneView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    const QRect area = magnify(painter, *this);
    if (snapshot_ && snapshot_->lanes.empty()) {
        painter.setPen(theme().muted);
        painter.drawText(area, Qt::AlignCenter, tr("Every lane is hidden. Click one above to show it."));
    } else if (snapshot_) {
        paintScene(painter, *snapshot_, layout_);
        paintReadyScreen(painter);
    }
    for (std::size_t pane = 0; ruler_ && pane < layout_.panes.size(); ++pane) {
        ruler_->paint(painter, layout_.panes[pane].camera);
    }
    for (std::size_t pane = 0; sketch_ && pane < layout_.panes.size(); ++pane) {
        sketch_->paint(painter, layout_.panes[pane].camera);
    }
    if (const Pane* pane = pointer_ && !grip_ ? paneAt(*pointer_) : nullptr) {
        paintReading(painter, *pane, *pointer_);
    }
    if (!session_.lesson().interaction.keys.empty()) {
        keys_.paint(painter,
                    QRectF(2 * gap, area.height() - GameKeys::height - gap / 2.0, area.width() - 3 * gap,
                           GameKeys::height),
                    window()->focusWidget() == this);
    }
    if (keyPointer_) {
        painter.setPen(QPen(theme().accent, 2));
        painter.setBrush(grip_ ? QBrush(theme().accent) : QBrush());
        painter.drawEllipse(*keyPointer_, 5, 5);
        painter.drawLines(
            {QLineF(-14, 0, 14, 0).translated(*keyPointer_), QLineF(0, -14, 0, 14).translated(*keyPointer_)});
    }
    if (hasFocus() && wasTabbedTo_) {
        drawBox(painter, area.adjusted(2, 2, -2, -2), {}, theme().accent, cornerRadius);
    }
}

void SceneView::paintReadyScreen(QPainter& painter)
{
    if (!isAtReadyScreen(session_) || grip_) {
        return;
    }
    QRectF area;
    for (const Pane& pane : layout_.panes) {
        area |= pane.area;
    }
    const QString how = !waitsToBePlayed(session_) ? QString() : "\n" + tr("Press Space or click to start.");
    const Frame& frame = snapshot_->lanes[0].frame;
    if (frame.focus &&
        layout_.panes[0].camera.toPixels(*frame.focus).y() < area.top() + 0.42 * area.height()) {
        area.setTop(area.top() + 0.5 * area.height()); // clear of what the player will fly
    }
    const ScopedTheme overScenery(sceneryOf(frame.backdrop).dark);
    Labels none(area);
    paintBanner(painter, area, tr("Ready?"),
                qt(session_.lesson().interaction.goal(session_.presentValues())) + how, none);
}

void SceneView::resizeEvent(QResizeEvent* /*event*/)
{
    relayout();
}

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
