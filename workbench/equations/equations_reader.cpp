// Gives the statements of a typed model their meaning. They may come in any order.

#include "engine/math/vec2.h"
#include "workbench/equations/equations.h"
#include "workbench/equations/marks.h"
#include "workbench/equations/script.h"
#include "workbench/equations/textbook.h"
#include "workbench/formula/program.h"
#include "workbench/formula/read_formula.h"
#include "workbench/text/text.h"
#include "workbench/text/units.h"

#include <algorithm>
#include <numbers>
#include <set>
#include <span>

namespace timestep {

namespace {

void checkCount(std::size_t count, std::size_t most, const std::string& kind)
{
    if (count > most) {
        throw Refusal(tr("a model can have at most {} {}", most, kind));
    }
}

class EquationsReader {
public:
    explicit EquationsReader(const std::string& text) : statements_(readScript(text)) {}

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
        forEach(When, &EquationsReader::readTrigger);
        forEach(Call, &EquationsReader::readCall);
        addMissingStarts();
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

    bool isTakenAsRadians(Term term) const
    {
        return std::ranges::any_of(model_.formulas.operations(), [&](const Operation& use) {
            return use.op >= Op::Sin && use.op <= Op::Tan && use.a == term;
        });
    }

    static Refusal notRadians(double value, const std::string& word)
    {
        return Refusal(
            tr("sin, cos and tan take radians: write {0}° for degrees, or {0} [rad] on a line of its own",
               value),
            0, word);
    }

    /// An angle that is marked [deg], or is more than a whole turn, would be quietly wrong.
    void checkDegrees() const
    {
        for (const Equations::Number& number : model_.numbers) {
            const auto started =
                std::ranges::find(model_.variables, number.term, &Equations::Variable::startX);
            const bool isDegrees =
                number.unit.empty() ? std::abs(number.value) >= 7 : conversion(number.unit, "°") == 1.0;
            if (number.scale == 1 && isDegrees &&
                isTakenAsRadians(started == model_.variables.end() ? number.term : started->x)) {
                atLine(lines_.at(number.name), [&] { throw notRadians(number.value, number.unit); });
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
        throw unknownName(name, statements_);
    }

    Term formulaOf(const std::string& text)
    {
        const std::size_t known = model_.formulas.operations().size();
        const Term term =
            readFormula(model_.formulas, withPrimes(text),
                        {[this](const std::string& name) { return termOf(name, model_.formulas); }});
        checkCount(model_.formulas.switches().size(), Equations::mostOfAKind,
                   tr("tests and uses of sign, abs, min, max and clamp"));
        const std::vector<Operation>& all = model_.formulas.operations();
        for (const Operation& use : std::span(all).subspan(known)) {
            if (use.op >= Op::Sin && use.op <= Op::Tan && std::abs(all[use.a].value) >= 7) {
                throw notRadians(all[use.a].value, {});
            }
        }
        return term;
    }

    /// A balance R(a) = 0 that is straight in its rate has a = −R(0) / R′.
    Term solved(const Statement& balance)
    {
        Formulas& formulas = model_.formulas;
        const Term rate = terms_[balance.primed()] = formulas.input();
        const Term slope = formulas.rateOf(formulaOf(balance.text), {{rate, formulas.constant(1)}});
        if (formulas.dependingOn({rate})[slope]) {
            throw Refusal(
                tr("this is not simple enough to be solved for {0}: write it as {0} = …", balance.primed()));
        }
        terms_[balance.primed()] = Formulas::zero;
        return formulas.apply(Op::Divide, formulas.apply(Op::Negate, formulaOf(balance.text)), slope);
    }

    /// A first reading, which finds what each formula must come after.
    void noteUses(const Statement& statement)
    {
        if (const auto own = pending_.find(statement.primed()); own != pending_.end()) {
            std::vector<const Statement*>& used = uses_[&statement];
            Formulas scrap;
            for (const std::string& name : namesIn(withPrimes(statement.text))) {
                if (const auto other = pending_.find(name); other == pending_.end()) {
                    termOf(name, scrap);
                } else if (other != own || !statement.isBalance) {
                    used.push_back(other->second);
                }
            }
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
        const Term term = atLine(statement.line, [&] {
            return statement.isBalance ? solved(statement) : formulaOf(statement.text);
        });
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
        if (variable == nullptr && target.name == "v" && model_.variables[0].isSecondOrder) {
            throw unknownName(target.name, statements_);
        }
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

    /// A number called x0 or v0 that has no other effect can only be meant as a starting value.
    std::optional<Term> idleNumberAmong(const std::vector<std::string>& names) const
    {
        std::vector<Term> effects;
        for (const Equations::Variable& variable : model_.variables) {
            effects.insert(effects.end(), {variable.a, variable.startX, variable.startV});
        }
        for (const Equations::Trigger& trigger : model_.triggers) {
            effects.push_back(trigger.condition);
            std::ranges::transform(trigger.changes, std::back_inserter(effects),
                                   &std::pair<Term, Term>::second);
        }
        for (const Equations::Mark& mark : model_.marks) {
            effects.insert(effects.end(), mark.terms.begin(), mark.terms.end());
        }
        for (const Equations::Number& number : model_.numbers) {
            if (std::ranges::count(names, replaced(number.name, "_", "")) > 0 &&
                !model_.formulas.neededBy(effects)[number.term]) {
                return number.term;
            }
        }
        return std::nullopt;
    }

    void addMissingStart(const std::string& name, Term& start, const std::vector<std::string>& otherNames)
    {
        if (lines_.contains(name)) {
            return;
        }
        const std::optional<Term> idle = idleNumberAmong(otherNames);
        start = idle ? *idle
                     : model_.numbers
                           .emplace_back(Equations::Number{
                               .name = name, .term = model_.formulas.input(), .isStated = false})
                           .term;
    }

    void addMissingStarts()
    {
        const bool isAlone =
            std::ranges::count(model_.variables, true, &Equations::Variable::isSecondOrder) == 1;
        for (Equations::Variable& variable : model_.variables) {
            const std::string& x = variable.name;
            addMissingStart(x + "(0)", variable.isSecondOrder ? variable.startX : variable.startV, {x + "0"});
            if (variable.isSecondOrder) {
                addMissingStart(x + "'(0)", variable.startV, {"v" + x + "0", "v0" + x, isAlone ? "v0" : ""});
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
        Equations::Mark& mark = model_.marks.emplace_back(Equations::Mark{kindOfMark(call), {}, call.text});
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
