#include "workbench/lab/sweep_study.h"

#include "workbench/run/trial.h"
#include "workbench/text/names.h"
#include "workbench/text/round.h"
#include "workbench/text/write_number.h"

#include <utility>

namespace timestep {

namespace {

std::vector<double> sweptValues(const ParameterSpec& spec, const SweepSpec& sweep)
{
    const Interval range = sweep.range;
    std::vector<double> values;
    for (int i = 0; i < sweep.points; ++i) {
        const double part = static_cast<double>(i) / (sweep.points - 1);
        const double value = range.isWide() ? range.low * portable::pow(range.high / range.low, part)
                                            : range.low + range.size() * part;
        values.push_back(range.clamp(spec.whole   ? std::round(value)
                                     : value == 0 ? 0
                                                  : roundTo(value, decimal(1, decimalExponent(value) - 11))));
    }
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

/// The nearest steps that go into `duration` a whole number of times, so that all the runs end together.
std::vector<double> dividing(double duration, std::vector<double> steps, Interval limits)
{
    for (double& dt : steps) {
        dt = duration / std::max(1.0, std::round(duration / dt));
    }
    std::erase_if(steps, [&](double dt) { return limits.clamp(dt) != dt; });
    steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
    return steps;
}

std::optional<double> resultOf(const Lane& lane, const std::string& key)
{
    const Results results = lane.simulation()->results();
    const auto found = results.find(key);
    return found != results.end() && std::isfinite(found->second) ? std::optional(found->second)
                                                                  : std::nullopt;
}

/// Some results never come, as the range of a shot with no gravity does not.
Task<> waitForResult(Lane& lane, const InputLog& inputs, const std::string& key)
{
    constexpr double longestWait = 3600; // simulated seconds
    constexpr Step longestWaitInSteps = 1'000'000;
    const Step last = std::max(
        5 * lane.step(), lane.step() + std::min(longestWaitInSteps, stepAtOrAfter(longestWait, lane.dt())));
    while (lane.running() && lane.step() < last && !resultOf(lane, key)) {
        co_yield {};
        const Row before = lane.row();
        lane.advance(inputs);
        if (lane.row() == before && !lane.awaits(inputs, std::numeric_limits<double>::infinity())) {
            break; // it is at rest for good
        }
    }
    co_return {};
}

} // namespace

SweepSpec completed(SweepSpec sweep, const Experiment& experiment)
{
    const LessonSpec& lesson = *experiment.lesson;
    const auto isWorthSweeping = [&](const ParameterSpec& spec) {
        return spec.isNumber() && !spec.watches && (!spec.matters || spec.matters(experiment.parameters));
    };
    const auto angle = std::ranges::find(lesson.parameters, "angle", &ParameterSpec::key);
    const ParameterSpec& spec = !sweep.parameter.empty() ? lesson.parameter(sweep.parameter)
                                : angle != lesson.parameters.end() && !lesson.results.empty()
                                    ? *angle
                                    : *std::ranges::find_if(lesson.parameters, isWorthSweeping);
    if (!spec.isNumber()) {
        throw Refusal(tr("{} is not a number: compare its values in lanes instead", spec.key));
    }
    sweep.parameter = spec.key;
    sweep.range = sweep.range.empty() ? spec.slider : sweep.range;
    for (const double end : {sweep.range.low, sweep.range.high}) {
        lesson.accept(spec.key, end);
    }
    if (sweep.output.empty()) {
        sweep.output = lesson.results.empty() ? lesson.signalSpecs[0].key : lesson.results[0].key;
    } else if (!experiment.scene) {
        std::vector<std::string> known = keysOf(lesson.results);
        std::ranges::copy(keysOf(lesson.signalSpecs), std::back_inserter(known));
        sweep.output = known[findName(sweep.output, known, tr("result or signal"))];
    }
    sweep.output = outputOf(sweep, experiment).key;
    return sweep;
}

bool isResult(const SweepSpec& sweep, const LessonSpec& lesson)
{
    return std::ranges::count(lesson.results, sweep.output, &ResultSpec::key) > 0;
}

ResultSpec outputOf(const SweepSpec& sweep, const Experiment& experiment)
{
    if (isResult(sweep, *experiment.lesson)) {
        return findByKey(sweep.output, experiment.lesson->results, tr("result"));
    }
    const SignalSpec signal = experiment.signal(sweep.output);
    return {signal.key, signal.label, signal.unit};
}

Experiment lanesToSweep(Experiment experiment, const SweepSpec& sweep)
{
    for (LaneSetup& lane : std::exchange(experiment.lanes, {})) {
        lane.overrides.erase(sweep.parameter);
        const auto twin = std::ranges::find(experiment.lanes, lane.overrides, &LaneSetup::overrides);
        if (twin == experiment.lanes.end()) {
            experiment.lanes.push_back(lane);
        } else {
            twin->name.clear();
            twin->hidden = twin->hidden && lane.hidden;
        }
    }
    return experiment;
}

std::optional<double> peakOf(const std::vector<Vec2>& curve)
{
    const auto top = std::ranges::max_element(curve, {}, &Vec2::y);
    if (curve.empty() || top->y <= std::max(curve.front().y, curve.back().y) + 1e-6 * std::abs(top->y)) {
        return std::nullopt;
    }
    // The vertex of the parabola through the highest point and its neighbours.
    const Vec2 left = top[-1] - *top;
    const Vec2 right = top[1] - *top;
    return top->x + (left.y * right.x * right.x - right.y * left.x * left.x) /
                        (2 * (left.y * right.x - right.y * left.x));
}

std::string missingText(const SweptLane& lane, const ParameterSpec& varied)
{
    constexpr std::size_t mostListed = 5;
    const std::vector<double>& values = lane.missing;
    std::vector<std::string> texts(std::min(values.size(), mostListed));
    std::transform(values.begin(), values.begin() + std::ssize(texts), texts.begin(),
                   [](double value) { return numberText(value, 6); });
    return values.size() <= mostListed ? withUnit(joined(texts, ", "), varied.unit)
                                       : tr("{} values from {} to {}", values.size(), texts[0],
                                            withUnit(numberText(values.back(), 6), varied.unit));
}

Task<std::vector<SweptLane>> runSweep(const Experiment& experiment, const SweepSpec& sweep, double duration,
                                      Headway& headway)
{
    const Experiment recorded = experiment.recording({{{sweep.output}}});
    const ParameterSpec& spec = experiment.lesson->parameter(sweep.parameter);
    const bool wantsResult = isResult(sweep, *experiment.lesson);
    std::vector<double> values = sweptValues(spec, sweep);
    if (spec.key == "dt" && !wantsResult && !experiment.lesson->schedule.rowInterval && duration > 0) {
        values = dividing(duration, values, spec.limits);
    }
    std::vector<std::optional<double>> outputs(values.size() * experiment.lanes.size());
    std::vector<std::string> caveats(outputs.size());
    const NumberedTask runOne = [&](std::size_t run) -> Task<> {
        const Experiment alone =
            laneAlone(recorded, run / values.size(), {{sweep.parameter, values[run % values.size()]}});
        Lane lane(alone, 0);
        const double steps = std::round(duration / lane.dt());
        while (lane.running() && static_cast<double>(lane.step()) < steps) {
            co_yield {};
            lane.advance(alone.inputs);
        }
        if (wantsResult) {
            co_await waitForResult(lane, alone.inputs, sweep.output);
        }
        if (lane.status() != Status::Diverged) {
            outputs[run] =
                wantsResult ? resultOf(lane, sweep.output) : lane.row()[alone.signalIndex(sweep.output)];
        }
        caveats[run] = lane.simulation()->caveat();
        co_return {};
    };
    co_await onAllCores(outputs.size(), headway, runOne);
    std::vector<SweptLane> lanes(experiment.lanes.size());
    for (std::size_t run = 0; run < outputs.size(); ++run) {
        SweptLane& lane = lanes[run / values.size()];
        const double value = values[run % values.size()];
        outputs[run] ? lane.points.push_back({value, *outputs[run]}) : lane.missing.push_back(value);
        if (lane.caveat.empty() && !caveats[run].empty()) {
            lane.caveat = tr("with {} = {}, {}", spec.key, numberText(value, 6), caveats[run]);
        }
    }
    co_return lanes;
}

} // namespace timestep
