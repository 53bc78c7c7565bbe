#pragma once

#include "engine/math/interval.h"

#include <set>
#include <string>
#include <vector>

namespace timestep {

/// What can be switched on and off in the scene and the graphs.
enum class Layer {
    Exact,
    Velocity,
    Acceleration,
    Force,
    Energy,
    Trail,
    Dots,
    Events,
    PauseAtHits,
    Ruler,
    Stopwatch
};

struct LayerName {
    Layer layer;
    std::string key;
    std::string label;
    bool isTool = false; ///< it has a button over the scene, and an icon named by its key
};

const std::vector<LayerName>& layerNames();

struct GraphSpec {
    static constexpr std::size_t mostSignals = 4;
    static constexpr Interval wholeRun{0, 1e15};

    std::vector<std::string> y; ///< keys of signals
    std::string x;              ///< the key of a signal; time if empty
    bool logY = false;
    bool logX = false;
    Interval measured; ///< the times between which its slope and area are read; empty for none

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
    double speed = 1;  ///< of playback
    double pause = 0;  ///< playback pauses once at this time, when the point has been made; 0 for never

    bool operator==(const View&) const = default;
    bool shows(Layer layer) const { return layers.contains(layer); }
};

} // namespace timestep
