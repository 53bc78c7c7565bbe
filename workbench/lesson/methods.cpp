#include "workbench/lesson/methods.h"

#include "workbench/formula/rule.h"
#include "workbench/text/names.h"
#include "workbench/text/text.h"

namespace timestep {

namespace {

struct MethodName {
    std::string key;
    std::string label;
    Method::Kind kind;
    std::string typed; ///< the same, as a rule
};

const std::vector<MethodName>& methodNames()
{
    static const std::vector<MethodName> names{
        {"explicit-euler", tr("Explicit Euler"), Method::ExplicitEuler,
         "a1 = a(x, v, t)\nx = x + v*dt\nv = v + a1*dt"},
        {"semi-implicit-euler", tr("Semi-implicit Euler"), Method::SemiImplicitEuler,
         "v = v + a(x, v, t)*dt\nx = x + v*dt"},
        {"implicit-euler", tr("Implicit Euler"), Method::ImplicitEuler},
        {"midpoint", tr("Midpoint"), Method::Midpoint,
         "x2 = x + v*dt/2\nv2 = v + a(x, v, t)*dt/2\nx = x + v2*dt\nv = v + a(x2, v2, t + dt/2)*dt"},
        {"verlet", tr("Verlet"), Method::Verlet,
         "a1 = a(x, v, t)\nx = x + v*dt + a1*dt^2/2\na2 = a(x, v + a1*dt, t + dt)\nv = v + (a1 + a2)*dt/2"},
        {"rk4", tr("RK4"), Method::Rk4,
         "a1 = a(x, v, t)\nv2 = v + a1*dt/2\na2 = a(x + v*dt/2, v2, t + dt/2)\nv3 = v + a2*dt/2\na3 = a(x + "
         "v2*dt/2, v3, t + dt/2)\n"
         "v4 = v + a3*dt\na4 = a(x + v3*dt, v4, t + dt)\nx += (v + 2v2 + 2v3 + v4)*dt/6\nv += (a1 + 2a2 + "
         "2a3 + a4)*dt/6"},
        {"implicit-midpoint", tr("Implicit midpoint"), Method::ImplicitMidpoint},
        {"adaptive", tr("Adaptive"), Method::Adaptive},
        {"custom", tr("Your own"), Method::Custom},
    };
    return names;
}

} // namespace

ParameterSpec integratorParameter(const std::string& initial)
{
    ParameterSpec spec{.key = "integrator",
                       .label = tr("Integrator"),
                       .initial = initial,
                       .help = tr("The rule that turns this step's state into the next."),
                       .numerical = true};
    for (const MethodName& name : methodNames()) {
        spec.choices.push_back({name.key, name.label});
    }
    return spec;
}

ParameterSpec updateParameter(const ParameterSpec& integrator)
{
    ParameterSpec spec{.key = "update",
                       .label = tr("Your rule"),
                       .initial = methodNames()[1].typed,
                       .help =
                           tr("Assignments, in order, with x, v, t, dt, a(x, v, t) and names of your own."),
                       .numerical = true,
                       .watches = true};
    spec.matters = [outer = integrator.matters](const Parameters& p) {
        return p.choice("integrator") == "custom" && (!outer || outer(p));
    };
    spec.checkText = [](const std::string& text) { const Rule checked(text); };
    spec.hasLines = true;
    for (const MethodName& name : methodNames()) {
        if (!name.typed.empty()) {
            spec.examples.push_back({name.typed, name.label});
        }
    }
    return spec;
}

std::optional<std::string> ruleText(const Parameters& parameters)
{
    const MethodName& name = findByKey(parameters.choice("integrator"), methodNames(), tr("integrator"));
    return name.kind == Method::Custom ? parameters.choice("update")
           : name.typed.empty()        ? std::nullopt
                                       : std::optional(name.typed);
}

Method chosenMethod(const Parameters& parameters)
{
    if (parameters.choice("integrator") == referenceIntegrator) {
        return Method::Reference;
    }
    const Method::Kind kind =
        findByKey(parameters.choice("integrator"), methodNames(), tr("integrator")).kind;
    if (kind != Method::Custom) {
        return kind;
    }
    // Every slider move asks again, and reading a rule takes a millisecond.
    constexpr std::size_t mostKept = 16;
    thread_local std::map<std::string, std::shared_ptr<const Rule>> rules;
    const std::string& text = parameters.choice("update");
    if (!rules.contains(text)) {
        if (rules.size() == mostKept) {
            rules.clear();
        }
        rules.emplace(text, std::make_shared<const Rule>(text));
    }
    return {kind, rules.at(text)};
}

} // namespace timestep
