#include "ui/scene/scene_layout.h"

#include "ui/scene/energy_bars.h"
#include "ui/scene/frame_painter.h"
#include "ui/scene/grid.h"
#include "ui/scene/notes.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

namespace timestep {
namespace {

/// The number of columns of panes that shows a pane of this shape largest.
int bestColumns(int panes, const QRectF& area, Vec2 shape)
{
    const auto scale = [&](int columns) {
        const int rows = (panes + columns - 1) / columns;
        // Notes and scales take the same height from a pane however small it is.
        const double tidiness = rows * columns == panes ? 1 : 0.7; // a gap in the grid must earn its place
        return tidiness *
               std::min(area.width() / columns / shape.x, (area.height() / rows - 3 * gap) / shape.y);
    };
    int best = 1;
    for (int columns = 2; columns <= panes; ++columns) {
        best = scale(columns) > scale(best) ? columns : best;
    }
    return best;
}

QRectF takeColumn(QRectF& room, double width)
{
    const QRectF column = room.adjusted(room.width() - std::round(width), 0, 0, 0);
    room.setRight(column.left() - 2 * gap);
    return column;
}

QRectF takeRow(QRectF& room, double height)
{
    const QRectF row = room.adjusted(0, room.height() - std::round(height), 0, 0);
    room.setBottom(row.top() - gap / 2.0);
    return row;
}

bool showsGrid(const Snapshot& snapshot)
{
    return !snapshot.lesson().offers(Layer::Grid) || snapshot.request.view.shows(Layer::Grid);
}

/// Takes what is no part of a pane out of `room`: beside the panes if that is wide, and otherwise under them.
void placeExtras(SceneLayout& layout, const Snapshot& snapshot, QRectF& room)
{
    const Frame& first = snapshot.lanes.front().frame;
    const QSizeF whole = room.size();
    const bool isWide = whole.width() > 1.5 * whole.height();
    if (!first.board.empty()) {
        layout.board = isWide ? takeColumn(room, std::clamp(0.42 * whole.width(), 250.0, 460.0))
                              : takeRow(room, 0.38 * whole.height());
    }
    if (snapshot.request.view.shows(Layer::Energy) && !first.energy.parts.empty()) {
        layout.energyBars = isWide ? takeColumn(room, std::clamp(0.2 * whole.width(), 184.0, 280.0))
                                   : takeRow(room, 42 + 22 * static_cast<double>(snapshot.lanes.size()));
    }
}

/// A landscape gives most of a pane's spare height to its sky.
Bounds withSky(Bounds stage, Backdrop backdrop, const QRectF& pane)
{
    if (backdrop == Backdrop::Day || backdrop == Backdrop::Night) {
        stage.y.high += 0.75 * std::max(0.0, stage.x.size() * pane.height() / std::max(1.0, pane.width()) -
                                                 stage.y.size());
    }
    return stage;
}

} // namespace

std::vector<Projection> Pane::projections(const Frame& frame) const
{
    std::vector<Projection> all{{&frame, camera}};
    for (const Figure& figure : frame.figures) {
        all.push_back({&figure, camera.of(figure), figure.at});
    }
    for (std::size_t i = 0; i < std::min(frame.insets.size(), insetStages.size()); ++i) {
        all.push_back({&frame.insets[i], Camera::of(frame.insets[i], insetStages[i], area)});
    }
    return all;
}

std::optional<std::pair<QPointF, std::string>> Pane::readingAt(QPointF pointer) const
{
    std::optional<std::pair<QPointF, std::string>> found;
    double nearest = 2 * gap;
    for (const LaneShot* lane : lanes) {
        for (const Primitive& shape : lane->frame.shapes) {
            const auto* path = std::get_if<Path>(&shape);
            for (std::size_t i = 0; path != nullptr && path->reading && i < path->points.size(); ++i) {
                const QPointF at = camera.toPixels(path->points[i]);
                if (const double distance = QLineF(at, pointer).length(); distance < nearest) {
                    nearest = distance;
                    found = {at, path->reading(i)};
                }
            }
        }
    }
    return found;
}

Stage commonStage(const Snapshot& snapshot)
{
    const bool allRunaway = std::ranges::all_of(snapshot.lanes, &LaneShot::runaway);
    Stage stage;
    for (const LaneShot& lane : snapshot.lanes) {
        stage.scene.include(!lane.runaway || allRunaway ? lane.frame.stage : Bounds());
        stage.insets.resize(std::max(stage.insets.size(), lane.frame.insets.size()));
        for (std::size_t i = 0; i < lane.frame.insets.size(); ++i) {
            stage.insets[i].include(lane.frame.insets[i].stage);
        }
    }
    return stage;
}

SceneLayout layOutScene(const Snapshot& snapshot, const QRectF& area, const Stage& stage,
                        const Viewpoint& viewpoint)
{
    SceneLayout layout;
    if (snapshot.lanes.empty()) {
        return layout;
    }
    const View& view = snapshot.request.view;
    const Frame& first = snapshot.lanes.front().frame;
    const bool onLine = first.space == Frame::Space::Line;
    QRectF room = area;
    placeExtras(layout, snapshot, room);
    if (first.isNumbered && showsGrid(snapshot)) {
        room.adjust(onLine ? 0 : scaleWidth, 0, 0, -scaleHeight);
    }

    const int count = view.split ? static_cast<int>(snapshot.lanes.size()) : 1;
    const Vec2 shape{stage.scene.x.size() / first.place.x.size(),
                     stage.scene.y.size() / first.place.y.size()};
    const int columns = onLine ? 1 : bestColumns(count, room, first.paneShape.value_or(shape));
    const int rows = (count + columns - 1) / columns;
    const double between = onLine ? 0 : gap + gap / 2;
    const QSizeF pitch((room.width() + between) / columns, (room.height() + between) / rows);
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const QPointF corner = room.topLeft() + QPointF(pitch.width() * (i % columns), pitch.height() * row);
        const QRect pane(
            corner.toPoint(),
            (corner + QPointF(pitch.width() - between - 1, pitch.height() - between - 1)).toPoint());
        layout.panes.push_back({pane,
                                Camera(withSky(stage.scene, first.backdrop, pane), first.space,
                                       Camera::partOf(pane, first.place), viewpoint),
                                stage.insets});
    }
    for (std::size_t i = 0; i < snapshot.lanes.size(); ++i) {
        layout.panes[view.split ? i : 0].lanes.push_back(&snapshot.lanes[i]);
    }
    return layout;
}

void paintReading(QPainter& painter, const Pane& pane, QPointF pointer)
{
    const auto reading = pane.readingAt(pointer);
    if (!reading) {
        return;
    }
    painter.setPen(QPen(theme().ink, 1.5));
    painter.setBrush(theme().canvas);
    painter.drawEllipse(reading->first, 4, 4);
    Labels labels(pane.area);
    labels.add(qt(reading->second), reading->first - QPointF(0, gap), {0, -1}, theme().ink, true);
    labels.paint(painter);
}

void paintPane(QPainter& painter, const Snapshot& snapshot, const Pane& pane)
{
    const View& view = snapshot.request.view;
    const ArrowScales scales = arrowScales(snapshot.lanes);
    const Scenery scenery = sceneryOf(pane.lanes.front()->frame.backdrop);
    paintBackdrop(painter, pane.area, scenery);
    std::optional<ScopedTheme> overScenery;
    if (scenery.dark != theme().dark) {
        overScenery.emplace(scenery.dark);
    }
    if (showsGrid(snapshot) && !scenery.top.isValid()) {
        paintGrid(painter, pane.camera, theme().grid, theme().border);
    }
    painter.save();
    Labels labels(pane.area);
    for (const Inset& inset : pane.lanes.front()->frame.insets) {
        const QRectF card = Camera::cardOf(pane.area, inset);
        labels.add(qt(inset.title), card.topLeft() + QPointF(gap / 2.0, gap / 2.0), {1, 1}, theme().muted);
    }
    for (const auto pass : {&FramePainter::paintBackground, &FramePainter::paintForeground}) {
        for (const LaneShot* lane : pane.lanes) {
            FramePainter frame(
                painter, pane, view,
                {lane->colour, pane.lanes.size() > 1, &scales, snapshot.experiment().hasLoneLane(), scenery},
                labels, *lane);
            (frame.*pass)();
        }
    }
    painter.setClipRect(pane.area.toRect());
    if (showsGrid(snapshot) && scenery.top.isValid()) {
        paintGrid(painter, pane.camera, withAlpha(theme().ink, 0.12), withAlpha(theme().ink, 0.25));
    }
    paintNotes(painter, pane.area, pane.lanes, pane.showsHandles, labels);
    const bool offersReplay = pane.showsHandles && snapshot.ended && snapshot.lesson().interaction.isGame;
    paintBanner(painter, pane.camera.pane(), qt(pane.lanes.front()->frame.banner),
                offersReplay ? qt(tr("R for a new game, or B to rewind")) : QString(), labels);
    labels.paint(painter);
    painter.restore();
}

void paintScene(QPainter& painter, const Snapshot& snapshot, const SceneLayout& layout, bool withPanes)
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Pane& pane : layout.panes) {
        // Panes share their scales, so only the outer ones number them.
        const bool isNumbered = pane.lanes[0]->frame.isNumbered && showsGrid(snapshot);
        const auto isUnder = [&](const Pane& other) {
            return other.area.left() == pane.area.left() && other.area.top() > pane.area.top();
        };
        if (isNumbered && std::ranges::none_of(layout.panes, isUnder)) {
            paintScaleBelow(painter, pane.camera);
        }
        if (isNumbered && pane.area.left() == layout.panes.front().area.left()) {
            paintScaleBeside(painter, pane.camera);
        }
        if (withPanes) {
            paintPane(painter, snapshot, pane);
        }
    }
    if (!layout.energyBars.isNull()) {
        paintEnergyBars(painter, layout.energyBars, snapshot.lanes, snapshot.experiment().hasLoneLane());
    }
    if (!layout.board.isNull()) {
        std::vector<Note> board = snapshot.lanes.front().frame.board;
        if (std::ranges::any_of(snapshot.lanes,
                                [&](const LaneShot& lane) { return lane.frame.board != board; })) {
            board.insert(board.begin(),
                         {tr("For the first lane, {}:", snapshot.lanes.front().name), Note::Style::Muted});
        }
        paintBoard(painter, layout.board, board);
    }
}

} // namespace timestep
