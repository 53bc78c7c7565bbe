#include "ui/lab/step_sheet.h"

#include "ui/chart/chart.h"
#include "ui/scene/notes.h"
#include "ui/theme/theme.h"
#include "workbench/lab/arithmetic.h"
#include "workbench/text/write_number.h"

#include <QPainter>

namespace timestep {

namespace {

constexpr int arithmeticPixels = 12;

Chart stepChart(const StepRecord& step, const QColor& colour)
{
    Chart chart{qt(tr("x through the step, and the slopes used"))};
    Chart::Series truth{.colour = withAlpha(theme().ghost, 0.6), .width = 5};
    for (const Sample& sample : step.truth) {
        truth.points.push_back({sample.t, sample.x});
    }
    chart.series = {truth, {{{step.before.t, step.before.x}, {step.after.t, step.after.x}}, colour, 0, 0, 4}};
    for (const auto& ends : slopesOf(step, false)) {
        chart.series.push_back({{ends[0], ends[1]}, colour});
    }
    Interval heights;
    for (const Chart::Series& series : chart.series) {
        for (const Vec2 point : series.points) {
            heights.include(point.y);
        }
    }
    const double margin = std::max(0.08 * heights.size(), 1e-9 * heights.magnitude() + 1e-12);
    chart.x = {{step.before.t, step.before.t + step.dt}, false, {{0, "t"}, {0.5, "t + dt/2"}, {1, "t + dt"}}};
    chart.y = {{heights.low - margin, heights.high + margin}};
    for (const double height : {heights.low, heights.high}) {
        chart.y.ticks.push_back({chart.y.fraction(height), numberText(height, 5)});
    }
    return chart;
}

std::vector<Note> notesOn(const LaneShot& lane)
{
    return lane.nextStep ? arithmeticOf(*lane.nextStep)
                         : std::vector<Note>{{tr("No integrator steps it now."), Note::Style::Muted}};
}

/// Returns where it ended.
double paintStep(QPainter& painter, const LaneShot& lane, bool isNamed, QRectF room)
{
    constexpr double chartHeight = 120;
    const QColor colour = theme().lanes[lane.colour];
    if (isNamed) {
        room.setTop(room.top() + paintLegend(painter, {{qt(lane.name), colour, lane.colour}}, room) + 2);
    }
    room.setTop(room.top() + flowNotes(painter, room, notesOn(lane), arithmeticPixels, true));
    if (lane.nextStep && lane.nextStep->solved && std::isfinite(lane.nextStep->after.x)) {
        paintChart(painter, stepChart(*lane.nextStep, colour),
                   QRectF(room.topLeft(), QSizeF(room.width(), chartHeight)));
        room.setTop(room.top() + chartHeight);
    }
    return room.top() + gap;
}

} // namespace

double paintSteps(QPainter& painter, const Snapshot& snapshot, const QRectF& area)
{
    const Coordinate coordinate = snapshot.lesson().lab.value_or(Coordinate());
    const auto say = [&](const std::string& text) {
        return flowNotes(painter, area, {{text, Note::Style::Muted}, {}}, arithmeticPixels, true);
    };
    if (coordinate.x.empty() || !snapshot.request.wantsArithmetic) {
        return say(coordinate.x.empty() ? tr("This lesson has no integrator.")
                                        : tr("Pause to see the arithmetic of the coming step."));
    }
    double top = area.top() + say(tr("The coming step. Here {} is: {}, in SI units.",
                                     coordinate.x == coordinate.v ? "v" : "x",
                                     coordinate.isMean ? tr("the height of one mass")
                                                       : snapshot.experiment().signal(coordinate.x).label));
    double bottom = top;
    const int columns = std::clamp<int>(static_cast<int>(area.width() / 280), 1,
                                        std::max(1, static_cast<int>(snapshot.lanes.size())));
    const double pitch = area.width() / columns;
    for (int place = 0; const LaneShot& lane : snapshot.lanes) {
        top = place % columns == 0 ? bottom : top;
        const QRectF room(area.left() + pitch * (place++ % columns), top, pitch - gap, 1e4);
        bottom = std::max(bottom, paintStep(painter, lane, !snapshot.experiment().hasLoneLane(), room));
    }
    return bottom - area.top();
}

QString stepsAsText(const Snapshot& snapshot)
{
    QStringList lines;
    for (const LaneShot& lane : snapshot.lanes) {
        if (!snapshot.experiment().hasLoneLane()) {
            lines << qt(lane.name);
        }
        for (const Note& note : notesOn(lane)) {
            lines << qt(note.text);
        }
        lines << QString();
    }
    return lines.join(u'\n');
}

} // namespace timestep
