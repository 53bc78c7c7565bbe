#pragma once

#include "workbench/lesson/lesson_spec.h"

namespace timestep {

constexpr std::size_t mostLanes = 6;
constexpr std::size_t longestLaneName = 200; // characters

/// One of the simulations that run side by side.
struct LaneSetup {
    std::string name; ///< if empty, the lane is named after its overrides
    Parameters overrides;
    std::size_t colour = 0; ///< below `mostLanes`; it stays with the lane when others go
    bool hidden = false;

    bool operator==(const LaneSetup&) const = default;
};

/// All that decides a run.
struct Experiment {
    const LessonSpec* lesson = nullptr;
    Parameters parameters; ///< every one, at the start
    std::vector<LaneSetup> lanes;
    InputLog inputs;
    Shared<Scene> scene;
    /// Those recorded after the lesson's own. A document has none: whatever runs it chooses, by `recording`.
    Shared<std::vector<SignalSpec>> partSignals;
    bool recordsCostly = false;                    ///< likewise, for the signals that are costly
    std::shared_ptr<const LessonSpec> typedLesson; ///< owns `lesson`, if a text made that

    bool operator==(const Experiment&) const = default;

    /// A copy that records the signals of bodies and links that these graphs show, or those of every named
    /// one but static bodies.
    Experiment recording(const std::vector<GraphSpec>& graphs) const;
    Experiment recordingAll() const;

    std::size_t signalCount() const
    {
        return lesson->signalSpecs.size() + (partSignals ? partSignals->size() : 0);
    }
    const SignalSpec& signalAt(std::size_t index) const;
    bool laneHas(std::size_t lane, const std::string& key) const
    {
        return !lesson->schedule.hasSignal || lesson->schedule.hasSignal(laneParameters(lane), key);
    }
    // Each refuses an unknown name.
    std::size_t signalIndex(std::string_view name) const; ///< among those recorded
    SignalSpec signal(std::string_view name) const;

    /// Whether it has just one lane, with nothing of its own. Colour then tells bodies and signals apart.
    bool hasLoneLane() const { return lanes == std::vector{LaneSetup{.colour = lanes[0].colour}}; }

    Parameters laneParameters(std::size_t lane) const { return parameters.with(lanes[lane].overrides); }
    double laneStep(std::size_t lane) const;

    /// The lane's own name, or else what it overrides at time t.
    std::string laneName(std::size_t lane, double t = 0) const;

    /// The shared values once the inputs up to time t have been made.
    Parameters parametersAt(double t) const;
    Parameters overridesAt(std::size_t lane, double t) const;

    /// The keys that any lane overrides, in the lesson's order.
    std::vector<std::string> comparedKeys() const;

    // Among the steps of all the lanes that are shown:
    double stepTimeAtOrBefore(double t) const;
    double stepTimeBefore(double t) const;
    double stepTimeAfter(double t) const;
};

/// What is saved, and what undo restores.
struct Document {
    Experiment experiment;
    View view;
    double time = 0;
    int phase = 0; ///< of the step at that time, if it is being walked through

    bool operator==(const Document&) const = default;

    /// Seconds across the graphs at the start: the view's, or enough for the whole run.
    double span() const;
};

/// The view's arrangement, or else the lesson's. A study needs the whole width, and so do many panes.
Arrangement arrangementOf(const Experiment& experiment, const View& view);

/// Keeps the present values as the starting ones, and clears the inputs.
void restart(Document& document);

} // namespace timestep
