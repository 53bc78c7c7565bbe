#include "workbench/document/edits.h"

#include "workbench/text/round.h"

namespace timestep {
namespace {

/// Drops the inputs after time t, and lets go of whatever they would have let go of.
void cutAt(InputLog& inputs, double t)
{
    inputs.truncate(inputs.countUpTo(t));
    std::optional<Drag> lastDrag;
    std::map<std::string, bool> keysDown;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (const auto* drag = std::get_if<Drag>(&inputs[i].action)) {
            lastDrag = *drag;
        } else if (const auto* change = std::get_if<KeyChange>(&inputs[i].action)) {
            keysDown[change->key] = change->down;
        }
    }
    if (lastDrag && lastDrag->to) {
        inputs.append({t, Drag{lastDrag->handle, std::nullopt}});
    }
    for (const auto& [key, down] : keysDown) {
        if (down) {
            inputs.append({t, KeyChange{key, false}});
        }
    }
}

/// Whether `later`, made at the same instant, leaves nothing of `earlier` to be seen.
bool supersedes(const Input& later, const Input& earlier)
{
    if (later.t != earlier.t || later.lane != earlier.lane ||
        later.action.index() != earlier.action.index() || std::holds_alternative<KeyChange>(later.action) ||
        std::holds_alternative<Drop>(later.action)) {
        return false;
    }
    if (const auto* changes = std::get_if<Parameters>(&later.action)) {
        return changes->with(std::get<Parameters>(earlier.action)).size() == changes->size();
    }
    const Drag& next = std::get<Drag>(later.action);
    const Drag& last = std::get<Drag>(earlier.action);
    return next.handle == last.handle && next.to && last.to;
}

void record(InputLog& inputs, Input input, bool keepAll = false)
{
    if (inputs.countUpTo(input.t) < inputs.size()) {
        cutAt(inputs, input.t);
    }
    if (!keepAll && !inputs.empty() && supersedes(input, inputs[inputs.size() - 1])) {
        inputs.truncate(inputs.size() - 1);
    }
    inputs.append(std::move(input));
}

/// Values worth giving a new lane, best first: the other choices, or numbers around `present`.
std::vector<Value> alternatives(const ParameterSpec& spec, const Value& present)
{
    std::vector<Value> values{present};
    for (const Choice& choice : spec.choices) {
        values.emplace_back(choice.key);
    }
    for (const Choice& example : spec.examples) {
        values.emplace_back(example.key);
    }
    if (spec.isSwitch()) {
        values.emplace_back(!std::get<bool>(present));
    }
    if (spec.isNumber()) {
        const double number = std::get<double>(present);
        const double stride = roundUp(spec.slider.size() / 10);
        for (const Interval range : {spec.slider, spec.limits}) {
            for (const int n : {1, -1, 2, -2, 3, -3, 4, -4, 5, -5}) {
                const bool byRatio = spec.isLogarithmic() && number > 0;
                const double next = byRatio ? std::ldexp(number, n) : roundTo(number + n * stride, stride);
                if (range.contains(next)) {
                    values.emplace_back(spec.whole ? std::ceil(next) : next);
                }
            }
        }
    }
    return values;
}

/// The first alternative that no lane before `lane` has.
Value unusedValue(const Experiment& experiment, std::size_t lane, const std::string& key,
                  const Value& present)
{
    for (const Value& value : alternatives(experiment.lesson->parameter(key), present)) {
        bool used = false;
        for (std::size_t other = 0; other < lane; ++other) {
            used = used || experiment.laneParameters(other).at(key) == value;
        }
        if (!used) {
            return value;
        }
    }
    return present;
}

/// The shared settings; or, if `spec` matters only under some lane's own, those.
Parameters settingsFor(const ParameterSpec& spec, const Experiment& experiment)
{
    if (spec.matters && !spec.matters(experiment.parameters)) {
        for (std::size_t lane = 0; lane < experiment.lanes.size(); ++lane) {
            if (Parameters own = experiment.laneParameters(lane); spec.matters(own)) {
                return own;
            }
        }
    }
    return experiment.parameters;
}

} // namespace

void setShared(Document& document, const Parameters& changes)
{
    Experiment& experiment = document.experiment;
    const auto restarts = [&](const auto& change) {
        return experiment.lesson->parameter(change.first).restarts;
    };
    // Tuning against measurements changes the whole run, which is then drawn again up to the same time.
    const bool isTuning =
        experiment.inputs.empty() && std::ranges::any_of(document.view.graphs, [](const GraphSpec& graph) {
            return static_cast<bool>(graph.data);
        });
    if (std::ranges::any_of(changes, restarts) && !isTuning) {
        restart(document);
    }
    const auto watches = [&](const auto& change) {
        return experiment.lesson->parameter(change.first).watches;
    };
    if (isTuning || std::ranges::all_of(changes, watches)) {
        experiment.parameters = experiment.parameters.with(changes);
    } else if (document.time == 0 && experiment.inputs.countUpTo(0) == 0) {
        experiment.inputs = {};
        experiment.parameters = experiment.parameters.with(changes);
    } else {
        record(experiment.inputs, {document.time, changes});
    }
}

void recordDrag(Document& document, const Drag& drag)
{
    record(document.experiment.inputs, {document.time, drag},
           document.experiment.lesson->interaction.tracesDrags);
}

void recordDrop(Document& document, const BodySpec& body)
{
    record(document.experiment.inputs, {document.time, Drop{body}});
}

void recordKey(Document& document, const KeyChange& change)
{
    record(document.experiment.inputs, {document.time, change});
}

void takeControl(Document& document)
{
    cutAt(document.experiment.inputs, document.time);
}

void setInLane(Document& document, std::size_t lane, const std::string& key, const Value& value)
{
    if (document.experiment.lesson->parameter(key).restarts) {
        restart(document);
    }
    Experiment& experiment = document.experiment;
    if (experiment.lesson->interaction.isGame && document.time > 0 &&
        !experiment.lesson->parameter(key).watches) { // a game's past must not be rewritten
        record(experiment.inputs, {document.time, Parameters{{key, value}}, experiment.lanes[lane].colour});
    } else {
        experiment.lanes[lane].overrides[key] = value;
    }
}

void setFromLane(Document& document, std::size_t lane, const Parameters& changes)
{
    const Parameters present = document.experiment.parametersAt(document.time);
    Parameters shared;
    for (const auto& [key, wanted] : changes) {
        const ParameterSpec& spec = document.experiment.lesson->parameter(key);
        const Value value = spec.isNumber() ? spec.rounded(std::get<double>(wanted)) : wanted;
        if (document.experiment.lanes[lane].overrides.contains(key)) {
            setInLane(document, lane, key, value);
        } else if (value != present.at(key)) {
            shared[key] = value;
        }
    }
    if (!shared.empty()) {
        setShared(document, shared);
    }
}

void adjustEveryLane(Document& document, const std::function<Parameters(const Parameters&)>& adjust)
{
    std::vector<Parameters> changes;
    for (std::size_t lane = 0; lane < document.experiment.lanes.size(); ++lane) {
        const Experiment& experiment = document.experiment;
        changes.push_back(
            adjust(experiment.parametersAt(document.time).with(experiment.overridesAt(lane, document.time))));
    }
    for (std::size_t lane = 0; lane < changes.size(); ++lane) {
        setFromLane(document, lane, changes[lane]);
    }
}

void compareBy(Document& document, const std::string& key, bool keepOthers)
{
    restart(document);
    Experiment& experiment = document.experiment;
    const Value present = experiment.laneParameters(0).at(key);
    if (experiment.lanes.size() == 1) { // what set it apart from lanes now gone is simply its setting
        experiment.parameters = experiment.laneParameters(0);
    }
    if (!keepOthers) {
        experiment.parameters = settingsFor(experiment.lesson->parameter(key), experiment);
    }
    for (std::size_t lane = 0; lane < experiment.lanes.size(); ++lane) {
        LaneSetup& setup = experiment.lanes[lane];
        if (!keepOthers) {
            setup.overrides.clear();
        }
        setup.overrides[key] = unusedValue(experiment, lane, key, present);
    }
    if (experiment.lanes.size() == 1) {
        addLane(document);
    }
}

void stopComparing(Document& document, const std::string& key)
{
    restart(document);
    Experiment& experiment = document.experiment;
    experiment.parameters[key] = experiment.laneParameters(0).at(key);
    for (LaneSetup& lane : experiment.lanes) {
        lane.overrides.erase(key);
    }
}

void addLane(Document& document)
{
    Experiment& experiment = document.experiment;
    std::vector<LaneSetup>& lanes = experiment.lanes;
    if (lanes.size() == mostLanes) {
        return;
    }
    std::vector<std::string> keys = experiment.comparedKeys();
    if (keys.empty()) {
        const std::string key = experiment.parameters.contains("integrator") ? "integrator" : "dt";
        keys.push_back(key);
        for (LaneSetup& lane : lanes) {
            lane.overrides[key] = experiment.parameters.at(key);
        }
    }
    LaneSetup added;
    while (std::ranges::count(lanes, added.colour, &LaneSetup::colour) > 0) {
        ++added.colour;
    }
    for (const std::string& key : keys) {
        added.overrides[key] =
            unusedValue(experiment, lanes.size(), key, experiment.laneParameters(0).at(key));
    }
    lanes.push_back(std::move(added));
}

void removeLane(Document& document, std::size_t lane)
{
    std::vector<LaneSetup>& lanes = document.experiment.lanes;
    if (lanes.size() > 1) {
        // The next lane to have its colour must not inherit what was set in this one.
        std::vector<Input> kept;
        for (std::size_t i = 0; i < document.experiment.inputs.size(); ++i) {
            if (document.experiment.inputs[i].lane != lanes[lane].colour) {
                kept.push_back(document.experiment.inputs[i]);
            }
        }
        document.experiment.inputs = sortedLog(std::move(kept));
        lanes.erase(lanes.begin() + static_cast<std::ptrdiff_t>(lane));
    }
}

void showData(Document& document, std::size_t graph, const Measurements& data)
{
    document.view.graphs.at(graph).data = data;
    double last = 0;
    for (const GraphSpec& spec : document.view.graphs) {
        for (std::size_t i = 0; spec.data && i < spec.data->points.size(); ++i) {
            const double t = spec.data->points[i].x;
            last = t <= reachOf(document.experiment) ? std::max(last, t) : last;
        }
    }
    if (last > 0) {
        document.view.span = View::spanLimits.clamp(roundUp(last, {1, 1.5, 2, 3, 4, 5, 6, 8}));
        document.time = document.experiment.stepTimeAfter(last);
    }
}

void shiftData(Document& document, std::size_t graph, Vec2 shift)
{
    for (std::size_t i = 0; i < document.view.graphs.size(); ++i) {
        if (Shared<Measurements>& data = document.view.graphs[i].data) {
            data = data->shifted({shift.x, i == graph ? shift.y : data->shift.y});
        }
    }
}

void applyFit(Document& document, const FitResult& fit)
{
    restart(document);
    for (const FitResult::Estimate& estimate : fit.estimates) {
        Parameters& own = document.experiment.lanes[0].overrides;
        if (document.experiment.parameters.contains(estimate.key)) {
            (own.contains(estimate.key) ? own : document.experiment.parameters)[estimate.key] =
                document.experiment.lesson->parameter(estimate.key)
                    .limits.clamp(estimate.value == 0
                                      ? 0
                                      : roundTo(estimate.value, decimal(1, decimalExponent(estimate.value) -
                                                                               6))); // to seven digits
        }
    }
    for (const FitResult::Series& series : fit.series) {
        showData(document, series.graph, series.data);
    }
}

} // namespace timestep
