#include "ui/graph/readout.h"

#include "ui/graph/graph_words.h"
#include "ui/theme/theme.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep {

namespace {

/// What is left by rounding, beside the sizes that the signal has had, reads as nothing.
double noiseOf(const Snapshot& snapshot, std::size_t graph, std::size_t order)
{
    const GraphSpec& spec = snapshot.request.view.graphs[graph];
    double noise = spec.logY ? 0 : 1e-3 * snapshot.experiment().signal(spec.y[order]).leastSpan;
    for (const Curve& curve : snapshot.graphs[graph]) {
        const bool counts = !spec.logY && curve.order == order && !snapshot.lanes[curve.lane].runaway;
        noise = std::max(noise, counts ? 1e-12 * curve.extent.y.magnitude() : 0);
    }
    return noise;
}

Readout signalReadout(const Snapshot& snapshot, std::size_t graph, std::size_t order)
{
    const GraphSpec& spec = snapshot.request.view.graphs[graph];
    const Experiment& experiment = snapshot.experiment();
    Readout readout{qt(axisName(experiment, spec.y[order], spec.logY)), theme().ink};
    if (snapshot.lanes.empty()) {
        return readout;
    }
    if (const CurveStyle style = styleOf(snapshot, graph, 0, order); experiment.hasLoneLane()) {
        readout.ink = style.colour;
    } else if (spec.y.size() > 1) {
        readout.sample = {theme().muted, style.dash, 0};
    }
    const double noise = noiseOf(snapshot, graph, order);
    for (std::size_t i = 0; spec.againstTime() && i < snapshot.lanes.size(); ++i) {
        const LaneShot& lane = snapshot.lanes[i];
        const Reading& reading = lane.probed ? *lane.probed : lane.now;
        const double value = reading.row[experiment.signalIndex(spec.y[order])];
        const bool blewUp = lane.status == Status::Diverged && reading.step == lane.now.step;
        const bool isLacking = std::ranges::count(lane.lacking, spec.y[order]) > 0;
        readout.cells.push_back({qt(spec.concealed ? "?"
                                    : blewUp       ? tr("blew up")
                                    : isLacking    ? "–"
                                                   : readoutText(std::abs(value) < noise ? 0 : value)),
                                 styleOf(snapshot, graph, i, order)});
        readout.isProbed = lane.probed.has_value();
    }
    return readout;
}

void addMeasures(std::vector<Readout>& readouts, const Snapshot& snapshot, std::size_t graph)
{
    const GraphSpec& spec = snapshot.request.view.graphs[graph];
    const std::string y = snapshot.experiment().signal(spec.y[0]).unit;
    const std::string x = spec.againstTime() ? "s" : snapshot.experiment().signal(spec.x).unit;
    Readout slope{qt(titled(tr("slope"), slopeUnit(y, x))), theme().muted};
    Readout area{qt(titled(tr("area"), areaUnit(y, x))), theme().muted};
    for (const Curve& curve : snapshot.graphs[graph]) {
        if (!curve.exact && curve.order == 0) {
            const auto& measured = curve.measured;
            const QString about = measured && measured->estimated ? "≈" : "";
            const CurveStyle style = styleOf(snapshot, graph, curve.lane, 0);
            slope.cells.push_back(
                {measured && measured->slope() ? about + qt(readoutText(*measured->slope())) : "–", style});
            area.cells.push_back({measured ? about + qt(readoutText(measured->area)) : "–", style});
        }
    }
    readouts.insert(readouts.end(), {slope, area});
}

} // namespace

std::vector<Readout> readoutsOf(const Snapshot& snapshot, std::size_t graph)
{
    const GraphSpec& spec = snapshot.request.view.graphs[graph];
    std::vector<Readout> all;
    for (std::size_t order = 0; order < spec.y.size(); ++order) {
        all.push_back(signalReadout(snapshot, graph, order));
    }
    if (!spec.againstTime()) {
        all.push_back(
            {qt(tr("against {}", axisName(snapshot.experiment(), spec.x, spec.logX))), theme().ink});
    }
    if (!spec.measured.empty() && !spec.concealed) {
        addMeasures(all, snapshot, graph);
    }
    return all;
}

} // namespace timestep
