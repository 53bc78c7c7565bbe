#include "app/commands/commands.h"
#include "app/commands/progress.h"
#include "app/files/json.h"
#include "app/files/output.h"
#include "app/files/run_writer.h"
#include "engine/lab/convergence.h"
#include "engine/lab/laboratory.h"
#include "engine/lab/sweep_study.h"
#include "engine/text/write_number.h"

#include <future>

namespace timestep {

// `converge` and `sweep`.

namespace {

/// Runs a study with progress on the terminal, until it ends or Ctrl-C stops it.
template <class Study>
auto awaited(const Study& study)
{
    Progress progress;
    Headway headway;
    auto result = std::async(std::launch::async, [&] { return study(headway); });
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        headway.cancelled = Progress::interrupted();
        if (progress.isDue()) {
            progress.show(headway.done);
        }
    }
    if (headway.cancelled) {
        throw std::runtime_error(tr("stopped; nothing is written"));
    }
    return result.get();
}

int deliver(const Arguments& arguments, const Experiment& experiment, const OrderedJson& lanes,
            const std::string& csv)
{
    Output output(arguments.outputPath());
    output.write(arguments.wantsJson()
                     ? OrderedJson{{"lesson", experiment.lesson->key}, {"lanes", lanes}}.dump() + "\n"
                     : csv);
    output.finish();
    return 0;
}

} // namespace

int printConvergence(const Arguments& arguments)
{
    Document document = arguments.document();
    document.view.study = Study::Convergence;
    document.experiment.inputs = {};
    const std::optional<double> duration = arguments.number("duration", {.unit = "s", .limits = {1e-6, 1e9}});
    arguments.wantsJson(); // so that a slip is refused before the wait
    const std::vector<Convergence> lanes = awaited(
        [&](Headway& headway) { return Laboratory().investigate(document, headway, duration).convergence; });

    OrderedJson json;
    std::string csv = "lane,dt (s),error,evaluations,fitted,order\n";
    for (std::size_t index = 0; index < lanes.size(); ++index) {
        const Convergence& lane = lanes[index];
        const std::string name = document.experiment.laneName(index);
        const OrderedJson none = OrderedJson::array();
        OrderedJson own{{"name", name},        {"dt", none},     {"error", none},
                        {"evaluations", none}, {"fitted", none}, {"exact", lane.isExact}};
        for (const Convergence::Point& point : lane.points) {
            own["dt"].push_back(point.dt);
            own["error"].push_back(point.error);
            own["evaluations"].push_back(std::llround(point.evaluations));
            own["fitted"].push_back(point.isFitted);
            csv += fmt::format("{},{},{},{},{:d},{}\n", csvField(name), point.dt, point.error,
                               point.evaluations, point.isFitted,
                               lane.order     ? fmt::format("{}", *lane.order)
                               : lane.isExact ? "exact"
                                              : "");
        }
        if (lane.order) {
            own["order"] = *lane.order;
        }
        json.push_back(own);
    }
    return deliver(arguments, document.experiment, json, csv);
}

int printSweep(const Arguments& arguments)
{
    const Document document = arguments.document();
    SweepSpec sweep = document.view.sweep;
    if (const auto parameter = arguments.text("vary")) {
        sweep = {*parameter, sweep.output};
    }
    sweep.output = arguments.text("show").value_or(sweep.output);
    sweep.points = static_cast<int>(
        arguments.number("points", {.limits = SweepSpec::pointLimits, .whole = true}).value_or(sweep.points));
    sweep = completed(sweep, document.experiment);
    const Experiment experiment = lanesToSweep(document.experiment, sweep);
    const ParameterSpec& varied = experiment.lesson->parameter(sweep.parameter);
    sweep.range = {arguments.number("from", varied).value_or(sweep.range.low),
                   arguments.number("to", varied).value_or(sweep.range.high)};
    if (sweep.range.empty()) {
        throw Refusal(
            tr("--from, {}, is past --to, {}", exactText(sweep.range.low), exactText(sweep.range.high)));
    }
    const double duration =
        arguments.number("duration", {.unit = "s", .limits = {0, 1e9}}).value_or(document.span());
    arguments.wantsJson();
    const auto curves =
        awaited([&](Headway& headway) { return runSweep(experiment, sweep, duration, headway); });

    OrderedJson json;
    std::string csv = fmt::format("lane,{},{}\n", csvField(titled(varied.key, varied.unit)),
                                  csvField(titled(sweep.output, outputOf(sweep, experiment).unit)));
    for (std::size_t lane = 0; lane < curves.size(); ++lane) {
        OrderedJson own{{"name", experiment.laneName(lane)},
                        {"varied", varied.key},
                        {"shown", sweep.output},
                        {"x", OrderedJson::array()},
                        {"y", OrderedJson::array()}};
        for (const Vec2 point : curves[lane]) {
            own["x"].push_back(point.x);
            own["y"].push_back(point.y);
            csv += fmt::format("{},{},{}\n", csvField(experiment.laneName(lane)), point.x, point.y + 0.0);
        }
        json.push_back(own);
    }
    return deliver(arguments, experiment, json, csv);
}

} // namespace timestep
