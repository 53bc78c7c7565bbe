#include "ui/scene/scene_view.h"

#include "ui/controls/phase_bar.h"
#include "ui/model/run_controls.h"
#include "ui/scene/notes.h"
#include "ui/scene/scenery.h"
#include "ui/scene/spoken.h"
#include "ui/scene/stopwatch.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"

#include <QKeyEvent>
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

} // namespace timestep
