// Your own model: each text makes a lesson of its own, with its sliders, signals and graphs.

#include "lessons/common/parameters.h"
#include "lessons/model/presets.h"
#include "lessons/model/typed_run.h"
#include "workbench/text/round.h"

#include <mutex>

namespace timestep::model {

namespace {

std::shared_ptr<const LessonSpec> lessonFor(const std::string& text);

/// A span of milliseconds or of years is played in about ten seconds, and stepped to suit.
double speedFor(const Equations& equations)
{
    const double span = equations.span.value_or(10);
    return span >= 1 && span <= 100 ? 1 : roundUp(span / 12);
}

Interval usualSlider(const Equations::Number& number, bool isStart)
{
    if (number.scale != 1) {
        return {-180, 180};
    }
    const double reach = number.value == 0 ? 5 : roundUp(2 * std::abs(number.value));
    return {isStart || number.value <= 0 ? -reach : 0, reach};
}

std::vector<ParameterSpec> parametersOf(const Equations& equations)
{
    ParameterSpec text{.key = "equations",
                       .label = tr("Equations"),
                       .initial = firstText(),
                       .help = tr("One statement on each line. The guide gives the language."),
                       .restarts = true};
    text.checkText = [](const std::string& typed) { readEquations(typed); };
    text.hasLines = true;
    std::vector<ParameterSpec> specs{text};

    std::vector<Term> starts;
    for (const Equations::Variable& variable : equations.variables) {
        starts.insert(starts.end(), {variable.startX, variable.startV});
    }
    const std::vector<bool> isStart = equations.formulas.neededBy(starts);
    for (const Equations::Number& number : equations.numbers) {
        const std::string usualHelp =
            isStart[number.term] ? tr("It sets how the run starts.") : tr("A number in the equations.");
        ParameterSpec& spec = specs.emplace_back(
            numberParameter(number.name, number.name, number.unit, number.value,
                            number.slider.empty() ? usualSlider(number, isStart[number.term]) : number.slider,
                            {-1e101, 1e101}, number.remark.empty() ? usualHelp : number.remark));
        spec.restarts = isStart[number.term];
        spec.folded = !number.isStated;
    }

    ParameterSpec dt = timeStepParameter(equations.dt.value_or(speedFor(equations) / 60));
    for (Interval* range : {&dt.slider, &dt.limits}) {
        range->include(std::get<double>(dt.initial));
    }
    dt.limits.include(1e9);
    const ParameterSpec integrator = integratorParameter("adaptive");
    specs.insert(specs.end(), {dt, integrator, updateParameter(integrator)});
    return specs;
}

/// Which body a term moves, if there are several to tell apart.
std::optional<std::size_t> figureMovedBy(const Equations& equations, Term term)
{
    const std::vector<bool> moved = equations.formulas.dependingOn({term});
    std::optional<std::size_t> found;
    std::size_t bodies = 0;
    for (const Equations::Mark& mark : equations.marks) {
        found = !found && isBody(mark) && (moved[mark.terms[0]] || moved[mark.terms[1]]) ? bodies % 3 : found;
        bodies += isBody(mark) ? 1 : 0;
    }
    return bodies > 1 ? found : std::nullopt;
}

std::vector<Column> columnsOf(const Equations& equations)
{
    std::vector<Column> columns;
    for (const Equations::Variable& variable : equations.variables) {
        const Term term = variable.isSecondOrder ? variable.x : variable.v;
        const auto figure = figureMovedBy(equations, term);
        columns.push_back(
            {{.key = variable.name, .label = variable.name, .unit = variable.unit, .figure = figure}, term});
        if (const std::string name = variable.name + '\''; variable.isSecondOrder) {
            columns.push_back({{.key = name,
                                .label = name,
                                .unit = variable.unit.empty() ? "" : variable.unit + "/s",
                                .figure = figure},
                               variable.v});
        }
    }
    const std::size_t ofState = columns.size();
    for (const Equations::Quantity& quantity : equations.quantities) {
        columns.push_back({{quantity.name, quantity.name, quantity.unit}, quantity.term});
    }
    for (std::size_t i = 0, own = columns.size(); i < own; ++i) {
        const SignalSpec signal = columns[i].signal;
        const std::string key = signal.key + "_exact";
        const bool isTaken =
            std::ranges::any_of(columns, [&](const Column& column) { return column.signal.key == key; });
        if ((i < ofState || signal.key == "energy") && !isTaken) {
            columns[i].signal.exact = key;
            columns.push_back({{key, tr("Exact {}", signal.label), signal.unit}, columns[i].term, true});
        }
    }
    return columns;
}

/// The positions, the velocities and the energy; or for a first-order system, each variable.
std::vector<GraphSpec> graphsOf(const Equations& equations)
{
    std::vector<GraphSpec> graphs;
    for (const Equations::Graph& graph : equations.graphs) {
        graphs.push_back({graph.y, graph.x});
    }
    if (!graphs.empty()) {
        return graphs;
    }
    GraphSpec positions;
    GraphSpec velocities;
    for (const Equations::Variable& variable : equations.variables) {
        if (variable.isSecondOrder && positions.y.size() < GraphSpec::mostSignals) {
            positions.y.push_back(variable.name);
            velocities.y.push_back(variable.name + '\'');
        }
    }
    graphs = positions.y.empty() ? graphs : std::vector{positions, velocities};
    const bool hasEnergy = std::ranges::count(equations.quantities, "energy", &Equations::Quantity::name) > 0;
    for (const Equations::Variable& variable : equations.variables) {
        if (!variable.isSecondOrder && graphs.size() < (hasEnergy ? 2U : 3U)) {
            graphs.push_back({{variable.name}});
        }
    }
    if (hasEnergy) {
        graphs.push_back({{"energy"}});
    }
    return graphs;
}

/// The studies follow the first variable of second order, or else the first of all.
Coordinate coordinateOf(const Equations& equations)
{
    const std::vector<Equations::Variable>& variables = equations.variables;
    auto followed = std::ranges::find(variables, true, &Equations::Variable::isSecondOrder);
    followed = followed == variables.end() ? variables.begin() : followed;
    Coordinate coordinate{followed->name, followed->name + (followed->isSecondOrder ? "'" : "")};
    for (const Equations::Variable& variable : variables) {
        coordinate.others.insert(coordinate.others.end(),
                                 {variable.name, variable.name + (variable.isSecondOrder ? "'" : "")});
    }
    coordinate.component = [index = followed - variables.begin()](const Parameters&, std::ptrdiff_t) {
        return index;
    };
    return coordinate;
}

LessonSpec lessonOf(const std::string& text)
{
    Equations read = readEquations(text);
    const std::vector<Term> shown = completeMarks(read);
    const auto dynamics = std::make_shared<const Dynamics>(std::move(read), shown);
    const Equations& equations = dynamics->equations;
    const auto blueprint = std::make_shared<const Blueprint>(
        Blueprint{dynamics, columnsOf(equations), equations.span.value_or(10)});
    const Coordinate coordinate = coordinateOf(equations);

    LessonSpec lesson{
        .key = "model",
        .title = equations.title.empty() ? tr("Your own model") : equations.title,
        .group = tr("Integrators"),
        .summary = equations.guide.empty()
                       ? tr("Type any equations, and get a whole lesson. F1 gives the language.")
                       : tr("It has a guide: press F1."),
        .parameters = parametersOf(equations),
        .presets = presets(),
        .view = {.graphs = graphsOf(equations),
                 .layers = {Layer::Exact, Layer::Source},
                 .split = false,
                 .span = blueprint->span,
                 .speed = speedFor(equations)},
        .create = [blueprint](const Parameters& p) { return TypedRun(blueprint, p); },
        .display = {.layers = {Layer::Velocity, Layer::Energy, Layer::Dots, Layer::Source}, .wideShare = 0.6},
        .lab = coordinate,
        .law =
            [dynamics](const Parameters& p) {
                WrittenLaw law{{dynamics, &dynamics->equations}, numbersOf(dynamics->equations, p)};
                for (const Equations::Variable& variable : dynamics->equations.variables) {
                    law.positions.push_back({variable.isSecondOrder ? variable.name : ""});
                    law.velocities.push_back({variable.isSecondOrder ? variable.name + '\'' : variable.name});
                }
                return law;
            },
        .source = Source{"equations", lessonFor, equations.guide},
    };
    std::ranges::transform(blueprint->columns, std::back_inserter(lesson.signalSpecs), &Column::signal);
    lesson.display.phasePlot =
        coordinate.x == coordinate.v ? GraphSpec() : GraphSpec{{coordinate.v}, coordinate.x};
    if (std::ranges::count(equations.quantities, "energy", &Equations::Quantity::name) > 0) {
        lesson.view.layers.insert(Layer::Energy);
    }
    return lesson;
}

std::shared_ptr<const LessonSpec> lessonFor(const std::string& text)
{
    static std::mutex guard;
    static std::map<std::string, std::weak_ptr<const LessonSpec>> inUse;
    static std::deque<std::shared_ptr<const LessonSpec>> recent; // the presets are asked for at every edit
    const std::scoped_lock lock(guard);
    std::erase_if(inUse, [](const auto& item) { return item.second.expired(); });
    if (const auto known = inUse.find(text); known != inUse.end()) {
        if (std::shared_ptr<const LessonSpec> lesson = known->second.lock()) {
            return lesson;
        }
    }
    if (recent.size() > 30) {
        recent.pop_front();
    }
    recent.push_back(std::make_shared<const LessonSpec>(lessonOf(text)));
    inUse[text] = recent.back();
    return recent.back();
}

} // namespace

LessonSpec lesson()
{
    return *lessonFor(firstText());
}

} // namespace timestep::model
