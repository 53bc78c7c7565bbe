#include "lessons/rigid/rigid_settings.h"

#include "workbench/text/names.h"

namespace timestep {

WorldSettings RigidSettings::over(WorldSettings base) const
{
    base.gravity = {0, -gravity};
    base.solver = solver == "realtime" ? Solver::Realtime : Solver::Exact;
    base.rules = rules();
    base.restitution = base.restitution ? std::optional(restitution) : std::nullopt;
    base.substeps = static_cast<int>(substeps);
    base.warmStarting = warmStarting;
    base.positionCorrection = correction;
    base.sleep = sleep;
    base.policy = policy == "serial"         ? Policy::Serial
                  : policy == "simultaneous" ? Policy::Simultaneous
                                             : Policy::Hybrid;
    return base;
}

ParameterSpec policyParameter()
{
    return choiceParameter(
        "policy", tr("Policy"),
        {{"hybrid", tr("Hybrid")}, {"simultaneous", tr("Simultaneous")}, {"serial", tr("Serial")}},
        tr("What is solved together when several contacts touch at one instant."));
}

Bindings<RigidSettings> RigidSettings::parameters()
{
    const auto speed = [](const char* key, const std::string& label, double initial, double most,
                          const std::string& help) {
        return numberParameter(key, label, "m/s", initial, {0, most}, {0, 1e12}, help);
    };
    const auto fallsOff = [](const RigidSettings& p) { return p.falloffFactor != 1; };
    return {
        {&RigidSettings::scale, numberParameter("scale", tr("Bounce scale"), "", 1, {0, 1}, {0, 1e6},
                                                tr("Multiplies the restitution of every impact."))},
        {&RigidSettings::threshold,
         speed("threshold", tr("No bounce below"), 0, 5,
               tr("A slower impact does not bounce at all, so things settle sooner."))},
        {&RigidSettings::stick,
         switchParameter("stick", tr("Impacts stick"), false, tr("The two leave, and stay, as one body."))},
        {&RigidSettings::falloffFactor,
         numberParameter("falloff_factor", tr("Bounce when fast"), "", 1, {0, 1}, {0, 1e6},
                         tr("The share of its restitution that a fast impact keeps."))},
        {&RigidSettings::falloffFrom,
         speed("falloff_from", tr("Fading from"), 5, 30, tr("Slower impacts keep all their restitution."))
             .onlyIf(fallsOff)},
        {&RigidSettings::falloffTo,
         speed("falloff_to", tr("Faded by"), 20, 30, tr("Faster hits lose no more of it.")).onlyIf(fallsOff)},
        {&RigidSettings::minEventSpeed, speed("min_event_speed", tr("List impacts from"), 0, 5,
                                              tr("Slower impacts happen all the same, but raise no event."))
                                            .forWatching()},
    };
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
                           tr("The most friction that a contact can have, as a share of its normal force."))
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
