#include "workbench/equations/dynamics.h"

#include <algorithm>
#include <numeric>

namespace timestep {

namespace {

Dynamics::Watch watchOf(Equations& equations, const Formulas::Switch& own, bool jumps, bool isOfPosition)
{
    Formulas& formulas = equations.formulas;
    Dynamics::Watch watch{own.gap, equations.rateOf(own.gap), jumps ? own.mode : Formulas::zero};
    Term tendency = watch.rate;
    if (jumps && isOfPosition) {
        // g″ + 2κ·g′ + κ²·g = 0 draws what is left of the motion on to the switch (Baumgarte, 1972).
        constexpr double kappa = 100;
        const Term spring = formulas.apply(Op::Multiply, formulas.constant(kappa * kappa), own.gap);
        const Term damper = formulas.apply(Op::Multiply, formulas.constant(2 * kappa), watch.rate);
        tendency =
            formulas.apply(Op::Add, equations.rateOf(watch.rate), formulas.apply(Op::Add, spring, damper));
    }
    watch.tendency = jumps && formulas.neededBy({tendency})[own.mode] ? tendency : Formulas::zero;
    watch.isOfPosition = isOfPosition;
    return watch;
}

} // namespace

Dynamics::Dynamics(Equations read, const std::vector<Term>& shown) : equations(std::move(read))
{
    const Formulas& formulas = equations.formulas;
    std::vector<Term> rates;
    std::vector<Term> velocities;
    for (const Equations::Variable& variable : equations.variables) {
        rates.push_back(variable.a);
        velocities.push_back(variable.v);
    }
    std::vector<Term> conditions;
    std::vector<Term> ofTriggers;
    for (const Equations::Trigger& trigger : equations.triggers) {
        conditions.push_back(ofTriggers.emplace_back(trigger.condition));
        std::ranges::transform(trigger.changes, std::back_inserter(ofTriggers),
                               &std::pair<Term, Term>::second);
    }

    const std::vector<bool> inRates = formulas.neededBy(rates);
    const std::vector<bool> inConditions = formulas.neededBy(conditions);
    const std::vector<bool> moves = formulas.dependingOn(equations.state());
    const std::vector<bool> ofVelocity = formulas.dependingOn(velocities);
    dependsOnVelocity = std::ranges::any_of(rates, [&](Term rate) { return ofVelocity[rate]; });
    std::vector<Term> ofGaps;
    std::vector<Term> ofTendencies = rates;
    for (const auto& [gap, own] : std::map(formulas.switches())) {
        if (moves[gap] &&
            std::ranges::any_of(own.users, [&](Term user) { return inRates[user] || inConditions[user]; })) {
            const Watch& watch = watches.emplace_back(
                watchOf(equations, own, own.mode != Formulas::zero && inRates[own.mode], !ofVelocity[gap]));
            ofGaps.insert(ofGaps.end(), {watch.gap, watch.rate});
            ofTendencies.push_back(watch.tendency);
        }
    }

    std::vector<bool> changing = formulas.dependingOn(equations.state());
    std::vector<Term> named;
    std::ranges::transform(equations.quantities, std::back_inserter(named), &Equations::Quantity::term);
    accelerations = Program(formulas, rates, changing);
    tendencies = Program(formulas, ofTendencies, changing);
    gaps = Program(formulas, ofGaps, changing);
    triggers = Program(formulas, ofTriggers, changing);
    quantities = Program(formulas, named, changing);
    picture = Program(formulas, shown, changing);
    expander = TaylorExpander::of(equations);

    std::vector<Term> all(changing.size());
    std::iota(all.begin(), all.end(), 0);
    changing.flip();
    steady = Program(formulas, all, changing);
}

} // namespace timestep
