#include "ui/scene/scene_layout.h"

#include "ui/scene/energy_bars.h"
#include "ui/scene/frame_painter.h"
#include "ui/scene/grid.h"
#include "ui/theme/theme.h"

namespace timestep {
namespace {

/// The number of columns of panes that shows the stage largest.
int bestColumns(int panes, const QRectF& area, const Bounds& stage)
{
    const auto scale = [&](int columns) {
        const int rows = (panes + columns - 1) / columns;
        return std::min(area.width() / columns / stage.x.size(), area.height() / rows / stage.y.size());
    };
    int best = 1;
    for (int columns = 2; columns <= panes; ++columns) {
        best = scale(columns) > scale(best) ? columns : best;
    }
    return best;
}

} // namespace

Bounds commonStage(const Snapshot& snapshot)
{
    Bounds stage;
    for (const LaneShot& lane : snapshot.lanes) {
        stage.include(lane.frame.stage);
    }
    return stage;
}

SceneLayout layOutScene(const Snapshot& snapshot, const QRectF& area, const Bounds& stage,
                        const Viewpoint& viewpoint)
{
    SceneLayout layout;
    if (snapshot.lanes.empty()) {
        return layout;
    }
    const View& view = snapshot.request.view;
    const Frame& first = snapshot.lanes.front().frame;
    QRectF room = area.adjusted(0, 0, 0, -scaleHeight);
    if (view.shows(Layer::Energy) && !first.energy.parts.empty()) {
        layout.energyBars =
            room.adjusted(room.width() - std::clamp(0.2 * room.width(), 184.0, 280.0), 0, 0, 0);
        room.setRight(layout.energyBars.left() - 2 * gap);
    }

    const bool onLine = first.space == Frame::Space::Line;
    const int count = view.split ? static_cast<int>(snapshot.lanes.size()) : 1;
    const int columns = onLine ? 1 : bestColumns(count, room, stage);
    const int rows = (count + columns - 1) / columns;
    const double between = onLine ? 0 : gap;
    const QSizeF pitch((room.width() + between) / columns, (room.height() + between) / rows);
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const QPointF corner = room.topLeft() + QPointF(pitch.width() * (i % columns), pitch.height() * row);
        const QRect pane(
            corner.toPoint(),
            (corner + QPointF(pitch.width() - between - 1, pitch.height() - between - 1)).toPoint());
        layout.panes.push_back({Camera(stage, first.space, pane, viewpoint), {}, row == rows - 1});
    }
    for (std::size_t i = 0; i < snapshot.lanes.size(); ++i) {
        layout.panes[view.split ? i : 0].lanes.push_back(&snapshot.lanes[i]);
    }
    return layout;
}

void paintScene(QPainter& painter, const Snapshot& snapshot, const SceneLayout& layout)
{
    const ArrowScales scales = arrowScales(snapshot.lanes);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Pane& pane : layout.panes) {
        if (pane.hasScale) {
            paintScale(painter, pane.camera);
        }
        painter.save();
        painter.setClipRect(pane.camera.pane().toRect());
        paintGrid(painter, pane.camera);
        Labels labels(pane.camera.pane());
        for (const auto pass : {&FramePainter::paintBackground, &FramePainter::paintForeground}) {
            for (const LaneShot* lane : pane.lanes) {
                FramePainter frame(painter, pane.camera, snapshot.request.view, scales, labels, *lane);
                (frame.*pass)();
            }
        }
        labels.paint(painter);
        painter.restore();
    }
    if (!layout.energyBars.isNull()) {
        paintEnergyBars(painter, layout.energyBars, scaleHeight, snapshot.lanes);
    }
}

} // namespace timestep
