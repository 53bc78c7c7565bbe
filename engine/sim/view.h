#pragma once

#include "engine/math/interval.h"

#include <set>
#include <string>
#include <vector>

namespace timestep {

/// What can be switched on and off in the scene and the graphs.
enum class Layer { Exact, Velocity, Acceleration, Force, Energy, Trail, Dots };

struct LayerName {
    Layer layer;
    std::string key;
    std::string label;
};

const std::vector<LayerName>& layerNames();

struct GraphSpec {
    static constexpr std::size_t mostSignals = 4;

    std::vector<std::string> y; ///< keys of signals
    std::string x;              ///< the key of a signal; time if empty
    bool logY = false;
    bool logX = false;

    bool operator==(const GraphSpec&) const = default;
    bool againstTime() const { return x.empty(); }
};

/// How a run is shown. Nothing here changes a result.
struct View {
    static constexpr std::size_t mostGraphs = 6;
    static constexpr Interval spanLimits{1e-8, 1e9};

    std::vector<GraphSpec> graphs;
    std::set<Layer> layers;
    bool split = true; ///< a pane for each lane, or all overlaid
    double span = 10;  ///< seconds across the graphs at the start

    bool operator==(const View&) const = default;
    bool shows(Layer layer) const { return layers.contains(layer); }
};

} // namespace timestep
