#pragma once

#include "workbench/lesson/scene.h"
#include "workbench/lesson/signal.h"
#include "workbench/lesson/simulation.h"
#include "workbench/lesson/view.h"
#include "workbench/lesson/written_law.h"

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
    std::vector<SignalSpec> signalSpecs;
};

/// A key of a game: "left", "right", "up", "down", "enter", or the place of a letter on a QWERTY keyboard.
struct KeySpec {
    std::string key;
    std::string label;                              ///< neighbours with one label are shown together
    std::function<bool(const Parameters&)> matters; ///< always offered if empty

    /// If given, the key nudges parameters, as a slider would. Otherwise it reaches the model.
    std::function<Parameters(const Parameters&)> sets;
    std::function<bool(const Scene&)> suits; ///< as `matters`, for a lesson that has a scene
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

/// What the window can show of a lesson.
struct Display {
    /// Those that its scene draws. The exact solution, the trail and the tools are offered without being
    /// listed. So is the grid in a game; other lessons always have it.
    std::set<Layer> layers{Layer::Velocity, Layer::Acceleration, Layer::Force, Layer::Energy, Layer::Dots};
    GraphSpec phasePlot;
    std::vector<std::string> trail; ///< the signals that place the body: x, and y if it has one
    Arrangement arrangement = Arrangement::Wide;
    double wideShare = 0.55; ///< of the height, for the scene, when it is over the graphs
};

/// A handle whose drags reach the model.
struct HandleSpec {
    std::string key;
    std::string label = tr("Dragged"); ///< for its mark on the graphs
};

/// What can be done to a run, besides setting its parameters.
struct Interaction {
    std::vector<Action> actions;
    std::vector<HandleSpec> handles;
    bool tracesDrags = false; ///< the path of a drag matters, even while paused, and not just its end
    std::vector<KeySpec> keys;
    /// It waits at a ready screen, and playing on after a rewind takes the controls.
    bool isGame = false;
    std::function<std::string(const Parameters&)> goal; ///< what that screen says
};

/// For a lesson whose run is not simply one row every `dt`, for ever, whatever its parameters are.
struct Schedule {
    /// False for a signal that has no meaning at these values.
    std::function<bool(const Parameters&, const std::string&)> hasSignal;
    /// Refuses, for `run`, values that each fit but have no answer together. The scene explains them.
    std::function<void(const Parameters&)> check;
    /// The time from one row to the next.
    std::function<double(const Parameters&)> rowInterval;
    /// How many seconds a run lasts. The graphs are then made to fit it.
    std::function<double(const Parameters&)> duration;
};

/// For a lesson that runs the experiment's own scene, and edits it.
struct SceneEditor {
    std::function<Simulation(const Parameters&, const Experiment&)> create;
    std::function<Selection(const Experiment&)> selection;
    std::function<Scene(const Experiment&)> copy; ///< the selected bodies, with their joints
    std::function<void(Document&)> remove;
    /// Puts such a part at a point, or else beside where it was.
    std::function<void(Document&, const Scene&, std::optional<Vec2>)> paste;
};

struct LessonSpec;

/// For a lesson whose parameters, signals and picture all come from a text.
struct Source {
    std::string key; ///< of the text parameter, which no lane can have a value of its own for
    /// One text gives one object, for as long as anything holds it. Refuses a mistake.
    std::function<std::shared_ptr<const LessonSpec>(const std::string&)> lessonFor;
    std::string guide; ///< the text's own, in Markdown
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
    std::vector<Preset> presets; ///< the lesson opens on the first
    View view;
    std::function<Simulation(const Parameters&)> create; ///< unless it has an editor

    // Each part may be left out.
    Display display;
    Interaction interaction;
    Schedule schedule;
    std::optional<Coordinate> lab;                    ///< for a lesson with an `integrator`
    std::function<WrittenLaw(const Parameters&)> law; ///< it may refuse some set-ups
    std::optional<SceneEditor> editor;
    std::optional<Source> source;

    bool offers(Layer layer) const;
    bool isSource(const std::string& parameter) const { return source && source->key == parameter; }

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
