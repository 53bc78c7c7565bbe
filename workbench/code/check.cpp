#include "workbench/code/check.h"

#include "engine/integrate/probe.h"
#include "workbench/document/json.h"
#include "workbench/lab/arithmetic.h"
#include "workbench/lesson/methods.h"
#include "workbench/run/trial.h"
#include "workbench/text/write_number.h"

namespace timestep {

namespace {

constexpr std::int64_t mostCheckedSteps = 10'000'000;

/// A way in which a program might differ from the lane.
struct Suspicion {
    std::string key;
    std::string cause;
    Parameters changes;
    int shift = 0;            ///< how many steps later than its time each row really is
    bool isInRadians = false; ///< where the lesson has degrees
};

struct Comparison {
    std::size_t matched = 0; ///< rows
    std::optional<Verdict::Difference> difference;
    std::int64_t step = 0; ///< of that
    bool needsFloats = false;
};

/// Notes any difference in one row.
void compareRow(Comparison& found, const Printout& printout, std::size_t row, const Lane& lane,
                const Experiment& run, bool isInRadians)
{
    for (const Printout::Column& column : printout.columns) {
        const std::size_t signal = run.signalIndex(column.key);
        const double expected =
            lane.row()[signal] * (isInRadians && run.signalAt(signal).unit == "°" ? degree : 1);
        const auto [got, rounding] = column.cells[row];
        const double size = std::min(
            column.size, 1e3 * (1 + std::abs(expected))); // one that blows up must not hide the start
        if (std::abs(got - expected) <= std::max(rounding, 1e-9 * size)) {
            continue;
        }
        // A float is rounded at each step, by a ten-millionth of its size.
        const bool couldBeFloat = std::abs(got) < 1e38 &&
                                  std::abs(static_cast<float>(got) - got) <= rounding + 1e-15 * std::abs(got);
        if (couldBeFloat &&
            std::abs(got - expected) <= rounding + 1.2e-7 * (4 + static_cast<double>(lane.step())) * size) {
            found.needsFloats = true;
        } else if (!found.difference) {
            found.difference = {lane.time(), column.key, got, expected};
            found.step = lane.step();
        }
    }
}

/// As far as the first difference, or the end of the table or of the run. Nothing, if its times do not suit.
Task<std::optional<Comparison>> compare(const Printout& printout, const Experiment& experiment,
                                        const Suspicion& suspicion)
{
    const Experiment run = laneAlone(experiment, 0, suspicion.changes);
    Lane lane(run, 0);
    const auto steps = printout.steps(lane.dt());
    if (!steps || steps->back() > mostCheckedSteps) {
        co_return std::nullopt;
    }
    Comparison found;
    for (std::size_t row = 0; row < steps->size() && !found.difference; ++row) {
        const std::int64_t wanted = (*steps)[row] + suspicion.shift;
        while (lane.running() && lane.step() < wanted) {
            lane.advance(run.inputs);
            co_yield {};
        }
        if (lane.step() < wanted || (!lane.running() && lane.time() != timeOf(wanted, lane.dt()))) {
            break;
        }
        if (wanted >= 0) {
            compareRow(found, printout, row, lane, run, suspicion.isInRadians);
        }
        found.matched += found.difference ? 0 : 1;
    }
    co_return found;
}

std::vector<Suspicion> suspicionsOfTheRule(const Experiment& experiment)
{
    const Parameters own = experiment.laneParameters(0);
    const ParameterSpec& spec = experiment.lesson->parameter("integrator");
    std::vector<Suspicion> all;
    for (const Choice& choice : spec.choices) {
        const bool isSwap = choice.key.ends_with("plicit-euler") && choice.key != "implicit-euler" &&
                            own.choice("integrator") != "implicit-euler" &&
                            own.choice("integrator").ends_with("euler");
        if (choice.key != own.choice("integrator") && choice.key != "custom") {
            all.push_back(
                {choice.key,
                 tr("It is what this integrator gives: {}.", choice.label) +
                     (isSwap ? tr(" The lines for the position and the velocity are in the other order.")
                             : ""),
                 {{"integrator", choice.key}}});
        }
    }
    const auto addRule = [&](const char* key, const std::string& cause, const std::string& rule) {
        all.push_back({key, cause, {{"integrator", "custom"}, {"update", rule}}});
    };
    addRule("lines-swapped",
            tr("It moves the position first, and then changes the velocity by the acceleration at the new "
               "position. Swap the two lines."),
            "x = x + v*dt\nv = v + a(x, v, t)*dt");
    for (const char* const form :
         {"v = v + a(x, v, t){0}\nx = x + v{1}", "a1 = a(x, v, t)\nx = x + v{1}\nv = v + a1{0}"}) {
        const auto rule = [&](const char* ofVelocity, const char* ofPosition) {
            return fmt::format(fmt::runtime(form), ofVelocity, ofPosition);
        };
        addRule("missing-dt", tr("The acceleration is added to the velocity without being multiplied by dt."),
                rule("", "*dt"));
        addRule("missing-dt", tr("The velocity is added to the position without being multiplied by dt."),
                rule("*dt", ""));
        addRule("missing-dt", tr("Neither the acceleration nor the velocity is multiplied by dt."),
                rule("", ""));
        addRule("wrong-sign", tr("The acceleration has the wrong sign."), rule("*-dt", "*dt"));
        addRule("wrong-sign", tr("The velocity is taken from the position, and should be added."),
                rule("*dt", "*-dt"));
    }
    if (const std::optional<std::string> rule = ruleText(own); rule && own.choice("integrator") != "custom") {
        addRule("wrong-sign", tr("The acceleration has the wrong sign."), replaced(*rule, "a(", "(-1)*a("));
    }
    return all;
}

std::vector<Suspicion> suspicionsOf(const Printout& printout, const Experiment& experiment)
{
    const Parameters own = experiment.laneParameters(0);
    std::vector<Suspicion> all{
        {}, {"radians", tr("Its angles are in radians, and the lesson's are in degrees."), {}, 0, true}};
    if (own.contains("integrator") && own.contains("update")) {
        std::ranges::copy(suspicionsOfTheRule(experiment), std::back_inserter(all));
    }
    if (own.contains("mass") && !experiment.typedLesson) {
        all.push_back({"missing-mass", tr("The force is not divided by the mass."), {{"mass", 1.0}}});
    }
    if (own.contains("gravity") && !experiment.typedLesson) {
        for (const double g : {9.8, 10.0}) {
            all.push_back({"another-gravity", tr("It takes g to be {}.", numberText(g)), {{"gravity", g}}});
        }
    }
    if (printout.times.size() > 1 && own.contains("dt")) {
        const double dt = (printout.times.back().value - printout.times[0].value) /
                          static_cast<double>(printout.times.size() - 1);
        if (experiment.lesson->parameter("dt").limits.contains(dt)) {
            all.push_back({"another-dt",
                           tr("It is right for a time step of {} s, and the lesson's is {} s.",
                              numberText(dt), numberText(own.number("dt"))),
                           {{"dt", dt}}});
        }
    }

    for (const Suspicion& plain : std::vector(all)) {
        for (const int shift : {1, -1}) {
            const std::string late =
                shift > 0
                    ? tr("Each row is a step ahead of its time: print before stepping, or add dt to t first.")
                    : tr("Each row is a step behind its time: print before adding dt to t.");
            all.push_back({plain.key.empty() ? "row-out-by-one" : plain.key,
                           std::string(trimmed(plain.cause + ' ' + late)), plain.changes, shift,
                           plain.isInRadians});
        }
    }
    all.erase(all.begin());
    return all;
}

/// A right program for another lane is the likeliest of all.
std::string remarkOnLanes(const Experiment& experiment, const std::string& integrator)
{
    for (std::size_t lane = 1; lane < experiment.lanes.size(); ++lane) {
        const Parameters own = experiment.laneParameters(lane);
        if (own.contains("integrator") && own.choice("integrator") == integrator) {
            return ' ' + tr("That is right for lane {}, but only the first lane is checked. If you meant it, "
                            "set the first lane's integrator to {}.",
                            lane + 1, integrator);
        }
    }
    return {};
}

Task<std::vector<Note>> arithmeticBefore(std::int64_t step, const Experiment& experiment)
{
    const Experiment run = laneAlone(experiment, 0);
    Lane lane(run, 0);
    while (lane.running() && lane.step() < step - 1) {
        lane.advance(run.inputs);
        co_yield {};
    }
    const std::optional<StepRecord> record = step > 0 ? recordStep(lane, run, 0) : std::nullopt;
    co_return record ? arithmeticOf(*record) : std::vector<Note>();
}

} // namespace

Task<Verdict> checkPrintout(Printout printout, Experiment experiment)
{
    std::vector<GraphSpec> graphs(1);
    std::ranges::transform(printout.columns, std::back_inserter(graphs[0].y), &Printout::Column::key);
    experiment = experiment.recording(graphs);
    const double dt = experiment.laneStep(0);
    if (!printout.times.empty() && printout.times.back().value > mostCheckedSteps * dt) {
        throw Refusal(tr("its times go on for more than ten million steps"));
    }

    const Suspicion none;
    const std::optional<Comparison> own = co_await compare(printout, experiment, none);
    Verdict verdict{.unknown = printout.unknown};
    if (own) {
        verdict = {own->difference, own->needsFloats && !own->difference, own->matched, {}, {}, {},
                   printout.unknown};
    } else {
        const auto isOnTime = [&](std::size_t at) {
            const Printout::Cell& time = printout.times[at];
            return std::abs(time.value - static_cast<double>(at) * dt) <= time.rounding;
        };
        std::size_t row = std::min<std::size_t>(1, printout.times.size() - 1);
        while (row + 1 < printout.times.size() && isOnTime(row)) {
            ++row;
        }
        verdict.firstDifference = {static_cast<double>(row) * dt, "t", printout.times[row].value,
                                   static_cast<double>(row) * dt};
        verdict.looksLike = "another-dt";
        verdict.cause =
            tr("Its times are not those of the lesson's steps, which are {} s apart.", numberText(dt));
    }
    if (verdict.matches()) {
        if (verdict.rowsCompared == 0) {
            throw Refusal(tr("none of its times is inside the run"));
        }
        co_return verdict;
    }

    // A cause must account for the rows that differed, and a few more.
    std::size_t best = std::min(verdict.rowsCompared + 4, printout.rowCount() - 1);
    for (const Suspicion& suspicion : suspicionsOf(printout, experiment)) {
        const std::optional<Comparison> other = co_await compare(printout, experiment, suspicion);
        if (other && other->matched > verdict.rowsCompared && (!other->difference || other->matched > best)) {
            best = other->matched;
            verdict.looksLike = suspicion.key;
            verdict.cause = suspicion.cause;
            if (!other->difference) {
                break;
            }
        }
    }
    verdict.cause += remarkOnLanes(experiment, verdict.looksLike);
    if (own && own->step == 0 && verdict.looksLike.empty()) {
        verdict.looksLike = "another-start";
        verdict.cause = tr("It starts from other values.");
    }
    if (own) {
        verdict.arithmetic = co_await arithmeticBefore(own->step, experiment);
    }
    co_return verdict;
}

std::string verdictText(const Verdict& verdict)
{
    std::vector<std::string> lines;
    if (const auto& difference = verdict.firstDifference) {
        lines.push_back(tr("It differs first at t = {} s: its {} is {}, and should be {}.",
                           numberText(difference->t, 8), difference->signal,
                           std::isnan(difference->got) ? tr("not a number") : numberText(difference->got, 10),
                           numberText(difference->expected, 10)));
        lines.push_back(verdict.cause.empty()
                            ? tr("That is none of the usual mistakes. Check the force and its numbers.")
                            : verdict.cause);
    } else {
        lines.push_back(tr("It matches, in all {} rows that the run reaches.", verdict.rowsCompared));
    }
    if (verdict.isSinglePrecision) {
        lines.push_back(tr("It is in single precision, and is as near as that allows."));
    }
    if (!verdict.unknown.empty()) {
        lines.push_back(
            tr("These columns name no signal, and were not checked: {}.", joined(verdict.unknown, ", ")));
    }
    if (!verdict.arithmetic.empty()) {
        lines.push_back('\n' + tr("That step should go like this:"));
        std::ranges::transform(verdict.arithmetic, std::back_inserter(lines), &Note::text);
    }
    return joined(lines, "\n") + '\n';
}

std::string verdictJson(const Verdict& verdict)
{
    OrderedJson json{{"matches", verdict.matches()}};
    if (const auto& difference = verdict.firstDifference) {
        json["first_difference"] = {{"t", difference->t},
                                    {"signal", difference->signal},
                                    {"got", difference->got},
                                    {"expected", difference->expected}};
        json["looks_like"] = verdict.looksLike.empty() ? OrderedJson() : OrderedJson(verdict.looksLike);
        json["cause"] = verdict.cause;
    }
    json["single_precision"] = verdict.isSinglePrecision;
    json["rows"] = verdict.rowsCompared;
    json["unchecked"] = verdict.unknown;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace timestep
