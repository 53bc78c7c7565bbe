#include "workbench/code/rule_lines.h"

#include "workbench/text/text.h"

namespace timestep {

namespace {

/// The rule's names, as one variable has them.
struct Component {
    const StateNames* state;
    std::vector<bool> isNeeded;                     ///< each term
    std::map<std::string, std::string> identifiers; ///< by the rule's names
    std::map<std::string, Term> values;             ///< by identifier

    Expressions expressions(const Rule& rule, const Language& language) const
    {
        Expressions written(rule.formulas, language);
        for (const auto& [identifier, term] : values) {
            if (rule.formulas.operations()[term].op != Op::Constant) {
                written.names[term] = identifier;
            }
        }
        return written;
    }
};

Component componentOf(const Rule& rule, const StateNames& state)
{
    const bool hasPosition = !state.position.empty();
    std::vector<Term> wanted;
    for (const Rule::Stage& stage : rule.stages) {
        wanted.insert(wanted.end(), stage.results.begin() + (hasPosition ? 0 : 1), stage.results.end());
    }
    Component component{&state,
                        rule.formulas.neededBy(wanted),
                        {{"v", state.velocity}},
                        {{hasPosition ? state.position : "0.0", rule.x0},
                         {state.velocity, rule.v0},
                         {"t", rule.t0},
                         {"dt", rule.dt0}}};
    if (hasPosition) {
        component.identifiers["x"] = state.position;
    }
    return component;
}

class RuleWriter {
public:
    RuleWriter(Listing& listing, const Rule& rule, const std::vector<StateNames>& state)
        : listing_(listing), rule_(rule)
    {
        for (const StateNames& names : state) {
            components_.push_back(componentOf(rule, names));
        }
    }

    void write()
    {
        std::size_t next = 0; // of the calls
        for (std::size_t line = 0; line < rule_.lines.size(); ++line) {
            const Term value = rule_.lines[line].second;
            const std::string& target = rule_.targets[line];
            const std::vector<bool> uses = rule_.formulas.neededBy({value});
            bool isDone = false;
            for (; next + 1 < rule_.stages.size() && uses[rule_.stages[next].acceleration]; ++next) {
                isDone = value == rule_.stages[next].acceleration && target != "x" && target != "v" &&
                         !components_[0].identifiers.contains(target);
                writeCall(rule_.stages[next], isDone ? target : "");
            }
            for (std::size_t i = 0; i < components_.size() && !isDone; ++i) {
                writeAssignment(components_[i], target, value);
            }
        }
    }

private:
    std::string newName(const std::string& name, const Component& component)
    {
        return listing_.newName(components_.size() == 1 ? name : name + '_' + component.state->own);
    }

    void writeCall(const Rule::Stage& stage, const std::string& target)
    {
        std::vector<StateNames> arguments;
        Listing::Words results;
        const std::string time =
            components_[0].expressions(rule_, listing_.language()).number(stage.results[2]);
        for (Component& component : components_) {
            const Expressions written = component.expressions(rule_, listing_.language());
            arguments.push_back({{},
                                 component.state->position.empty() ? "" : written.number(stage.results[0]),
                                 written.number(stage.results[1])});
            results.push_back(component.identifiers[target] =
                                  newName(target.empty() ? "a" : target, component));
            component.values[results.back()] = stage.acceleration;
        }
        listing_.declare(results,
                         fmt::format("acceleration({}, {})", joined(inOrder(arguments), ", "), time));
    }

    void writeAssignment(Component& component, const std::string& target, Term value)
    {
        if (!component.isNeeded[value]) {
            return;
        }
        const std::string formula = component.expressions(rule_, listing_.language()).number(value);
        std::string& identifier = component.identifiers[target];
        if (identifier.empty()) {
            listing_.declare({identifier = newName(target, component)}, formula);
        } else {
            listing_.assign({identifier}, formula);
        }
        component.values[identifier] = value;
    }

    Listing& listing_;
    const Rule& rule_;
    std::vector<Component> components_;
};

} // namespace

Listing::Words inOrder(const std::vector<StateNames>& state)
{
    Listing::Words names;
    for (const auto part : {&StateNames::position, &StateNames::velocity}) {
        for (const StateNames& variable : state) {
            names.push_back(variable.*part);
        }
    }
    std::erase(names, "");
    return names;
}

void writeRule(Listing& listing, const Rule& rule, const std::vector<StateNames>& state)
{
    RuleWriter(listing, rule, state).write();
}

} // namespace timestep
