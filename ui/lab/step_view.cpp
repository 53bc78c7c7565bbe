#include "ui/lab/step_view.h"

#include "ui/chart/chart.h"
#include "ui/scene/notes.h"
#include "ui/theme/theme.h"
#include "workbench/lab/arithmetic.h"
#include "workbench/text/write_number.h"

namespace timestep {

namespace {

Chart stepChart(const StepRecord& step, const QColor& colour)
{
    Chart chart{StepView::tr("x through the step, and the slopes used")};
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

} // namespace

StepView::StepView(Session& session) : session_(session)
{
    setAccessibleName(tr("This step"));
    connect(&session.player(), &Player::shown, this, &StepView::refresh);
}

void StepView::showEvent(QShowEvent* /*event*/)
{
    session_.player().setWantsArithmetic(true);
}

void StepView::hideEvent(QHideEvent* /*event*/)
{
    session_.player().setWantsArithmetic(false);
}

void StepView::refresh(const std::shared_ptr<const Snapshot>& latest)
{
    if (!isVisible() || (!latest->request.wantsArithmetic && !snapshot_)) {
        return;
    }
    snapshot_ = latest->request.wantsArithmetic ? latest : nullptr;
    QStringList spoken;
    for (const LaneShot& lane : latest->lanes) {
        for (const Note& note : lane.nextStep ? arithmeticOf(*lane.nextStep) : std::vector<Note>()) {
            spoken << qt(note.text);
        }
    }
    setAccessibleDescription(spoken.join(u'\n'));
    update();
}

void StepView::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int pixels = 12;
    constexpr double chartHeight = 120;
    QPainter painter(this);
    QRectF room = rect().adjusted(2 * gap, gap, -gap, 0);
    const auto write = [&](const std::vector<Note>& notes) {
        room.setTop(room.top() + flowNotes(painter, room, notes, pixels, true));
    };
    const Coordinate coordinate = session_.lesson().lab.value_or(Coordinate());
    if (coordinate.x.empty() || !snapshot_) {
        write({{(coordinate.x.empty() ? tr("This lesson has no integrator.")
                                      : tr("Pause to see the arithmetic of the coming step."))
                    .toStdString(),
                Note::Style::Muted}});
        return;
    }
    if (&snapshot_->lesson() == &session_.lesson()) {
        const QString what = coordinate.isMean ? tr("the height of one mass")
                                               : qt(snapshot_->experiment().signal(coordinate.x).label);
        write(
            {{tr("The coming step. Here x is: %1, in SI units.").arg(what).toStdString(), Note::Style::Muted},
             {}});
    }
    for (const LaneShot& lane : snapshot_->lanes) {
        room.setTop(room.top() +
                    paintLegend(painter, {{qt(lane.name), theme().lanes[lane.colour], lane.colour}}, room) +
                    2);
        if (!lane.nextStep) {
            write({{tr("No integrator steps it now.").toStdString(), Note::Style::Muted}, {}});
            continue;
        }
        write(arithmeticOf(*lane.nextStep));
        if (lane.nextStep->solved && std::isfinite(lane.nextStep->after.x)) {
            paintChart(painter, stepChart(*lane.nextStep, theme().lanes[lane.colour]),
                       QRectF(room.topLeft(), QSizeF(room.width() - gap, chartHeight)));
            room.setTop(room.top() + chartHeight);
        }
        room.setTop(room.top() + gap);
    }
    setMinimumHeight(static_cast<int>(room.top()));
}

} // namespace timestep
