#include "ui/scene/spoken.h"

#include "ui/theme/theme.h"
#include "workbench/text/write_number.h"

namespace timestep {

namespace {

std::string spokenValue(const Snapshot& snapshot, const LaneShot& lane, const std::string& key)
{
    const std::size_t index = snapshot.experiment().signalIndex(key);
    const SignalSpec& signal = snapshot.experiment().signalAt(index);
    return fmt::format("{} {}", signal.label, withUnit(numberText(lane.now.row[index], 3), signal.unit));
}

} // namespace

QString spokenScene(const Snapshot& snapshot)
{
    std::vector<std::string> parts{tr("{} at {} s", snapshot.lesson().title, numberText(snapshot.clock))};
    for (const LaneShot& lane : snapshot.lanes) {
        parts.insert(parts.end(), {lane.name, lane.ending, lane.frame.banner});
        for (const std::string& key : snapshot.lesson().display.trail) {
            parts.push_back(spokenValue(snapshot, lane, key));
        }
        std::ranges::transform(lane.frame.notes, std::back_inserter(parts), &Note::text);
    }
    if (!snapshot.lanes.empty()) {
        std::ranges::transform(snapshot.lanes[0].frame.board, std::back_inserter(parts), &Note::text);
    }
    std::erase(parts, "");
    return qt(joined(parts, ". "));
}

QString spokenGraph(const Snapshot& snapshot, std::size_t graph)
{
    const GraphSpec& spec = snapshot.request.view.graphs[graph];
    std::vector<std::string> parts;
    for (const Curve& curve : snapshot.graphs[graph]) {
        Interval range;
        for (const Vec2 point : curve.points) {
            range.include(point.y);
        }
        if (!curve.exact && !range.empty()) {
            const LaneShot& lane = snapshot.lanes[curve.lane];
            parts.push_back(tr("{}: {} now, and from {} to {} so far", lane.name,
                               spokenValue(snapshot, lane, spec.y[curve.order]), numberText(range.low, 3),
                               numberText(range.high, 3)));
        }
    }
    return qt(spec.concealed ? tr("The curves are hidden, for a prediction.") : joined(parts, ". "));
}

} // namespace timestep
