#include "app/commands/commands.h"

#include "app/commands/progress.h"
#include "app/files/output.h"
#include "workbench/document/run_writer.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep {
namespace {

/// How many steps each lane is to take.
std::vector<Step> stepCounts(const Arguments& arguments, const Document& document)
{
    const auto duration = arguments.number("duration", {.unit = "s", .limits = {0, 1e15}});
    const auto steps = arguments.number("steps", {.limits = {0, mostSteps}, .whole = true});
    if (duration && steps) {
        throw Refusal(tr("give --duration or --steps, not both"));
    }
    const double seconds = duration.value_or(std::max(document.span(), document.time));
    std::vector<Step> counts;
    for (std::size_t lane = 0; lane < document.experiment.lanes.size(); ++lane) {
        const double count = steps.value_or(std::round(seconds / document.experiment.laneStep(lane)));
        if (count > mostSteps) {
            throw Refusal(tr("--duration: {} s takes {} steps of this dt, and the most is {}",
                             numberText(seconds), numberText(count), numberText(mostSteps)));
        }
        counts.push_back(static_cast<Step>(count));
    }
    return counts;
}

void checkFitsJson(const Experiment& experiment, Step rows)
{
    constexpr Step mostNumbers = 50'000'000;
    const Step mostRows = mostNumbers / static_cast<Step>(experiment.signalCount() + 1);
    if (rows > mostRows) {
        throw Refusal(
            tr("{} rows are too many for JSON, which holds up to {}: use --every, or CSV", rows, mostRows));
    }
}

} // namespace

int runExperiment(const Arguments& arguments)
{
    const Document document = arguments.document();
    const Experiment experiment = document.experiment.recordingAll();
    for (std::size_t lane = 0; experiment.lesson->schedule.check && lane < experiment.lanes.size(); ++lane) {
        experiment.lesson->schedule.check(experiment.laneParameters(lane));
    }
    const std::vector<Step> steps = stepCounts(arguments, document);
    const auto every =
        static_cast<Step>(arguments.number("every", {.limits = {1, mostSteps}, .whole = true}).value_or(1));
    const QString path = arguments.outputPath();
    const bool json = arguments.wantsJson();
    if (json) {
        checkFitsJson(experiment, std::ranges::max(steps) / every);
    }

    Progress progress;
    Output output(path);
    const auto writer = json ? jsonWriter(experiment, output.sink())
                             : csvWriter(experiment, output.sink(), arguments.wantsDecimalComma());
    for (std::size_t index = 0; index < steps.size() && !Progress::interrupted(); ++index) {
        Lane lane(experiment, index);
        writer->beginLane(index);
        complete(writeRowsOf(lane, experiment.inputs, steps[index], every, *writer, [&] {
            if (progress.isDue()) {
                progress.clear();
                writer->flush();
                const double part = static_cast<double>(lane.step()) / static_cast<double>(steps[index]);
                progress.show((static_cast<double>(index) + part) / static_cast<double>(steps.size()));
            }
            return !Progress::interrupted();
        }));
        progress.clear();
        writer->endLane(lane);
        const std::string name = quote(experiment.laneName(index));
        if (const std::string caveat = lane.simulation()->caveat(); !caveat.empty()) {
            report(tr("lane {}: {}", name, caveat));
        }
        if (lane.status() == Status::Diverged) {
            report(tr("lane {} {} at t = {} s", name, lane.ending()->how, numberText(lane.endTime(), 6)));
        } else if (Progress::interrupted()) {
            report(tr("stopped in lane {} at t = {} s; the rows so far are written", name,
                      numberText(lane.time(), 6)));
        }
    }
    writer->finish();
    output.finish();
    return Progress::interrupted() ? 1 : 0;
}

} // namespace timestep
