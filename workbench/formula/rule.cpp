#include "workbench/formula/rule.h"

#include "workbench/formula/expression.h"
#include "workbench/formula/translate.h"
#include "workbench/text/text.h"

#include <algorithm>
#include <map>

namespace timestep {

namespace {

class RuleReader {
public:
    explicit RuleReader(Rule& rule) : rule_(rule) { rule.isScalar = {false, false, true, true}; }

    void read(const std::string& typed)
    {
        const std::string text = plainlySpelt(typed);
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
        const std::string translated = translate(
            formula, {[this](const std::string& used) { return variable(used); },
                      [this](const std::vector<std::string>& arguments) { return call(arguments); }});
        names_[name] = add({translated}, isScalar(translated), std::string(trimmed(typed)));
        rule_.lastX = names_["x"];
        rule_.lastV = names_["v"];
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

    bool isScalar(const std::string& translated) const
    {
        return std::ranges::all_of(Expression(translated).variables(),
                                   [&](std::size_t used) { return rule_.isScalar[used]; });
    }

    std::size_t add(std::vector<std::string> formulas, bool scalar, std::string shown)
    {
        constexpr std::size_t mostStatements = 100;
        if (rule_.statements.size() == mostStatements) {
            throw Refusal(tr("a rule can have at most {} assignments and calls", mostStatements));
        }
        rule_.statements.push_back({rule_.isScalar.size(), std::move(formulas), std::move(shown)});
        rule_.isScalar.push_back(scalar);
        return rule_.statements.back().target;
    }

    std::string variable(const std::string& name) const
    {
        if (const auto known = names_.find(name); known != names_.end()) {
            return Expression::nameOf(known->second);
        }
        if (name == "a" || name == "h") {
            throw Refusal(name == "a" ? tr("write the acceleration as a(x, v, t)")
                                      : tr("write the step as dt"));
        }
        if (name == "e") {
            return "2.718281828459045";
        }
        throw Refusal(
            tr("{} has no value yet: there are x, v, t, dt and a(x, v, t), and what earlier lines set",
               quote(name)));
    }

    std::string call(const std::vector<std::string>& arguments)
    {
        if (!isScalar(arguments[2])) {
            throw Refusal(tr("the last part of a(x, v, t) is a time, so it cannot depend on x or v"));
        }
        isScalar(
            fmt::format("{}+{}", arguments[0], arguments[1])); // refuses now whatever muParser would later
        return Expression::nameOf(add(arguments, false, {}));
    }

    Rule& rule_;
    std::map<std::string, std::size_t> names_{
        {"x", Rule::X}, {"v", Rule::V}, {"t", Rule::T}, {"dt", Rule::Dt}};
};

/// A rule's formulas, and room for its variables.
class RuleMachine {
public:
    explicit RuleMachine(const Rule& rule) : rule_(rule), columns_(rule.isScalar.size())
    {
        for (const Rule::Statement& statement : rule.statements) {
            for (const std::string& formula : statement.formulas) {
                expressions_.emplace_back(formula);
            }
        }
    }

    void step(std::span<double> x, std::span<double> v, double t, double dt,
              const AnyAcceleration& acceleration, const LineWatcher& watcher)
    {
        columns_[Rule::X].assign(x.begin(), x.end());
        columns_[Rule::V].assign(v.begin(), v.end());
        columns_[Rule::T] = {t};
        columns_[Rule::Dt] = {dt};
        auto expression = expressions_.begin();
        for (const Rule::Statement& statement : rule_.statements) {
            std::vector<double>& target = columns_[statement.target];
            target.resize(rule_.isScalar[statement.target] ? 1 : x.size());
            if (statement.formulas.size() == 1) {
                evaluate(*expression++, target);
            } else {
                for (std::size_t i = 0; i < arguments_.size(); ++i) {
                    arguments_[i].resize(i < 2 ? x.size() : 1);
                    evaluate(*expression++, arguments_[i]);
                }
                acceleration(arguments_[0], arguments_[1], arguments_[2][0], target);
            }
            if (watcher && !statement.shown.empty()) {
                watcher(statement.shown, target);
            }
        }
        for (const auto& [result, last] : {std::pair{x, rule_.lastX}, {v, rule_.lastV}}) {
            for (std::size_t i = 0; i < result.size(); ++i) {
                result[i] = columns_[last][rule_.isScalar[last] ? 0 : i];
            }
        }
    }

private:
    void evaluate(Expression& expression, std::vector<double>& results)
    {
        moving_.clear();
        for (std::size_t k = 0; k < expression.variables().size(); ++k) {
            const std::vector<double>& column = columns_[expression.variables()[k]];
            expression.values()[k] = column[0];
            if (column.size() > 1) {
                moving_.emplace_back(column.data(), expression.values() + k);
            }
        }
        for (std::size_t i = 0; i < results.size(); ++i) {
            for (const auto& [column, value] : moving_) {
                *value = column[i];
            }
            results[i] = expression.evaluate();
        }
    }

    const Rule& rule_;
    std::vector<Expression> expressions_;
    std::vector<std::vector<double>> columns_;
    std::array<std::vector<double>, 3> arguments_;
    std::vector<std::pair<const double*, double*>> moving_;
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
            try {
                if (!trimmed(part).empty()) {
                    reader.read(part);
                }
            } catch (const Refusal& refusal) {
                throw Refusal(tr("line {}: {}", number, refusal.what()), number);
            }
        }
    }
    if (statements.empty()) {
        throw Refusal(tr("line 1: write at least one line, such as x = x + v*dt"), 1);
    }
}

void Rule::step(std::span<double> x, std::span<double> v, double t, double dt,
                const AnyAcceleration& acceleration, const LineWatcher& watcher) const
{
    compiledFor<RuleMachine>(shared_from_this()).step(x, v, t, dt, acceleration, watcher);
}

} // namespace timestep
