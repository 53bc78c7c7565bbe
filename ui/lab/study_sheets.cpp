#include "ui/lab/study_sheets.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"
#include "workbench/lab/sweep_study.h"
#include "workbench/text/round.h"
#include "workbench/text/write_number.h"

namespace timestep {

namespace {

LegendItem laneItem(const Experiment& experiment, std::size_t lane, const std::string& remark = {})
{
    const std::size_t colour = experiment.lanes[lane].colour;
    if (experiment.hasLoneLane() && !remark.empty()) {
        return {qt(remark), theme().lanes[colour], colour};
    }
    return {qt(remark.empty() ? experiment.laneName(lane) : tr("{}: {}", experiment.laneName(lane), remark)),
            theme().lanes[colour], colour};
}

Sheet convergenceSheet(const Findings& findings)
{
    const Experiment& experiment = findings.document.experiment;
    const bool byEvaluations = findings.document.view.byEvaluations;
    const bool isBySelf = std::ranges::any_of(findings.convergence, &Convergence::isBySelf);
    Sheet sheet{{{.title = qt(isBySelf ? tr("Largest change on halving the step, over {} s",
                                            numberText(findings.duration))
                                       : tr("Largest error in position or velocity, over {} s",
                                            numberText(findings.duration))),
                  .xTitle = qt(byEvaluations ? tr("Evaluations of the force") : tr("Time step (s)"))}}};
    for (const std::size_t lane : shownLanes(experiment)) {
        const LegendItem item =
            sheet.legend.emplace_back(laneItem(experiment, lane, verdictOn(findings.convergence[lane])));
        Chart::Series all{
            .colour = withAlpha(item.colour, 0.5), .width = 1, .dotRadius = 3.5, .marker = item.marker};
        Chart::Series fitted{.colour = item.colour, .width = 2.5, .dotRadius = 4.5, .marker = item.marker};
        for (const Convergence::Point& point : findings.convergence[lane].points) {
            all.points.push_back(
                {byEvaluations ? std::max(1.0, point.evaluations) : point.dt, std::max(1e-16, point.error)});
            if (point.isFitted) {
                fitted.points.push_back(all.points.back());
            }
        }
        sheet.charts[0].series.insert(sheet.charts[0].series.end(), {all, fitted});
    }
    sheet.charts[0].fitAxes(true, true);
    return sheet;
}

/// Red where it grows, blue where it dies away, and plain where it is kept.
QColor growthColour(double growth)
{
    const bool grows = growth > 1 + 1e-6;
    const double strength =
        grows ? 0.3 + 0.5 * std::min(1.0, std::log10(growth)) : 0.55 * std::max(0.0, 1 - growth);
    const QColor tint = grows ? theme().error : theme().accent;
    const auto mixed = [&](int under, int over) {
        return under + static_cast<int>((over - under) * strength);
    };
    return {mixed(theme().canvas.red(), tint.red()), mixed(theme().canvas.green(), tint.green()),
            mixed(theme().canvas.blue(), tint.blue())};
}

std::string limitText(const StabilityMap& map)
{
    if (!map.undampedLimit) {
        return tr("never grows");
    }
    return *map.undampedLimit == 0 ? tr("always grows") : tr("stable to {}", numberText(*map.undampedLimit));
}

Sheet stabilitySheet(const Findings& findings)
{
    const Experiment& experiment = findings.document.experiment;
    Sheet sheet{.legend = {{qt(tr("Each step multiplies the swing by")), Qt::transparent}}};
    for (const auto& [growth, text] : {std::pair{0.1, tr("0.1, so it dies")},
                                       {0.5, "0.5"},
                                       {1, "1"},
                                       {1.1, "1.1"},
                                       {3, "3"},
                                       {10, tr("10, so it grows")}}) {
        sheet.legend.push_back({.text = qt(text), .colour = growthColour(growth), .isSwatch = true});
    }
    for (const std::size_t lane : shownLanes(experiment)) {
        const LegendItem item =
            laneItem(experiment, lane, tr("undamped, {}", limitText(*findings.maps[lane])));
        Chart chart{.title = item.text,
                    .xTitle = qt(tr("Frequency × step, ω·dt")),
                    .x = axisOver(StabilityMap::area.x, 4),
                    .y = axisOver(StabilityMap::area.y, 4),
                    .heat = QImage(StabilityMap::columns, StabilityMap::rows, QImage::Format_RGB32),
                    .yTitle = qt(tr("Damping ratio ζ"))};
        for (int cell = 0; const float growth : findings.maps[lane]->growth) {
            chart.heat.setPixel(cell % StabilityMap::columns,
                                StabilityMap::rows - 1 - cell / StabilityMap::columns,
                                growthColour(growth).rgb());
            ++cell;
        }
        if (const auto& setting = findings.settings[lane]) {
            const Vec2 at{StabilityMap::area.x.clamp(setting->place.x),
                          StabilityMap::area.y.clamp(setting->place.y)};
            chart.series = {{{at}, theme().ink, 0, 0, 7.5},
                            {{at}, theme().canvas, 0, 0, 6},
                            {{at}, item.colour, 0, 0, 4.5, item.marker}};
            chart.remarks = {{at + Vec2{0, at.y < 0.6 ? 0.15 : -0.15},
                              qt(tr("× {} a step", numberText(setting->growth, 6))), theme().ink}};
        }
        sheet.charts.push_back(std::move(chart));
    }
    sheet.columns = std::max(1, static_cast<int>(sheet.charts.size() > 4 ? 3 : sheet.charts.size()));
    return sheet;
}

Sheet sweepSheet(const Findings& findings)
{
    const Experiment& experiment = findings.document.experiment;
    const ParameterSpec& varied = experiment.lesson->parameter(findings.sweep.parameter);
    const ResultSpec shown = outputOf(findings.sweep, experiment);
    const std::string title = titled(shown.label, shown.unit);
    Sheet sheet{{{qt(isResult(findings.sweep, *experiment.lesson)
                         ? title
                         : tr("{} after {} s", title, numberText(findings.duration))),
                  qt(titled(varied.label, varied.unit))}}};
    for (const std::size_t lane : shownLanes(experiment)) {
        const SweptLane& swept = findings.swept[lane];
        const std::vector<Vec2>& points = swept.points;
        std::vector<std::string> remarks;
        if (const std::optional<double> peak = peakOf(points)) {
            remarks.push_back(tr("most near {}", withUnit(numberText(*peak, 3), varied.unit)));
        }
        if (!swept.missing.empty()) {
            remarks.push_back(points.empty() ? tr("no run has one")
                                             : tr("none at {}", missingText(swept, varied)));
        }
        if (!swept.caveat.empty()) {
            remarks.push_back(tr("the solver cut corners in some runs"));
        }
        const std::string remark = joined(remarks, "; ");
        const LegendItem item = sheet.legend.emplace_back(laneItem(experiment, lane, remark));
        if (experiment.lanes.size() == 1) {
            sheet.legend.back().text = qt(remark);
        }
        sheet.charts[0].series.push_back(
            {points, item.colour, 1.5, 0, points.size() <= 100 ? 3.0 : 0, item.marker});
    }
    sheet.charts[0].fitAxes(findings.sweep.range.isWide(), false);
    return sheet;
}

std::vector<QStringList> scoreTable(const Findings& findings)
{
    const auto cell = [](const std::optional<double>& value, double factor = 1, const char* unit = "") {
        return value ? qt(numberText(std::abs(*value) < 1e-13 ? 0 : *value * factor, 3) + unit)
                     : QStringLiteral("–");
    };
    std::vector<QStringList> rows{{"", qt(tr("Error now")), qt(tr("At worst")), qt(tr("Energy drift")),
                                   qt(tr("Lead at last turn")), qt(tr("Evaluations"))}};
    for (const std::size_t lane : shownLanes(findings.document.experiment)) {
        const Score& score = findings.scores[lane];
        rows.push_back({qt(findings.document.experiment.laneName(lane)),
                        score.blewUp ? qt(tr("blew up")) : cell(score.error), cell(score.worstError),
                        cell(score.energyDrift, 100, "%"), cell(score.phaseLead, 1, "°"),
                        qt(fixedText(score.evaluations, 0))});
    }
    return rows;
}

void paintScoreboard(QPainter& painter, const Findings& findings, const QRectF& area)
{
    const std::vector<QStringList> rows = scoreTable(findings);
    const std::vector<std::size_t> lanes = shownLanes(findings.document.experiment);
    const double pitch = std::min(32.0, area.height() / static_cast<double>(rows.size()));
    const double column = std::min(130.0, area.width() * 0.145);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const QRectF line(area.left(), area.top() + pitch * static_cast<double>(row), area.width(), pitch);
        painter.fillRect(QRectF(line.bottomLeft(), QSizeF(line.width(), 1)), theme().grid);
        painter.setFont(typeface(row == 0 ? Type::Heading : Type::Body, rows[row][0]));
        painter.setPen(row == 0 ? theme().muted : theme().ink);
        const QRectF name = line.adjusted(3 * gap, 0, -5 * column, 0);
        painter.drawText(name, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(rows[row][0].simplified(), Qt::ElideMiddle,
                                                          static_cast<int>(name.width())));
        for (int i = 1; i < rows[row].size(); ++i) {
            drawFigures(painter, {name.right() + column * i - gap, line.center().y()}, rows[row][i]);
        }
        if (row > 0) {
            const LegendItem item = laneItem(findings.document.experiment, lanes[row - 1]);
            drawMarker(painter, *item.marker, {line.left() + gap, line.center().y()}, 4.5, item.colour);
        }
    }
}

Sheet sheetOf(const Findings& findings)
{
    const Study study = findings.document.view.study;
    return study == Study::Convergence ? convergenceSheet(findings)
           : study == Study::Stability ? stabilitySheet(findings)
                                       : sweepSheet(findings);
}

} // namespace

std::vector<std::size_t> shownLanes(const Experiment& experiment)
{
    std::vector<std::size_t> lanes;
    for (std::size_t lane = 0; lane < experiment.lanes.size(); ++lane) {
        if (!experiment.lanes[lane].hidden) {
            lanes.push_back(lane);
        }
    }
    return lanes;
}

std::vector<QRectF> paintFindings(QPainter& painter, const Findings& findings, const QRectF& area)
{
    if (findings.document.view.study == Study::Scoreboard) {
        paintScoreboard(painter, findings, area);
        return {};
    }
    const Sheet sheet = sheetOf(findings);
    std::vector<QRectF> plots = paintSheet(painter, sheet, area);
    std::ranges::transform(sheet.charts, plots, plots.begin(), plotAreaOf);
    return plots;
}

QString summaryOf(const Findings& findings)
{
    QStringList parts;
    if (findings.document.view.study == Study::Scoreboard) {
        for (const QStringList& row : scoreTable(findings)) {
            parts << row.join(", ");
        }
        return parts.join(". ");
    }
    const Sheet sheet = sheetOf(findings);
    for (const Chart& chart : sheet.charts) {
        parts << chart.title + ", " + chart.xTitle;
    }
    for (const LegendItem& item : sheet.legend) {
        parts << item.text;
    }
    return parts.join(". ");
}

} // namespace timestep
