#include "workbench/lesson/view.h"

#include "workbench/text/text.h"

namespace timestep {

const std::vector<LayerName>& layerNames()
{
    static const std::vector<LayerName> names{
        {Layer::Exact, "exact", tr("Exact solution")},
        {Layer::Velocity, "velocity", tr("Velocity")},
        {Layer::Acceleration, "acceleration", tr("Acceleration")},
        {Layer::Force, "force", tr("Forces")},
        {Layer::Energy, "energy", tr("Energy bars")},
        {Layer::Trail, "trail", tr("Trails")},
        {Layer::Dots, "dots", tr("A dot per step")},
        {Layer::Events, "events", tr("Table of impacts")},
        {Layer::PauseAtImpacts, "pause-at-hits", tr("Pause at hits")},
        {Layer::Grid, "grid", tr("Metre grid")},
        {Layer::Source, "equations", tr("Equations")},
        {Layer::Ruler, "ruler", tr("Ruler"), true},
        {Layer::Stopwatch, "stopwatch", tr("Stopwatch"), true},
    };
    return names;
}

} // namespace timestep
