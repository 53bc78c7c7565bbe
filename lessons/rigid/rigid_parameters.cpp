#include "lessons/rigid/rigid_parameters.h"

#include "engine/text/names.h"

namespace timestep {

ParameterSpec policyParameter()
{
    return choiceParameter(
        "policy", tr("Policy"),
        {{"hybrid", tr("Hybrid")}, {"simultaneous", tr("Simultaneous")}, {"serial", tr("Serial")}},
        tr("What is solved together when several contacts touch at one instant."));
}

Policy chosenPolicy(const Parameters& p)
{
    const std::string key = p.contains("policy") ? p.choice("policy") : "hybrid";
    return key == "serial" ? Policy::Serial : key == "simultaneous" ? Policy::Simultaneous : Policy::Hybrid;
}

std::vector<ParameterSpec> impactParameters()
{
    const auto speed = [](const char* key, const std::string& label, double initial, double most,
                          const std::string& help) {
        return numberParameter(key, label, "m/s", initial, {0, most}, {0, 1e12}, help);
    };
    const auto fallsOff = [](const Parameters& p) { return p.number("falloff_factor") != 1; };
    return {
        numberParameter("scale", tr("Bounce scale"), "", 1, {0, 1}, {0, 1e6},
                        tr("Multiplies the restitution of every hit.")),
        speed("threshold", tr("No bounce below"), 0, 5,
              tr("A slower hit does not bounce at all, so things settle sooner.")),
        switchParameter("stick", tr("Hits stick"), false, tr("The two leave, and stay, as one body.")),
        numberParameter("falloff_factor", tr("Bounce when fast"), "", 1, {0, 1}, {0, 1e6},
                        tr("The share of its restitution that a fast hit keeps.")),
        speed("falloff_from", tr("Fading from"), 5, 30, tr("Slower hits keep all their restitution."))
            .onlyIf(fallsOff),
        speed("falloff_to", tr("Faded by"), 20, 30, tr("Faster hits lose no more of it.")).onlyIf(fallsOff),
        speed("min_event_speed", tr("List hits from"), 0, 5,
              tr("Slower hits happen all the same, but raise no event."))
            .forWatching(),
    };
}

ImpactRules chosenRules(const Parameters& p)
{
    if (!p.contains("scale")) {
        return {};
    }
    return {p.number("scale"), p.number("threshold"), p.number("min_event_speed"), p.isOn("stick"),
            Falloff{p.number("falloff_from"), p.number("falloff_to"), p.number("falloff_factor")}};
}

ParameterSpec restitutionParameter(double initial)
{
    return numberParameter("restitution", tr("Restitution"), "", initial, {0, 1}, {0, 1},
                           tr("The speed of parting, as a share of the speed of closing."))
        .atStart();
}

ParameterSpec frictionParameter(double initial)
{
    return numberParameter("friction", tr("Friction"), "", initial, {0, 1.5}, {0, 1e6},
                           tr("The most that a contact can rub, as a share of how hard it pushes."))
        .atStart();
}

ParameterSpec pushParameter()
{
    return numberParameter("push", tr("Arrow keys' push"), "N/kg", 15, {0, 50}, {0, 1e6},
                           tr("The force for each kilogram of the body that they push."))
        .underMore();
}

std::vector<KeySpec> pushKeys(const std::string& label, const std::function<bool(const Parameters&)>& matters)
{
    return {{"left", label, matters},
            {"right", label, matters},
            {"up", label, matters},
            {"down", label, matters}};
}

} // namespace timestep
