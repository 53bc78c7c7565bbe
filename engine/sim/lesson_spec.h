#pragma once

#include "engine/rigid/scene.h"
#include "engine/sim/signal.h"
#include "engine/sim/simulation.h"
#include "engine/sim/view.h"

#include <functional>

namespace timestep {

struct Document;
struct Experiment;

struct ResultSpec {
    std::string key;
    std::string label;
    std::string unit;
};

/// A button among the controls.
struct Action {
    std::string label;
    std::function<Parameters(const Parameters&)> sets; ///< from their present values
    std::function<bool(const Parameters&)> matters;    ///< always shown if empty
    std::function<void(Document&)> edits;              ///< in place of `sets`; it pauses the run
    std::string shortcut;
    bool whenSlow = false; ///< it is offered over the scene, and only when the run cannot keep up
};

/// Something about the selected part of a scene that can be changed.
struct Property {
    ParameterSpec spec;
    Value value;
    std::function<void(Document&, const Value&)> set;
};

struct Selection {
    std::string title;
    std::vector<Property> properties;
    std::optional<int> body;
};

/// A key of a game: "left", "right", "up", "down", "enter", or the place of a letter on a QWERTY keyboard.
struct KeySpec {
    std::string key;
    std::string label;                              ///< neighbours with one label are shown together
    std::function<bool(const Parameters&)> matters; ///< always offered if empty

    /// If given, the key nudges parameters, as a slider would. Otherwise it reaches the model.
    std::function<Parameters(const Parameters&)> sets;
};

struct Preset {
    std::string key;
    std::string title;
    Parameters parameters;                ///< those that differ from the defaults
    std::vector<Parameters> lanes;        ///< what each lane overrides; one plain lane if empty
    std::optional<View> view;             ///< the lesson's own if not given
    std::function<Shared<Scene>()> scene; ///< for a lesson that runs one
};

/// The position and the velocity that the studies of an integrator follow, as signals.
struct Coordinate {
    std::string x;
    std::string v;
    std::vector<std::string> others; ///< the rest of the state, which counts in an error too
    double scale = 1;                ///< of the signal x, for each unit of the state
    /// Which of this many components of the state they are; if empty, the last.
    std::function<std::ptrdiff_t(const Parameters&, std::ptrdiff_t)> component;
    bool isMean = false; ///< the signals are of all the components, and not of that one
};

/// Everything that the rest of the program knows about a lesson.
struct LessonSpec {
    std::string key;
    std::string title;
    std::string group;
    std::string summary;
    std::vector<ParameterSpec> parameters;
    std::vector<SignalSpec> signalSpecs;
    std::vector<ResultSpec> results;
    std::vector<Action> actions;
    std::vector<Preset> presets; ///< the lesson opens on the first
    View view;
    GraphSpec phasePlot;
    std::vector<std::string> handles; ///< the keys of those whose drags reach the model
    bool tracesDrags = false;         ///< the path of a drag matters, even while paused, and not just its end
    std::vector<KeySpec> keys;
    bool isGame = false; ///< playing on after a rewind takes the controls
    /// The layers that it has nothing for.
    std::set<Layer> lacks{Layer::Events, Layer::PauseAtHits};
    std::vector<std::string> trail; ///< the signals that place the body: x, and y if it has one
    double sceneShare = 0.4;        ///< of the height that the scene and the graphs divide
    Coordinate coordinate;          ///< for a lesson with an `integrator`
    std::function<Simulation(const Parameters&)> create;
    /// In place of that, for a lesson that runs the experiment's scene.
    std::function<Simulation(const Parameters&, const Experiment&)> createInScene;
    std::function<Selection(const Experiment&)> selection;
    /// False for a signal that has no meaning at these values. All have one if this is empty.
    std::function<bool(const Parameters&, const std::string&)> hasSignal;

    /// Refuses, for `run`, values that each fit but have no answer together. The scene explains them.
    std::function<void(const Parameters&)> check;

    /// The time from one row to the next, where that is not `dt`.
    std::function<double(const Parameters&)> rowInterval;

    /// How many seconds a run lasts, if that is known at the start. The graphs are then made to fit it.
    std::function<double(const Parameters&)> duration;

    // Each refuses an unknown name.
    const ParameterSpec& parameter(std::string_view name) const;
    const Preset& preset(std::string_view name) const;

    Parameters defaults() const;
    /// The cosmetic ones among `values`, or else the others.
    Parameters only(bool cosmetic, Parameters values) const;

    /// The parameter's proper key and its accepted value. A refusal names the key.
    std::pair<std::string, Value> accept(std::string_view name, const Value& given) const;
};

/// The lessons in teaching order.
using Catalogue = std::vector<LessonSpec>;

} // namespace timestep
