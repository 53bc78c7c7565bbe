#include "ui/graph/curve_style.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

#include <map>
#include <set>

namespace timestep {

namespace {

std::size_t usualHue(const SignalSpec& signal)
{
    static const std::map<std::string, std::size_t> ofUnit{
        {"m/s", hue::velocity}, {"rad/s", hue::velocity}, {"m/s²", hue::acceleration},
        {"N", hue::force},      {"J", hue::energy},       {"J/kg", hue::energy}};
    const auto known = ofUnit.find(signal.unit);
    return signal.figure || known == ofUnit.end() ? hue::ofFigure(signal.figure.value_or(0)) : known->second;
}

} // namespace

CurveStyle styleOf(const Snapshot& snapshot, std::size_t graph, std::size_t lane, std::size_t order)
{
    const Experiment& experiment = snapshot.experiment();
    if (!experiment.hasLoneLane()) {
        constexpr std::array<double, GraphSpec::mostSignals> dashes{0, 8, 2, 18};
        const std::size_t colour = snapshot.lanes[lane].colour;
        return {theme().lanes[colour], dashes[order], colour};
    }
    std::set<std::size_t> taken;
    std::size_t own = 0;
    for (std::size_t i = 0; i <= order; ++i) {
        own = usualHue(experiment.signalAt(experiment.signalIndex(snapshot.request.view.graphs[graph].y[i])));
        for (const std::size_t other : {1, 5, 4, 0}) {
            own = taken.contains(own) ? other : own;
        }
        taken.insert(own);
    }
    return {theme().lanes[own], 0, roundMarker};
}

} // namespace timestep
