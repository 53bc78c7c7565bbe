#include "workbench/run/experiment.h"

#include "workbench/lesson/part_signals.h"
#include "workbench/run/steps.h"
#include "workbench/text/names.h"
#include "workbench/text/round.h"
#include "workbench/text/text.h"

namespace timestep {
namespace {

/// The earliest and latest, over the lanes shown, of the step that `choose` picks from a lane's dt.
template <class Choose>
Interval stepTimes(const Experiment& experiment, const Choose& choose)
{
    const bool allHidden = std::ranges::all_of(experiment.lanes, &LaneSetup::hidden);
    Interval times;
    for (std::size_t lane = 0; lane < experiment.lanes.size(); ++lane) {
        if (allHidden || !experiment.lanes[lane].hidden) {
            const double dt = experiment.laneStep(lane);
            times.include(timeOf(std::max<Step>(0, choose(dt)), dt));
        }
    }
    return times;
}

Parameters afterInputs(Parameters values, const InputLog& inputs, double t, std::optional<std::size_t> lane)
{
    const std::size_t count = inputs.countUpTo(t);
    for (std::size_t i = 0; i < count; ++i) {
        if (const auto* changes = std::get_if<Parameters>(&inputs[i].action);
            changes != nullptr && inputs[i].lane == lane) {
            for (const auto& [key, value] : *changes) {
                values[key] = value;
            }
        }
    }
    return values;
}

} // namespace

Experiment Experiment::recording(const std::vector<GraphSpec>& graphs) const
{
    std::set<std::string> keys;
    for (const GraphSpec& graph : graphs) {
        keys.insert(graph.y.begin(), graph.y.end());
        keys.insert(graph.x);
    }
    std::vector<SignalSpec> wanted;
    for (const std::string& key : keys) {
        if (const auto found = scene ? findPartSignal(*scene, key) : std::nullopt) {
            wanted.push_back(*found);
        }
    }
    Experiment copy = *this;
    copy.partSignals = std::move(wanted);
    copy.recordsCostly = std::ranges::any_of(lesson->signalSpecs, [&](const SignalSpec& spec) {
        return spec.isCostly && keys.contains(spec.key);
    });
    return copy;
}

Experiment Experiment::recordingAll() const
{
    std::vector<SignalSpec> wanted;
    for (int body = 0; scene && body < std::ssize(scene->bodies); ++body) {
        if (const BodySpec& spec = *scene->bodies[body];
            !spec.name.empty() && spec.type != BodyType::Static) {
            const std::vector<SignalSpec> own = signalsOfBody(spec.name, body);
            wanted.insert(wanted.end(), own.begin(), own.end() - 1);
        }
    }
    for (int link = 0; scene && link < scene->linkCount(); ++link) {
        if (!scene->ownNameOfLink(link).empty()) {
            std::ranges::copy(signalsOfLink(*scene, link), std::back_inserter(wanted));
        }
    }
    Experiment copy = *this;
    copy.partSignals = std::move(wanted);
    return copy;
}

const SignalSpec& Experiment::signalAt(std::size_t index) const
{
    const std::vector<SignalSpec>& own = lesson->signalSpecs;
    return index < own.size() ? own[index] : (*partSignals)[index - own.size()];
}

std::size_t Experiment::signalIndex(std::string_view name) const
{
    for (std::size_t index = 0; index < signalCount(); ++index) {
        if (signalAt(index).key == name) {
            return index;
        }
    }
    return findName(name, keysOf(lesson->signalSpecs), tr("signal"));
}

SignalSpec Experiment::signal(std::string_view name) const
{
    const auto ofBody = scene ? findPartSignal(*scene, name) : std::nullopt;
    return ofBody ? *ofBody : signalAt(signalIndex(name));
}

double Experiment::laneStep(std::size_t lane) const
{
    if (lesson->schedule.rowInterval) {
        return lesson->schedule.rowInterval(laneParameters(lane));
    }
    const Parameters& own = lanes[lane].overrides;
    return (own.contains("dt") ? own : parameters).number("dt");
}

std::string Experiment::laneName(std::size_t lane, double t) const
{
    const LaneSetup& setup = lanes[lane];
    if (!setup.name.empty()) {
        return setup.name;
    }
    const Parameters overrides = lesson->interaction.isGame ? overridesAt(lane, t) : setup.overrides;
    std::vector<std::string> parts;
    for (const ParameterSpec& spec : lesson->parameters) {
        if (const auto own = overrides.find(spec.key); own != overrides.end()) {
            const std::string value = spec.text(own->second);
            parts.push_back(spec.hasLines                      ? tr("rule {}", setup.colour + 1)
                            : spec.isChoice() || spec.isText() ? value
                                                               : tr("{} {}", spec.label, value));
        }
    }
    return parts.empty() ? tr("Lane {}", lane + 1) : joined(parts, ", ");
}

Parameters Experiment::parametersAt(double t) const
{
    return afterInputs(parameters, inputs, t, std::nullopt);
}

Parameters Experiment::overridesAt(std::size_t lane, double t) const
{
    return afterInputs(lanes[lane].overrides, inputs, t, lanes[lane].colour);
}

std::vector<std::string> Experiment::comparedKeys() const
{
    std::vector<std::string> keys;
    for (const ParameterSpec& spec : lesson->parameters) {
        if (std::ranges::any_of(lanes, [&](const auto& lane) { return lane.overrides.contains(spec.key); })) {
            keys.push_back(spec.key);
        }
    }
    return keys;
}

double Experiment::stepTimeAtOrBefore(double t) const
{
    return stepTimes(*this, [&](double dt) { return stepAtOrBefore(t, dt); }).high;
}

double Experiment::stepTimeBefore(double t) const
{
    return stepTimes(*this, [&](double dt) { return stepAtOrAfter(t, dt) - 1; }).high;
}

double Experiment::stepTimeAfter(double t) const
{
    return stepTimes(*this, [&](double dt) { return stepAtOrBefore(t, dt) + 1; }).low;
}

Arrangement arrangementOf(const Experiment& experiment, const View& view)
{
    const Arrangement own = experiment.lesson->display.arrangement;
    const bool hasManyPanes = own == Arrangement::Stage && view.split && experiment.lanes.size() > 2;
    return view.study != Study::Graphs ? Arrangement::Wide
                                       : view.arrangement.value_or(hasManyPanes ? Arrangement::Wide : own);
}

void restart(Document& document)
{
    for (std::size_t lane = 0; lane < document.experiment.lanes.size(); ++lane) {
        document.experiment.lanes[lane].overrides = document.experiment.overridesAt(lane, document.time);
    }
    document.experiment.parameters = document.experiment.parametersAt(document.time);
    document.experiment.inputs = {};
    document.time = 0;
}

double Document::span() const
{
    double longest = 0;
    for (std::size_t lane = 0; experiment.lesson->schedule.duration && lane < experiment.lanes.size();
         ++lane) {
        longest = std::max(longest, experiment.lesson->schedule.duration(experiment.laneParameters(lane)));
    }
    return longest > 0 ? roundUp(View::spanLimits.clamp(longest), {1, 1.5, 2, 3, 4, 5, 6, 8}) : view.span;
}

} // namespace timestep
