#include "lessons/force_law/law.h"

#include "workbench/formula/expression.h"
#include "workbench/formula/translate.h"
#include "workbench/text/text.h"

#include <boost/math/quadrature/gauss_kronrod.hpp>

namespace timestep::force_law {

namespace {

constexpr std::size_t firstConstant = 3; // after x, v and t

struct CompiledFormula : Expression {
    explicit CompiledFormula(const Formula& formula) : Expression(formula.translated) {}
};

} // namespace

const std::vector<std::string>& constantNames()
{
    static const std::vector<std::string> names = split(
        "a b c d f g h i j k l m n o p q r s u w y z alpha beta gamma delta epsilon zeta mu omega", ' ');
    return names;
}

Formula::Formula(const std::string& typed)
{
    const auto variable = [&](const std::string& name) -> std::string {
        const auto constant = std::ranges::find(constantNames(), name);
        const std::size_t own =
            name.size() == 1 ? std::string_view("xvt").find(name) : std::string_view::npos;
        if (own == std::string_view::npos && constant == constantNames().end()) {
            if (name == "e") {
                return "2.718281828459045";
            }
            throw Refusal(tr("{} is not known: name a constant with one letter, and write a product as k*x",
                             quote(name)));
        }
        uses.insert(name);
        return Expression::nameOf(
            own != std::string_view::npos ? own : firstConstant + (constant - constantNames().begin()));
    };
    // It may be written as a statement: a = …;
    std::string_view text = trimmed(typed);
    if (const std::size_t equals = text.find('=');
        equals != std::string_view::npos && lowerCase(trimmed(text.substr(0, equals))) == "a") {
        text.remove_prefix(equals + 1);
    }
    text.remove_suffix(text.ends_with(';') ? 1 : 0);
    translated = translate(text, {variable});
}

Law::Law(const Parameters& p)
    : formula_(std::make_shared<const Formula>(p.choice("acceleration"))),
      dependsOnVelocity_(formula_->uses.contains("v")),
      isConservative_(!dependsOnVelocity_ && !formula_->uses.contains("t"))
{
    for (const std::string& name : constantNames()) {
        constants_.push_back(p.number(name));
    }
}

double Law::at(double x, double v, double t) const
{
    auto& expression = compiledFor<CompiledFormula>(formula_);
    const std::array state{x, v, t};
    for (std::size_t i = 0; i < expression.variables().size(); ++i) {
        const std::size_t variable = expression.variables()[i];
        expression.values()[i] =
            variable < firstConstant ? state[variable] : constants_[variable - firstConstant];
    }
    return expression.evaluate();
}

double Law::workAgainst(double from, double to) const
{
    if (from == to || !std::isfinite(from + to)) {
        return 0;
    }
    const auto along = [&](double part) { return at(from + (to - from) * part, 0, 0); };
    return (from - to) *
           boost::math::quadrature::gauss_kronrod<double, 15>::integrate(along, 0.0, 1.0, 6, 1e-10);
}

} // namespace timestep::force_law
