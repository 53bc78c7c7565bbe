#include "workbench/equations/equations.h"

namespace timestep {

Term Equations::rateOf(Term term)
{
    std::map<Term, Term> rates{{time, formulas.constant(1)}};
    for (const Variable& variable : variables) {
        rates[variable.x] = variable.v;
        rates[variable.v] = variable.a;
    }
    return formulas.rateOf(term, std::move(rates));
}

std::vector<Term> Equations::state() const
{
    std::vector<Term> terms{time};
    for (const Variable& variable : variables) {
        terms.insert(terms.end(), {variable.x, variable.v});
    }
    return terms;
}

} // namespace timestep
