#include "ui/graph/graph_words.h"

#include "workbench/text/names.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

#include <algorithm>

namespace timestep {

std::string axisName(const Experiment& experiment, const std::string& key, bool log)
{
    const SignalSpec& signal = experiment.signalAt(experiment.signalIndex(key));
    const std::string title = titled(signal.label, signal.unit);
    return log ? tr("{}, size on a log scale", title) : title;
}

std::string titleOf(const GraphSpec& graph, const Experiment& experiment)
{
    std::vector<std::string> names;
    for (const std::string& key : graph.y) {
        names.push_back(axisName(experiment, key, graph.logY && key == graph.y.back()));
    }
    const std::string up = joined(names, " · ");
    return graph.againstTime() ? up : tr("{} against {}", up, axisName(experiment, graph.x, graph.logX));
}

std::string misfitText(const Snapshot& snapshot, std::size_t graph)
{
    const std::string unit = snapshot.experiment().signal(snapshot.request.view.graphs[graph].y[0]).unit;
    std::vector<std::string> differences;
    std::size_t count = 0;
    for (const Curve& curve : snapshot.graphs[graph]) {
        if (curve.misfit) {
            count = std::max(count, curve.misfit->count);
            differences.push_back(withUnit(numberText(curve.misfit->rms, 3), unit));
        }
    }
    const std::size_t all = snapshot.request.view.graphs[graph].data->points.size();
    return count == 0    ? tr("the run has reached no point")
           : count < all ? tr("{} of {} points, RMS difference {}", count, all, joined(differences, ", "))
                         : tr("{} points, RMS difference {}", count, joined(differences, ", "));
}

} // namespace timestep
