#pragma once

#include "engine/math/interval.h"
#include "workbench/lesson/measurements.h"
#include "workbench/lesson/shared.h"

#include <array>
#include <map>
#include <optional>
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
    PauseAtImpacts,
    Grid,
    Source,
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
    Interval measured;      ///< the times between which its slope and area are read; empty for none
    bool concealed = false; ///< its curves are hidden, while someone predicts them
    std::vector<std::vector<Vec2>> sketch; ///< the strokes of that prediction, in the graph's units
    Shared<Measurements> data;

    bool operator==(const GraphSpec&) const = default;
    bool againstTime() const { return x.empty(); }
};

/// How the scene and the graphs share the window.
enum class Arrangement {
    Wide,  ///< the scene over a row of graphs
    Tall,  ///< the scene beside a stack of them
    Stage, ///< a large scene, and a narrow stack
};
inline constexpr std::array arrangementKeys{"wide", "tall", "stage"};

/// What is shown with the scene.
enum class Study { Graphs, Convergence, Stability, Scoreboard, Sweep };
inline constexpr std::array studyKeys{"graphs", "convergence", "stability", "scoreboard", "sweep"};

/// A result, or a signal's last value, against a parameter. What is left empty is chosen.
struct SweepSpec {
    static constexpr Interval pointLimits{2, 10'000};

    std::string parameter;
    std::string output;
    Interval range;
    int points = 51;

    bool operator==(const SweepSpec&) const = default;
};

/// Typed rules with a mistake in them, each by its lane's colour, if it is one lane's, and the good rule that
/// runs meanwhile.
using Drafts = std::map<std::pair<std::optional<std::size_t>, std::string>, std::string>;
inline constexpr int longestDraft = 100'000; // characters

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
    Study study = Study::Graphs;
    bool byEvaluations = false; ///< convergence is plotted against them, and not against the step
    SweepSpec sweep;
    std::set<std::string> pinned;             ///< the parameters whose controls stay when presenting
    std::optional<std::array<Vec2, 2>> ruler; ///< its ends, once it has been moved
    Drafts drafts;
    std::optional<Arrangement> arrangement; ///< in place of the lesson's own

    bool operator==(const View&) const = default;
    bool shows(Layer layer) const { return layers.contains(layer); }
};

} // namespace timestep
