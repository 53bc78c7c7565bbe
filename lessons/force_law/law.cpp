#include "lessons/force_law/law.h"

#include "workbench/formula/read_formula.h"
#include "workbench/text/text.h"

#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <numbers>

namespace timestep::force_law {

namespace {

Term termNamed(Equations& equations, std::string name)
{
    name = name.size() > 1 ? lowerCase(name) : name;
    if (name == "x" || name == "v" || name == "t" || name == "e") {
        const Equations::Variable& x = equations.variables[0];
        return name == "x"   ? x.x
               : name == "v" ? x.v
               : name == "t" ? equations.time
                             : equations.formulas.constant(std::numbers::e);
    }
    if (name == "X" || name == "V" || name == "T") {
        throw Refusal(
            tr("capitals count: write {}, or give a constant another letter than {}", lowerCase(name), name));
    }
    if (std::ranges::count(constantNames(), name) == 0) {
        throw Refusal(name.ends_with('\'')
                          ? tr("leave the ' out, and write the velocity as v")
                          : tr("{} is not known: name a constant with one letter, and write a product as k*x",
                               quote(name)));
    }
    const auto known = std::ranges::find(equations.numbers, name, &Equations::Number::name);
    return known != equations.numbers.end()
               ? known->term
               : equations.numbers.emplace_back(Equations::Number{name, equations.formulas.input()}).term;
}

Formula readAcceleration(std::string_view text)
{
    // It may be written as a statement: a = …;
    text = trimmed(text);
    if (const std::size_t equals = text.find('=');
        equals != std::string_view::npos && lowerCase(trimmed(text.substr(0, equals))) == "a") {
        text.remove_prefix(equals + 1);
    }
    text.remove_suffix(text.ends_with(';') ? 1 : 0);
    checkLength(text, longestFormula);

    Equations equations;
    Formulas& formulas = equations.formulas;
    equations.numbers = {{"x0", formulas.input()}, {"v0", formulas.input()}};
    Equations::Variable& x =
        equations.variables.emplace_back(Equations::Variable{.name = "x",
                                                             .isSecondOrder = true,
                                                             .x = formulas.input(),
                                                             .v = formulas.input(),
                                                             .startX = equations.numbers[0].term,
                                                             .startV = equations.numbers[1].term});
    x.a = readFormula(formulas, spelledOut(text),
                      {[&](const std::string& name) { return termNamed(equations, name); }});
    const bool isConservative = !formulas.dependingOn({x.v, equations.time})[x.a];
    return {std::make_shared<const Dynamics>(std::move(equations)), isConservative};
}

} // namespace

const std::vector<std::string>& constantNames()
{
    static const std::vector<std::string> names =
        split("a b c d f g h i j k l m n o p q r s u w y z alpha beta gamma delta epsilon zeta mu omega "
              "A B C D E F G H I J K L M N O P Q R S U W Y Z",
              ' ');
    return names;
}

Formula Formula::of(const std::string& typed)
{
    thread_local std::optional<std::pair<std::string, Formula>>
        last; // it is asked of every name, for every frame
    if (!last || last->first != typed) {
        last = {typed, readAcceleration(typed)};
    }
    return last->second;
}

bool Formula::uses(const std::string& name) const
{
    return std::ranges::count(dynamics->equations.numbers, name, &Equations::Number::name) > 0;
}

double accelerationAt(const TypedLaw& law, double x, double v, double t)
{
    thread_local State<anySize> state{TypedLaw::Values::Zero(1), TypedLaw::Values::Zero(1)};
    state.x[0] = x;
    state.v[0] = v;
    state.t = t;
    law.evaluate(law.dynamics().accelerations, state, false);
    return law[law.dynamics().equations.variables[0].a];
}

double workAgainst(const TypedLaw& law, double from, double to)
{
    if (from == to || !std::isfinite(from + to)) {
        return 0;
    }
    const auto along = [&](double part) { return accelerationAt(law, from + (to - from) * part, 0, 0); };
    return (from - to) *
           boost::math::quadrature::gauss_kronrod<double, 15>::integrate(along, 0.0, 1.0, 6, 1e-10);
}

} // namespace timestep::force_law
