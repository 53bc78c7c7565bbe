#include "workbench/run/curves.h"

#include <bit>
#include <chrono>

namespace timestep {
namespace {

/// A power of two, so that the same steps stay together as the run goes on.
Step strideFor(Step steps, Step mostGroups)
{
    return static_cast<Step>(std::bit_ceil(static_cast<std::uint64_t>(steps / mostGroups + 1)));
}

} // namespace

std::vector<Vec2> timeCurve(const Track& track, std::size_t signal, Interval window, int columns)
{
    const History& history = track.history();
    const Step from = stepAtOrBefore(window.low, track.dt());
    const Step to = stepAtOrAfter(window.high, track.dt());
    const Step stride = strideFor(to - from, 2 * Step{columns});
    const Step last = std::min(to, track.lastStep());

    std::vector<Vec2> points;
    for (Step step = from - from % stride; step <= last;) {
        const Step width = std::max(stride, history.resolution(step));
        const Step next = std::min(step - step % width + width, last + 1);
        if (next == step + 1 && width == 1) {
            points.push_back({track.rowTime(step), history.value(signal, step)});
        } else {
            const Interval range = history.extent(signal, step, next);
            const bool rising = history.value(signal, step) < range.middle();
            points.push_back({track.rowTime(step), rising ? range.low : range.high});
            points.push_back({track.rowTime(next - 1), rising ? range.high : range.low});
        }
        step = next;
    }
    return points;
}

Step pairStride(Step from, Step to)
{
    return strideFor(std::max<Step>(0, to - from), 4096);
}

std::vector<Vec2> pairCurve(const Track& track, std::size_t x, std::size_t y, Step from, Step to)
{
    const History& history = track.history();
    const Step stride = pairStride(from, to);
    std::vector<Vec2> points;
    if (from <= to) {
        for (Step step = from - from % stride; step < to + stride; step += stride) {
            points.push_back({history.value(x, std::min(step, to)), history.value(y, std::min(step, to))});
        }
    }
    return points;
}

std::vector<TimedRow> exactBetweenSteps(const Track& track, const InputLog& inputs, Interval window,
                                        int columns)
{
    const double dt = track.dt();
    const double spacing = 2 * window.size() / columns;
    const Step from = stepAtOrBefore(window.low, dt);
    const Step to = std::min(stepAtOrAfter(window.high, dt), track.lastStep());
    if (dt < 2 * spacing || from >= to ||
        !Simulation(track.cursor().simulation())->advanceExact(track.cursor().time())) {
        return {};
    }
    std::vector<TimedRow> rows;
    Lane lane = track.replayed(from, inputs);
    rows.push_back({lane.time(), lane.row()});
    const auto isLate = [deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(50)] {
        return std::chrono::steady_clock::now() > deadline;
    };
    while (lane.running() && lane.step() < to) {
        if (isLate()) {
            return {};
        }
        lane.applyDue(inputs);
        const double start = std::max(lane.time(), window.low);
        const double end = std::min(track.rowTime(lane.step() + 1), window.high + spacing);
        for (int i = 1; start + i * spacing < end; ++i) {
            if (!lane.simulation()->advanceExact(start + i * spacing) || isLate()) {
                return {};
            }
            rows.push_back({start + i * spacing, {}});
            lane.simulation()->sample(rows.back().row);
        }
        lane.advance(inputs);
        rows.push_back({lane.time(), lane.row()});
    }
    return rows;
}

} // namespace timestep
