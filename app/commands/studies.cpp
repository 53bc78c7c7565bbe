#include "app/commands/commands.h"
#include "app/commands/measured.h"
#include "app/commands/progress.h"
#include "app/files/output.h"
#include "workbench/document/edits.h"
#include "workbench/document/json.h"
#include "workbench/document/run_writer.h"
#include "workbench/lab/convergence.h"
#include "workbench/lab/laboratory.h"
#include "workbench/lab/sweep_study.h"
#include "workbench/text/read_number.h"
#include "workbench/text/write_number.h"

#include <future>

namespace timestep {

// `converge`, `sweep` and `fit`.

namespace {

/// Runs a study with progress on the terminal, until it ends or Ctrl-C stops it.
template <class Study>
auto awaited(const Study& study)
{
    Progress progress;
    Headway headway;
    auto result =
        std::async(std::launch::async, [&] { return completeUnlessCancelled(study(headway), headway); });
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        headway.cancelled = Progress::interrupted();
        if (progress.isDue()) {
            progress.show(headway.done);
        }
    }
    if (headway.cancelled) {
        throw std::runtime_error(tr("stopped; nothing is written"));
    }
    return *result.get();
}

/// A study's table.
struct Csv {
    explicit Csv(const Arguments& arguments) : decimalComma(arguments.wantsDecimalComma()) {}

    /// `figures` have decimal points, and each has a comma before it.
    void addLine(std::vector<std::string> texts, const std::string& figures = {})
    {
        std::ranges::transform(texts, texts.begin(), csvField);
        text += joined(texts, decimalComma ? ";" : ",");
        text += decimalComma ? replaced(replaced(figures, ",", ";"), ".", ",") : figures;
        text += '\n';
    }

    bool decimalComma;
    std::string text;
};

int deliver(const Arguments& arguments, const Experiment& experiment, const OrderedJson& lanes,
            const Csv& csv)
{
    Output output(arguments.outputPath());
    output.write(arguments.wantsJson()
                     ? OrderedJson{{"lesson", experiment.lesson->key}, {"lanes", lanes}}.dump() + "\n"
                     : csv.text);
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
    Csv csv(arguments);
    Laboratory laboratory;
    const std::vector<Convergence> lanes = awaited([&](Headway& headway) {
                                               return laboratory.investigate(document, headway, duration);
                                           }).convergence;

    OrderedJson json;
    csv.addLine({"lane", "dt (s)", "error", "evaluations", "fitted", "order"});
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
            csv.addLine({name}, fmt::format(",{},{},{},{:d},{}", point.dt, point.error, point.evaluations,
                                            point.isFitted,
                                            lane.order     ? fmt::format("{}", *lane.order)
                                            : lane.isExact ? "exact"
                                                           : ""));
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
    Csv csv(arguments);
    const auto curves =
        awaited([&](Headway& headway) { return runSweep(experiment, sweep, duration, headway); });

    OrderedJson json;
    csv.addLine(
        {"lane", titled(varied.key, varied.unit), titled(sweep.output, outputOf(sweep, experiment).unit)});
    for (std::size_t lane = 0; lane < curves.size(); ++lane) {
        OrderedJson own{{"name", experiment.laneName(lane)},
                        {"varied", varied.key},
                        {"shown", sweep.output},
                        {"x", OrderedJson::array()},
                        {"y", OrderedJson::array()},
                        {"missing", curves[lane].missing}};
        const std::string name = quote(experiment.laneName(lane));
        if (!curves[lane].missing.empty()) {
            report(tr("lane {} has no {} where {} is {}", name, sweep.output, varied.key,
                      missingText(curves[lane], varied)));
        }
        if (!curves[lane].caveat.empty()) {
            report(tr("lane {}: {}", name, curves[lane].caveat));
        }
        for (const Vec2 point : curves[lane].points) {
            own["x"].push_back(point.x);
            own["y"].push_back(point.y);
            csv.addLine({experiment.laneName(lane)}, fmt::format(",{},{}", point.x, point.y + 0.0));
        }
        json.push_back(own);
    }
    return deliver(arguments, experiment, json, csv);
}

int printFit(const Arguments& arguments)
{
    Document document = arguments.document({timeShiftKey, offsetKey, "data_time_shift", "data_offset"});
    const bool isJson = arguments.choice("format", {"text", "json"}) == "json";
    const auto keys = arguments.text("vary");
    if (!keys) {
        throw Refusal(tr("fit needs --vary, with any of {}", joined(fittableKeys(document), ", ")));
    }
    if (arguments.text("data")) {
        graphSignals(arguments, document);
        for (GraphSpec& graph : document.view.graphs) {
            graph.data = {};
        }
        addMeasured(arguments, document, arguments.all("signal").empty() ? 1 : document.view.graphs.size());
    } else if (std::ranges::none_of(document.view.graphs,
                                    [](const GraphSpec& graph) { return static_cast<bool>(graph.data); })) {
        throw Refusal(tr("fit needs --data, or a file that was saved with measurements"));
    }
    for (std::size_t graph = 0; graph < document.view.graphs.size(); ++graph) {
        if (const Shared<Measurements> data = document.view.graphs[graph].data) {
            const auto given = [&](const char* key, double usual) {
                const auto text = arguments.valueSet(shiftKey(*document.experiment.lesson, key));
                return text ? naming(key, [&] { return readNumber(*text); }) : usual;
            };
            shiftData(document, graph, {given(timeShiftKey, data->shift.x), given(offsetKey, data->shift.y)});
        }
    }

    const FitResult result =
        awaited([&](Headway& headway) { return fit(document, split(*keys, ','), headway); });
    OrderedJson json{{"values", OrderedJson::object()},
                     {"rms", result.rms},
                     {"points", result.points},
                     {"warnings", result.warnings}};
    std::string text;
    for (const FitResult::Estimate& estimate : result.estimates) {
        json["values"][estimate.key] = {
            {"value", estimate.value},
            {"error", estimate.error ? OrderedJson(*estimate.error) : OrderedJson()}};
        text += fmt::format("{} = {}\n", estimate.key, estimate.text());
    }
    std::ranges::for_each(result.warnings, report);
    Output().write(isJson ? json.dump(2) + "\n"
                          : text + fmt::format("{} points, RMS difference {}\n", result.points,
                                               withUnit(numberText(result.rms, 6), result.unit)));
    return 0;
}

} // namespace timestep
