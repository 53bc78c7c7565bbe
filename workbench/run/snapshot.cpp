#include "workbench/run/snapshot.h"

#include "workbench/run/curves.h"
#include "workbench/run/trial.h"
#include "workbench/text/write_number.h"

namespace timestep {
namespace {

/// Builds the parts of a snapshot from a timeline that has been moved to its clock.
class SnapshotBuilder {
public:
    SnapshotBuilder(Timeline& timeline, Snapshot& snapshot)
        : timeline_(timeline), snapshot_(snapshot), request_(snapshot.request),
          experiment_(timeline.experiment()), lesson_(*experiment_.lesson)
    {
    }

    void build()
    {
        for (std::size_t lane = 0; lane < experiment_.lanes.size(); ++lane) {
            if (!experiment_.lanes[lane].hidden) {
                snapshot_.lanes.push_back(shoot(lane));
            }
        }
        shareSizes();
        snapshot_.graphs.resize(request_.view.graphs.size());
        for (std::size_t lane = 0; lane < snapshot_.lanes.size(); ++lane) {
            addCurves(lane, false);
            if (request_.view.shows(Layer::Exact) && standsForExact(snapshot_.lanes[lane].index)) {
                addCurves(lane, true);
            }
        }
    }

private:
    void shareSizes()
    {
        double largest = 0;
        for (const LaneShot& lane : snapshot_.lanes) {
            largest = std::max(largest, lane.runaway ? 0 : lane.frame.size);
        }
        for (LaneShot& lane : snapshot_.lanes) {
            if (lane.frame.size > 0 && lane.frame.size < largest) {
                lane = shoot(lane.index, largest);
            }
        }
    }

    LaneShot shoot(std::size_t index, double size = 0)
    {
        Track& track = timeline_.track(index);
        // An input shows at once, even while paused or between coarse steps.
        std::optional<Lane> preview;
        if (track.cursor().awaits(experiment_.inputs, snapshot_.clock)) {
            preview = track.cursor().preview(experiment_.inputs, snapshot_.clock);
        }
        const Lane& lane = preview ? *preview : track.cursor();
        LaneShot shot{
            .index = index,
            .colour = experiment_.lanes[index].colour,
            .name = experiment_.laneName(index, snapshot_.clock),
            .status = lane.status(),
            .ending = lane.running() ? "" : tr("{} at {} s", lane.ending()->how, numberText(lane.endTime())),
            .resumable = !lane.running() && lane.ending()->resumable,
            .rewindTime = lane.simulation()->rewindTime(),
            .now = {lane.step(), lane.time(), lane.row()},
            .runaway = isRunaway(track)};
        const bool isOverlaid =
            !request_.view.split && std::ranges::count(experiment_.lanes, false, &LaneSetup::hidden) > 1;
        shot.frame.size = size;
        const Lane& drawn = shot.status == Status::Diverged ? track.lastSound(experiment_.inputs) : lane;
        drawn.simulation()->draw(
            {lesson_.only(true, experiment_.laneParameters(index)), request_.phase, isOverlaid}, shot.frame);
        if (const auto secret = shot.frame.secretFrom) {
            shot.now = read(track, std::max<Step>(0, stepAtOrAfter(*secret, track.dt()) - 1));
        }
        if (request_.wantsArithmetic && usesIntegrator(experiment_, index)) {
            shot.nextStep = recordStep(track.cursor(), experiment_, index);
        }
        for (const GraphSpec& graph : request_.view.graphs) {
            std::ranges::copy_if(graph.y, std::back_inserter(shot.lacking),
                                 [&](const std::string& key) { return !experiment_.laneHas(index, key); });
        }
        if (request_.wantsEvents || request_.view.shows(Layer::Events)) {
            addEvents(track, shot);
        }
        if (request_.probe && *request_.probe <= snapshot_.recordedTime && !shot.frame.secretFrom) {
            shot.probed = read(track, track.stepFor(*request_.probe));
        }
        if (!lesson_.display.trail.empty() &&
            (request_.view.shows(Layer::Trail) || request_.view.shows(Layer::Dots))) {
            addTrail(track, shot);
        }
        return shot;
    }

    /// Those around the present time.
    void addEvents(const Track& track, LaneShot& shot) const
    {
        constexpr std::ptrdiff_t eachSide = 100;
        const std::deque<RecordedEvent>& events = track.events();
        const auto now = std::ranges::upper_bound(events, snapshot_.clock, {}, &Event::t);
        const auto last = now + std::min(eachSide, events.end() - now);
        const Simulation& model = track.cursor().simulation();
        for (auto event = now - std::min(eachSide, now - events.begin()); event != last; ++event) {
            shot.events.push_back({*event, model->nameOf(event->a), model->nameOf(event->b)});
        }
    }

    Reading read(const Track& track, Step step) const
    {
        step = std::min(step, track.lastStep());
        Reading reading{step, track.rowTime(step), {}};
        if (track.history().resolution(step) > 1) {
            reading.row = track.replayed(step, experiment_.inputs).row();
            return reading;
        }
        for (std::size_t signal = 0; signal < experiment_.signalCount(); ++signal) {
            reading.row.push_back(track.history().value(signal, step));
        }
        return reading;
    }

    void addTrail(const Track& track, LaneShot& shot) const
    {
        // On a line a long trail would only draw over itself.
        const bool onLine = lesson_.display.trail.size() == 1;
        const double age = request_.view.span * (onLine ? 0.07 : 2);
        const Step to = shot.now.step;
        const Step from = std::max<Step>(0, to - std::max<Step>(4, stepAtOrBefore(age, track.dt())));
        shot.trail = pairCurve(track, experiment_.signalIndex(lesson_.display.trail.front()),
                               experiment_.signalIndex(lesson_.display.trail.back()), from, to);
        shot.trailFigure =
            experiment_.signalAt(experiment_.signalIndex(lesson_.display.trail.front())).figure.value_or(0);
        shot.trailHasEveryStep = pairStride(from, to) == 1;
        for (Vec2& point : shot.trail) {
            point.y = onLine ? 0 : point.y;
        }
    }

    Interval extent(Track& track, std::size_t signal, double from) const
    {
        Interval range = track.history().extent(signal, stepAtOrBefore(from, track.dt()),
                                                stepAtOrBefore(request_.window.high, track.dt()) + 1);
        range.include(track.forecast(request_.window.high, experiment_.inputs)[signal]);
        return range;
    }

    bool isRunaway(Track& track) const
    {
        constexpr double furthest = 3;
        for (std::size_t signal = 0; signal < lesson_.signalSpecs.size(); ++signal) {
            const std::string& exact = lesson_.signalSpecs[signal].exact;
            const double usual =
                exact.empty() ? 0 : extent(track, experiment_.signalIndex(exact), 0).magnitude();
            if (usual > 1e-9 && extent(track, signal, request_.window.low).magnitude() > furthest * usual) {
                return true;
            }
        }
        return track.cursor().status() == Status::Diverged;
    }

    /// Lanes that differ only in their method have one exact solution. The lane that has recorded the most
    /// of it, and then the one with the finest step, stands for them all.
    bool standsForExact(std::size_t index) const
    {
        const auto physics = [&](std::size_t lane) {
            Parameters values = experiment_.lanes[lane].overrides;
            std::erase_if(values, [&](const auto& item) { return lesson_.parameter(item.first).numerical; });
            return values;
        };
        const auto rank = [&](std::size_t lane) {
            const Track& track = timeline_.tracks()[lane];
            return std::tuple(-track.endTime().value_or(std::numeric_limits<double>::infinity()), track.dt(),
                              lane);
        };
        return std::ranges::none_of(snapshot_.lanes, [&](const LaneShot& other) {
            return rank(other.index) < rank(index) && physics(other.index) == physics(index);
        });
    }

    void addCurves(std::size_t lane, bool exact)
    {
        Track& track = timeline_.track(snapshot_.lanes[lane].index);
        const std::vector<TimedRow> fine =
            exact ? exactBetweenSteps(track, experiment_.inputs, request_.window, request_.columns)
                  : std::vector<TimedRow>();
        const auto column = [&](const std::string& key) -> std::optional<std::size_t> {
            const std::string& wanted =
                exact ? experiment_.signalAt(experiment_.signalIndex(key)).exact : key;
            return wanted.empty() ? std::nullopt : std::optional(experiment_.signalIndex(wanted));
        };
        for (std::size_t g = 0; g < snapshot_.graphs.size(); ++g) {
            const GraphSpec& graph = request_.view.graphs[g];
            const auto x = graph.againstTime() ? std::nullopt : column(graph.x);
            for (std::size_t order = 0; order < graph.y.size(); ++order) {
                const auto y = column(graph.y[order]);
                if (y && (x || graph.againstTime()) &&
                    std::ranges::count(snapshot_.lanes[lane].lacking, graph.y[order]) == 0) {
                    Curve curve{.lane = lane, .order = order, .exact = exact};
                    trace(curve, track, x, *y, fine);
                    curve.measured =
                        exact || order > 0 ? std::nullopt : measure(track, x, *y, graph.measured);
                    curve.misfit = exact || order > 0 || x || !graph.data ? std::nullopt
                                                                          : misfitOf(track, *y, *graph.data);
                    snapshot_.graphs[g].push_back(std::move(curve));
                }
            }
        }
    }

    static std::optional<Curve::Fit> misfitOf(const Track& track, std::size_t signal,
                                              const Measurements& data)
    {
        Misfit misfit(data);
        for (Step step = 0; misfit.nextTime() && step <= track.lastStep();) {
            misfit.addRow(track.rowTime(step), track.history().value(signal, step));
            step =
                std::max(step + 1, std::min(track.lastStep(),
                                            stepAtOrBefore(misfit.nextTime().value_or(0), track.dt()) - 1));
        }
        return misfit.count() > 0 ? std::optional(Curve::Fit{misfit.count(), misfit.rms()}) : std::nullopt;
    }

    void trace(Curve& curve, Track& track, std::optional<std::size_t> x, std::size_t y,
               const std::vector<TimedRow>& fine) const
    {
        const Interval window = request_.window;
        const Step from = stepAtOrBefore(window.low, track.dt());
        curve.extent = {x ? extent(track, *x, window.low) : window, extent(track, y, window.low)};
        if (!fine.empty()) {
            for (const TimedRow& sample : fine) {
                if (!x || sample.t <= track.cursor().time()) {
                    curve.points.push_back({x ? sample.row[*x] : sample.t, sample.row[y]});
                    curve.extent.y.include(window.contains(sample.t) ? Interval{sample.row[y], sample.row[y]}
                                                                     : Interval{});
                }
            }
        } else if (x) {
            const Step to = std::min(track.cursor().step(), stepAtOrAfter(window.high, track.dt()));
            curve.points = pairCurve(track, *x, y, from, to);
            curve.times = {track.rowTime(from - from % pairStride(from, to)), track.rowTime(to)};
            curve.hasEveryStep = pairStride(from, to) == 1 && track.history().resolution(from) == 1;
        } else {
            curve.points = timeCurve(track, y, window, request_.columns);
            if (const LaneShot& shot = snapshot_.lanes[curve.lane]; shot.frame.secretFrom) {
                std::erase_if(curve.points, [&](Vec2 point) { return point.x > shot.now.time; });
            }
            curve.hasEveryStep =
                window.size() / track.dt() < request_.columns && track.history().resolution(from) == 1;
        }
    }

    Timeline& timeline_;
    Snapshot& snapshot_;
    const Request& request_;
    const Experiment& experiment_;
    const LessonSpec& lesson_;
};

} // namespace

Snapshot takeSnapshot(Timeline& timeline, Request request, Timeline::Deadline deadline)
{
    Snapshot snapshot{.request = std::move(request)};
    timeline.setExperiment(snapshot.request.experiment);
    snapshot.clock = timeline.seek(snapshot.request.clock, deadline);
    if (const auto hit = snapshot.request.pauseAfter ? timeline.stepAfterEvent(*snapshot.request.pauseAfter)
                                                     : std::nullopt;
        hit && *hit <= snapshot.clock) {
        snapshot.clock = timeline.seek(*hit);
        snapshot.metEvent = true;
        snapshot.request.phase = 1;
    }
    snapshot.recordedTime = std::max(snapshot.clock, timeline.recordedTime());
    snapshot.ended = timeline.endTime() == snapshot.clock;
    SnapshotBuilder(timeline, snapshot).build();
    return snapshot;
}

} // namespace timestep
