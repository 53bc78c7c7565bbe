// Gives the statements of a typed model their meaning. They may come in any order.

#include "engine/math/vec2.h"
#include "workbench/equations/equations.h"
#include "workbench/equations/statement.h"
#include "workbench/formula/program.h"
#include "workbench/formula/read_formula.h"
#include "workbench/text/text.h"

#include <algorithm>
#include <numbers>
#include <set>

namespace timestep {

namespace {

struct MarkForm {
    Equations::Mark::Kind kind;
    std::set<std::size_t> counts; ///< of its arguments
    std::string form;
};

const std::map<std::string, MarkForm>& markForms()
{
    using enum Equations::Mark::Kind;
    static const std::map<std::string, MarkForm> forms{
        {"ball", {Ball, {2, 3}, "x, y, radius"}},
        {"block", {Block, {2, 4, 5}, "x, y, width, height, angle"}},
        {"rod", {Rod, {4}, "x1, y1, x2, y2"}},
        {"spring", {Spring, {4}, "x1, y1, x2, y2"}},
        {"arrow", {Arrow, {4}, "x, y, dx, dy, \"words\""}},
        {"ground", {Ground, {1}, "y"}},
        {"wall", {Wall, {1}, "x"}},
        {"label", {Label, {2, 3}, "x, y, value, \"words\""}},
        {"trail", {Trail, {2}, "x, y"}},
        {"view", {View, {4}, "x1, y1, x2, y2"}}};
    return forms;
}

void checkCount(std::size_t count, std::size_t most, const std::string& kind)
{
    if (count > most) {
        throw Refusal(tr("a model can have at most {} {}", most, kind));
    }
}

class EquationsReader {
public:
    explicit EquationsReader(const std::string& text)
    {
        checkLength(text, Equations::longestText);
        int line = 0;
        for (const std::string& typed :
             split(replaced(replaced(replaced(text, "\uFEFF", ""), "\r\n", "\n"), "\r", "\n"), '\n')) {
            ++line;
            statements_.push_back(atLine(line, [&] { return readStatement(typed); }));
            statements_.back().line = line;
        }
    }

    Equations read()
    {
        using enum Statement::Kind;
        forEach(Definition, &EquationsReader::declare);
        if (model_.variables.empty()) {
            throw Refusal(tr("line 1: nothing moves yet: write an equation, such as x'' = -x"), 1);
        }
        forEach(Definition, &EquationsReader::noteUses);
        for (const Statement& statement : statements_) {
            if (uses_.contains(&statement)) {
                define(statement);
            }
        }
        collectDefinitions();
        forEach(Start, &EquationsReader::readStart);
        addMissingStarts();
        forEach(When, &EquationsReader::readTrigger);
        forEach(Call, &EquationsReader::readCall);
        checkDegrees();
        for (const Statement& statement : statements_) {
            model_.title = statement.kind == Title ? statement.text : model_.title;
            model_.guide += statement.kind == Guide ? statement.text + '\n' : std::string();
        }
        return std::move(model_);
    }

private:
    void forEach(Statement::Kind kind, void (EquationsReader::*act)(const Statement&))
    {
        for (const Statement& statement : statements_) {
            if (statement.kind == kind) {
                atLine(statement.line, [&] { (this->*act)(statement); });
            }
        }
    }

    /// A unit converts nothing, so sin(a) with a = 30 [deg] would be quietly wrong.
    void checkDegrees() const
    {
        const std::set<std::string> degrees{"°", "deg", "degree", "degrees"};
        for (const Equations::Number& number : model_.numbers) {
            const auto takesItAsRadians = [&](const Operation& use) {
                return use.op >= Op::Sin && use.op <= Op::Tan && use.a == number.term;
            };
            if (number.scale == 1 && degrees.contains(number.unit) &&
                std::ranges::any_of(model_.formulas.operations(), takesItAsRadians)) {
                atLine(lines_.at(number.name), [&] {
                    throw Refusal(
                        tr("sin, cos and tan take radians: write {} = {}° to have it turned into them",
                           number.name, number.value),
                        0, number.unit);
                });
            }
        }
    }

    void claim(const std::string& name, const Statement& statement)
    {
        if (const auto [first, isNew] = lines_.emplace(name, statement.line); !isNew) {
            const bool isOfVariable =
                name == statement.name && (statement.primes > 0 || variableNamed(name) != nullptr);
            throw Refusal(tr("{} is defined already, on line {}", name, first->second) +
                              (isOfVariable ? tr(". A starting value is written {}(0) = …", name) : ""),
                          0, statement.name);
        }
    }

    Equations::Variable* variableNamed(const std::string& name)
    {
        const auto found = std::ranges::find(model_.variables, name, &Equations::Variable::name);
        return found == model_.variables.end() ? nullptr : &*found;
    }

    /// Null if the statement's formula is no plain number.
    std::optional<Term> addNumber(const std::string& name, const Statement& statement)
    {
        const auto number = plainNumber(statement.text);
        if (!number) {
            return std::nullopt;
        }
        const auto& [value, isInDegrees] = *number;
        model_.numbers.push_back({name, model_.formulas.input(), value, isInDegrees ? "°" : statement.unit,
                                  statement.remark, statement.slider, isInDegrees ? degree : 1});
        checkCount(model_.numbers.size(), Equations::mostOfAKind, tr("numbers"));
        return model_.numbers.back().term;
    }

    void declare(const Statement& statement)
    {
        const std::string& name = statement.name;
        if (name == "dt" && statement.primes == 0) {
            claim(name, statement);
            model_.dt = constantOf(statement.text);
            return;
        }
        if (isBuiltInName(name) ||
            std::set<std::string>{"t", "dt", "when", "stop", "equations", "integrator", "update"}.contains(
                name)) {
            throw Refusal(tr("{} has a meaning of its own: choose another name", name), 0, name);
        }
        claim(name, statement);
        if (statement.primes > 0) {
            const Equations::Variable& variable = model_.variables.emplace_back(Equations::Variable{
                name, statement.primes == 2, model_.formulas.input(), model_.formulas.input()});
            checkCount(model_.variables.size(), Equations::mostVariables, tr("variables"));
            terms_[name] = variable.isSecondOrder ? variable.x : variable.v;
            if (variable.isSecondOrder) {
                terms_[name + '\''] = variable.v;
            }
        } else if (const auto term = addNumber(name, statement)) {
            terms_[name] = *term;
            return;
        }
        if (!statement.slider.empty()) {
            throw Refusal(tr("only a plain number has a slider"), 0, "from");
        }
        pending_[statement.primed()] = &statement;
        checkCount(pending_.size() - model_.variables.size(), Equations::mostOfAKind, tr("signals"));
    }

    /// For what must be known before the run, such as 1/60.
    static double constantOf(const std::string& text)
    {
        Formulas own;
        const Term term = readFormula(own, text, {[](const std::string& name) -> Term {
                                          throw Refusal(tr("this needs a number, not {}", name), 0, name);
                                      }});
        std::vector<double> registers = own.registers();
        Program(own, {term}).run(registers.data());
        if (!(registers[term] >= 1e-6 && registers[term] <= 1e9)) {
            throw Refusal(tr("a time here must be from 1e-6 to 1e9 s"));
        }
        return registers[term];
    }

    Term termOf(const std::string& name, Formulas& formulas) const
    {
        if (const auto known = terms_.find(name); known != terms_.end() || name == "t") {
            return name == "t" ? model_.time : known->second;
        }
        if (name == "e") {
            return formulas.constant(std::numbers::e);
        }
        const std::string bare = name.substr(0, name.find('\''));
        if (bare != name || name == "dt") {
            throw Refusal(name == "dt" ? tr("an equation cannot use dt: the integrator does the stepping")
                                       : tr("{} is not known: {} has no equation of that order", name, bare),
                          0, bare);
        }
        for (const Statement& other : statements_) {
            if (other.kind == Statement::Kind::Start && other.name == name) {
                throw Refusal(
                    tr("{0} has a starting value but no equation: write {0}' = 0, or its own rate", name), 0,
                    name);
            }
        }
        const auto like = std::ranges::find_if(
            lines_, [&](const auto& known) { return lowerCase(known.first) == lowerCase(name); });
        Refusal refusal(like != lines_.end()
                            ? tr("{} is not known: capitals count, so it is not {}", quote(name), like->first)
                            : tr("{} is not known: give it a value on a line of its own", quote(name)),
                        0, name);
        refusal.remedy = isBuiltInName(name) ? "" : name + " = 1";
        throw Refusal(refusal);
    }

    Term formulaOf(const std::string& text)
    {
        const Term term =
            readFormula(model_.formulas, text,
                        {[this](const std::string& name) { return termOf(name, model_.formulas); }});
        checkCount(model_.formulas.switches().size(), Equations::mostOfAKind,
                   tr("tests and uses of sign, abs, min, max and clamp"));
        return term;
    }

    /// A first reading, which finds what each formula must come after.
    void noteUses(const Statement& statement)
    {
        if (const auto own = pending_.find(statement.primed()); own != pending_.end()) {
            std::vector<const Statement*>& used = uses_[&statement];
            Formulas scrap;
            readFormula(scrap, statement.text, {[&](const std::string& name) {
                            if (const auto other = pending_.find(name); other != pending_.end()) {
                                used.push_back(other->second);
                            } else {
                                termOf(name, scrap);
                            }
                            return Formulas::zero;
                        }});
        }
    }

    void define(const Statement& statement)
    {
        if (terms_.contains(statement.primed())) {
            return;
        }
        if (const auto again = std::ranges::find(defining_, statement.primed()); again != defining_.end()) {
            const std::vector<std::string> circle(again, defining_.end());
            atLine(statement.line, [&] {
                throw Refusal(tr("{} is defined in a circle: {} needs {}", circle[0],
                                 joined(circle, tr(" needs ")), circle[0]),
                              0, statement.name);
            });
        }
        defining_.push_back(statement.primed());
        for (const Statement* used : uses_.at(&statement)) {
            define(*used);
        }
        defining_.pop_back();
        const Term term = atLine(statement.line, [&] { return formulaOf(statement.text); });
        terms_[statement.primed()] = term;
    }

    void collectDefinitions()
    {
        for (const Statement& statement : statements_) {
            if (uses_.contains(&statement) && statement.primes > 0) {
                variableNamed(statement.name)->a = terms_.at(statement.primed());
            } else if (uses_.contains(&statement)) {
                model_.quantities.push_back({statement.name, terms_.at(statement.name), statement.unit});
            }
        }
    }

    /// The variable that x or x' is part of, and whether that is its position.
    std::pair<Equations::Variable&, bool> stateNamed(const Statement& target)
    {
        Equations::Variable* variable = variableNamed(target.name);
        if (variable == nullptr || target.primes > (variable->isSecondOrder ? 1 : 0)) {
            throw Refusal(
                variable == nullptr
                    ? tr("{0} has no equation. To make it a variable, write {0}' = 0, or its own rate",
                         target.name)
                    : tr("{} follows from its equation, and cannot be set", target.primed()),
                0, target.name);
        }
        return {*variable, variable->isSecondOrder && target.primes == 0};
    }

    void readStart(const Statement& statement)
    {
        const auto [variable, isPosition] = stateNamed(statement);
        const std::string name = statement.primed() + "(0)";
        claim(name, statement);
        const auto number = addNumber(name, statement);
        const Term term = number ? *number : formulaOf(statement.text);
        if (model_.formulas.dependingOn(model_.state())[term]) {
            throw Refusal(tr("a starting value can use numbers, but not t or a variable"));
        }
        (isPosition ? variable.startX : variable.startV) = term;
        if (statement.primes == 0) {
            variable.unit = number && model_.numbers.back().scale != 1 ? "rad" : statement.unit;
        }
    }

    void addMissingStarts()
    {
        for (Equations::Variable& variable : model_.variables) {
            for (int primes = 0; primes <= (variable.isSecondOrder ? 1 : 0); ++primes) {
                if (const std::string name = variable.name + (primes == 0 ? "(0)" : "'(0)");
                    !lines_.contains(name)) {
                    Term& start = variable.isSecondOrder && primes == 0 ? variable.startX : variable.startV;
                    model_.numbers.push_back(
                        {.name = name, .term = start = model_.formulas.input(), .isStated = false});
                }
            }
        }
    }

    void readTrigger(const Statement& statement)
    {
        Equations::Trigger trigger{.condition = formulaOf(statement.text), .line = statement.line};
        if (!model_.formulas.isTest(trigger.condition)) {
            throw Refusal(tr("an event needs a test with < or >, as in: when y < 0: stop"));
        }
        for (const std::string& part : statement.parts) {
            const std::size_t equals = part.find('=');
            if (lowerCase(part) == "stop") {
                trigger.stops = true;
            } else if (equals == std::string::npos) {
                throw Refusal(
                    tr("after the colon goes stop, or changes such as y' = -0.5*y', with commas between"), 0,
                    part);
            } else {
                const auto [variable, isPosition] = stateNamed(readTarget(part.substr(0, equals)));
                trigger.changes.emplace_back(isPosition ? variable.x : variable.v,
                                             formulaOf(part.substr(equals + 1)));
            }
        }
        model_.triggers.push_back(std::move(trigger));
        checkCount(model_.triggers.size(), Equations::mostOfAKind, tr("events"));
    }

    std::string signalNamed(std::string_view typed) const
    {
        std::string name(trimmed(plainlySpelt(typed)));
        const bool isRate = pending_.contains(name) && name.ends_with('\'');
        if (!terms_.contains(name) || isRate ||
            std::ranges::count(model_.numbers, name, &Equations::Number::name) > 0) {
            throw Refusal(tr("a graph shows variables and named formulas, and {} is neither", quote(name)), 0,
                          name);
        }
        return name;
    }

    void readGraph(std::vector<std::string> parts)
    {
        Equations::Graph& graph = model_.graphs.emplace_back();
        if (const std::size_t against = parts.back().find(" against "); against != std::string::npos) {
            const std::string x(trimmed(parts.back().substr(against + 9)));
            graph.x = x == "t" ? "" : signalNamed(x);
            parts.back().resize(against);
        }
        for (const std::string& part : parts) {
            graph.y.push_back(signalNamed(part));
        }
        checkCount(graph.y.size(), 4, tr("curves on a graph"));
        checkCount(model_.graphs.size(), 6, tr("graphs"));
    }

    void readCall(const Statement& call)
    {
        if (call.name == "graph") {
            readGraph(call.parts);
            return;
        }
        if (call.name == "span" && call.parts.size() == 1) {
            model_.span = constantOf(call.parts[0]);
            return;
        }
        const auto form = markForms().find(call.name);
        if (form == markForms().end()) {
            throw Refusal(tr("{} draws nothing: there are ball, block, rod, spring, arrow, ground, wall, "
                             "label, trail, view, graph and span",
                             quote(call.name)),
                          0, call.name);
        }
        if (!form->second.counts.contains(call.parts.size())) {
            throw Refusal(tr("write it as {}({})", call.name, form->second.form), 0, call.name);
        }
        Equations::Mark& mark = model_.marks.emplace_back(Equations::Mark{form->second.kind, {}, call.text});
        for (const std::string& part : call.parts) {
            mark.terms.push_back(formulaOf(part));
        }
        checkCount(model_.marks.size(), Equations::mostOfAKind, tr("shapes"));
    }

    std::vector<Statement> statements_;
    Equations model_;
    std::map<std::string, int> lines_; ///< on which each name was defined
    std::map<std::string, Term> terms_;
    std::map<std::string, const Statement*> pending_; ///< the definitions that are formulas
    std::map<const Statement*, std::vector<const Statement*>> uses_;
    std::vector<std::string> defining_;
};

} // namespace

Equations readEquations(const std::string& text)
{
    return EquationsReader(text).read();
}

} // namespace timestep
