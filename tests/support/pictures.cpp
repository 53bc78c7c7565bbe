#include "tests/support/pictures.h"

#include "ui/scene/scene_layout.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

namespace timestep {

Snapshot shotOf(const Document& document, int steps)
{
    Request request{std::make_shared<const Experiment>(document.experiment.recording(document.view.graphs)),
                    document.view};
    request.clock = steps * document.experiment.laneStep(0);
    request.window = {0, request.clock};
    Timeline timeline;
    return takeSnapshot(timeline, request);
}

QImage sceneOf(const Snapshot& snapshot)
{
    QImage image(640, 360, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    paintScene(painter, snapshot, layOutScene(snapshot, image.rect(), commonStage(snapshot), {}));
    return image;
}

bool runsAndDraws(Document document, int steps)
{
    for (const LayerName& name : layerNames()) {
        document.view.layers.insert(name.layer);
    }
    const Snapshot snapshot = shotOf(document, steps);
    return (snapshot.lanes.empty() || sceneOf(snapshot) != sceneOf(Snapshot())) &&
           std::ranges::all_of(snapshot.lanes, [&](const LaneShot& lane) {
               return lane.frame.stage.y.size() > 0 &&
                      lane.now.row.size() == snapshot.experiment().signalCount() &&
                      lane.frame.stage.x.size() > 0 &&
                      std::ranges::all_of(lane.now.row, [](double value) { return std::isfinite(value); });
           });
}

} // namespace timestep
