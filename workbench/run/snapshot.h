#pragma once

// What passes between the window and the physics thread: a request one way, and a snapshot back.

#include "engine/integrate/probe.h"
#include "workbench/run/measure.h"
#include "workbench/run/timeline.h"

namespace timestep {

struct Request {
    std::shared_ptr<const Experiment> experiment;
    View view;
    double clock = 0;
    Interval window;                  ///< the times that the graphs show
    int columns = 800;                ///< pixels across a graph
    std::optional<double> probe;      ///< the time under the pointer
    int phase = 0;                    ///< of the step, if it is being walked through
    std::optional<double> pauseAfter; ///< stop short at the first event after this time
    bool wantsArithmetic = false;
    bool wantsEvents = false; ///< even if they are not shown
};

/// The signals of one lane at one step.
struct Reading {
    Step step = 0;
    double time = 0;
    Row row;
};

struct NamedEvent : RecordedEvent {
    std::string nameA;
    std::string nameB;
};

struct LaneShot {
    std::size_t index = 0; ///< among the experiment's lanes
    std::size_t colour = 0;
    std::string name;
    Status status = Status::Running;
    std::string ending; ///< "blew up at 2.5 s", once it has stopped running
    bool resumable = false;
    std::optional<double> rewindTime;
    Reading now;
    std::optional<Reading> probed;
    Frame frame;
    std::vector<NamedEvent> events;
    std::optional<StepRecord> nextStep;
    std::vector<std::string> lacking; ///< graphed signals that mean nothing in this lane
    std::vector<Vec2> trail;          ///< oldest first
    bool trailHasEveryStep = false;
    std::size_t trailFigure = 0; ///< the body that leaves it
    bool runaway = false;        ///< it has left its exact solution far behind, so axes need not follow it
};

struct Curve {
    std::size_t lane = 0;  ///< among the snapshot's lanes
    std::size_t order = 0; ///< among the graph's signals
    bool exact = false;
    std::vector<Vec2> points;
    bool hasEveryStep = false;
    Interval times; ///< of the first and last points
    std::optional<Measure> measured;
    struct Fit {
        std::size_t count;
        double rms;
    };
    std::optional<Fit> misfit; ///< against the graph's data, as far as the run has got
    Bounds extent;             ///< over the whole window, the part still to come included where that is known

    /// For a curve of one signal against another.
    double timeOfPoint(std::size_t i) const
    {
        return times.low + times.size() * static_cast<double>(i) /
                               static_cast<double>(std::max<std::size_t>(2, points.size()) - 1);
    }
};

struct Snapshot {
    Request request;
    double clock = 0; ///< short of the request's if time ran out, or if every lane ended
    double recordedTime = 0;
    bool ended = false;
    bool metEvent = false;                  ///< and stopped there, as was asked
    std::vector<LaneShot> lanes;            ///< those not hidden
    std::vector<std::vector<Curve>> graphs; ///< the curves of each of the view's graphs

    bool isComplete() const { return ended || metEvent || clock == request.clock; }
    const LessonSpec& lesson() const { return *request.experiment->lesson; }
    const Experiment& experiment() const { return *request.experiment; }
    int phaseCount() const
    {
        int most = 0;
        for (const LaneShot& lane : lanes) {
            most = std::max(most, lane.frame.phaseCount);
        }
        return most;
    }
};

Snapshot takeSnapshot(Timeline& timeline, Request request,
                      Timeline::Deadline deadline = Timeline::Deadline::max());

} // namespace timestep
