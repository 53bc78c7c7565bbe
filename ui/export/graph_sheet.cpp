#include "ui/export/graph_sheet.h"

#include "ui/chart/sheet_view.h"
#include "ui/graph/graph_words.h"
#include "ui/graph/plot.h"
#include "ui/theme/theme.h"
#include "workbench/text/round.h"

namespace timestep {

namespace {

void addGraph(Sheet& sheet, const Snapshot& snapshot, std::size_t index, double height)
{
    const auto explain = [&](const LegendItem& item) {
        if (std::ranges::count(sheet.legend, item.text, &LegendItem::text) == 0) {
            sheet.legend.push_back(item);
        }
    };
    const QColor ghost = withAlpha(theme().ghost, 0.5);
    const GraphSpec& spec = snapshot.request.view.graphs[index];
    const Plot plot = makePlot(snapshot, index, {0, 0, 800, height}, {});
    Chart chart{qt(titleOf(spec, snapshot.experiment())), spec.againstTime() ? qt(tr("Time")) : QString(),
                plot.x, plot.y};
    if (const Interval window = snapshot.request.window;
        spec.againstTime() && !spec.data && spec.sketch.empty() && snapshot.recordedTime > window.low &&
        snapshot.recordedTime < window.middle()) {
        chart.x = axisOver(
            {window.low, window.low + roundUp(snapshot.recordedTime - window.low, {1, 1.5, 2, 3, 5})}, 12,
            "s");
    }
    for (const std::vector<Vec2>& stroke : spec.sketch) {
        chart.series.push_back({stroke, theme().glow, 4});
        explain({qt(tr("Prediction")), theme().glow});
    }
    for (const Curve& curve : spec.concealed ? std::vector<Curve>() : snapshot.graphs[index]) {
        if (curve.exact) {
            chart.series.insert(chart.series.begin(), {curve.points, ghost, 5});
            explain({qt(tr("Exact solution")), ghost});
            continue;
        }
        const CurveStyle style = styleOf(snapshot, index, curve.lane, curve.order);
        chart.series.push_back({curve.points, style.colour, 2, style.dash});
        if (spec.y.size() > 1) {
            explain({qt(snapshot.experiment().signal(spec.y[curve.order]).label),
                     snapshot.experiment().hasLoneLane() ? style.colour : theme().muted, std::nullopt,
                     style.dash});
        }
    }
    if (spec.data) {
        addMeasurements(chart, *spec.data);
        explain({qt(tr("{}: {}", spec.data->name, misfitText(snapshot, index))), theme().ink, 1});
    }
    sheet.charts.push_back(std::move(chart));
}

} // namespace

std::vector<LegendItem> laneLegend(const Snapshot& snapshot)
{
    std::vector<LegendItem> items;
    if (snapshot.experiment().hasLoneLane()) {
        return items; // "Lane 1" would say nothing
    }
    for (const LaneShot& lane : snapshot.lanes) {
        items.push_back(
            {qt(lane.status == Status::Diverged ? tr("{} ({})", lane.name, lane.ending) : lane.name),
             theme().lanes[lane.colour], lane.colour});
    }
    return items;
}

Sheet graphSheet(const Snapshot& snapshot, std::optional<std::size_t> only)
{
    Sheet sheet{.legend = laneLegend(snapshot)};
    for (std::size_t index = only.value_or(0); index < (only ? *only + 1 : snapshot.graphs.size()); ++index) {
        addGraph(sheet, snapshot, index, only ? 300 : 150);
    }
    return sheet;
}

} // namespace timestep
