#include "workbench/formula/rule.h"

#include "workbench/formula/read_formula.h"
#include "workbench/text/text.h"

#include <algorithm>
#include <map>
#include <numbers>

namespace timestep {

namespace {

class RuleReader {
public:
    explicit RuleReader(Rule& rule) : rule_(rule) {}

    void read(const std::string& typed)
    {
        const std::string text = lowerCase(spelledOut(typed));
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos) {
            throw Refusal(tr("write each line as name = formula, as in x = x + v*dt"));
        }
        std::string name(trimmed(text.substr(0, equals)));
        std::string formula = text.substr(equals + 1);
        if (!name.empty() && std::string_view("+-*/").find(name.back()) != std::string_view::npos) {
            formula = fmt::format("{}({})", name, formula);
            name = trimmed(name.substr(0, name.size() - 1));
        }
        checkTarget(name);
        const Term value =
            readFormula(rule_.formulas, formula,
                        {[this](const std::string& used) { return variable(used); },
                         [this](const std::vector<Term>& arguments) { return call(arguments); }});
        names_[name] = value;
        rule_.targets.push_back(name);
        rule_.lines.emplace_back(trimmed(typed), value);
        checkSize();
    }

    /// Each stage works out only what no earlier one has.
    void finish()
    {
        rule_.stages.push_back({{names_["x"], names_["v"]}});
        std::vector<bool> isToDo(rule_.formulas.operations().size(), true);
        for (Rule::Stage& stage : rule_.stages) {
            std::vector<Term> wanted = stage.results;
            for (const auto& line : &stage == &rule_.stages.back() ? rule_.lines : decltype(rule_.lines)()) {
                wanted.push_back(line.second);
            }
            stage.program = Program(rule_.formulas, wanted, isToDo);
            const std::vector<bool> done = rule_.formulas.neededBy(wanted);
            for (std::size_t term = 0; term < done.size(); ++term) {
                isToDo[term] = isToDo[term] && !done[term];
            }
        }
        rule_.constants = rule_.formulas.registers();
    }

private:
    static void checkTarget(const std::string& name)
    {
        if (name.ends_with('\'')) {
            throw Refusal(tr("leave the ' out: x = x + v*dt gives x its new value"));
        }
        if (name.empty() ||
            name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") != std::string::npos ||
            name.front() <= '9') {
            throw Refusal(tr("just one name goes before the =, not {}", quote(name)));
        }
        if (name == "dt" || isBuiltInName(name)) {
            throw Refusal(tr("{} cannot be given a value: choose another name", name));
        }
    }

    void checkSize() const
    {
        constexpr std::size_t mostStatements = 100;
        if (rule_.lines.size() + rule_.stages.size() > mostStatements) {
            throw Refusal(tr("a rule can have at most {} assignments and calls", mostStatements));
        }
    }

    Term variable(const std::string& name) const
    {
        if (const auto known = names_.find(name); known != names_.end()) {
            return known->second;
        }
        if (name.ends_with('\'')) {
            checkTarget(name);
        }
        if (name == "a" || name == "h") {
            throw Refusal(name == "a" ? tr("write the acceleration as a(x, v, t)")
                                      : tr("write the step as dt"),
                          0, name);
        }
        if (name == "e") {
            return rule_.formulas.constant(std::numbers::e);
        }
        throw Refusal(
            tr("{} has no value yet: there are x, v, t, dt and a(x, v, t), and what earlier lines set",
               quote(name)),
            0, name);
    }

    Term call(const std::vector<Term>& arguments)
    {
        if (rule_.formulas.dependingOn(ofEachComponent_)[arguments[2]]) {
            throw Refusal(tr("the last part of a(x, v, t) is a time, so it cannot depend on x or v"));
        }
        rule_.stages.push_back({arguments, ofEachComponent_.emplace_back(rule_.formulas.input())});
        checkSize();
        return rule_.stages.back().acceleration;
    }

    Rule& rule_;
    std::map<std::string, Term> names_{{"x", rule_.x0}, {"v", rule_.v0}, {"t", rule_.t0}, {"dt", rule_.dt0}};
    std::vector<Term> ofEachComponent_{rule_.x0, rule_.v0};
};

} // namespace

Rule::Rule(const std::string& text)
{
    checkLength(text, longestFormula);
    RuleReader reader(*this);
    int number = 0;
    for (const std::string& line : split(text, '\n')) {
        ++number;
        for (const std::string& part :
             split(line.substr(0, std::min(line.find('#'), line.find("//"))), ';')) {
            if (!trimmed(part).empty()) {
                atLine(number, [&] { reader.read(part); });
            }
        }
    }
    if (lines.empty()) {
        throw Refusal(tr("line 1: write at least one line, such as x = x + v*dt"), 1);
    }
    reader.finish();
}

void Rule::step(std::span<double> x, std::span<double> v, double t, double dt,
                const AnyAcceleration& acceleration, const LineWatcher& watcher) const
{
    // Each component has its own registers.
    thread_local std::vector<double> room;
    const std::size_t count = x.size();
    room.resize(count * (constants.size() + 3));
    const auto registersOf = [&, all = room.data() + 3 * count](std::size_t i) {
        return all + i * constants.size();
    };
    const std::span<double> trialX(room.data(), count);
    const std::span<double> trialV(room.data() + count, count);
    const std::span<double> a(room.data() + 2 * count, count);
    for (std::size_t i = 0; i < count; ++i) {
        double* own = registersOf(i);
        std::ranges::copy(constants, own);
        own[x0] = x[i];
        own[v0] = v[i];
        own[t0] = t;
        own[dt0] = dt;
    }
    for (const Stage& stage : stages) {
        const bool isLast = &stage == &stages.back();
        for (std::size_t i = 0; i < count; ++i) {
            double* own = registersOf(i);
            stage.program.run(own);
            (isLast ? x : trialX)[i] = own[stage.results[0]];
            (isLast ? v : trialV)[i] = own[stage.results[1]];
        }
        if (!isLast) {
            acceleration(trialX, trialV, registersOf(0)[stage.results[2]], a);
        }
        for (std::size_t i = 0; !isLast && i < count; ++i) {
            registersOf(i)[stage.acceleration] = a[i];
        }
    }
    for (std::size_t line = 0; watcher && line < lines.size(); ++line) {
        for (std::size_t i = 0; i < count; ++i) {
            a[i] = registersOf(i)[lines[line].second];
        }
        watcher(lines[line].first, a);
    }
}

} // namespace timestep
