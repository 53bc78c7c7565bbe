#pragma once

#include "engine/rigid/definitions.h"
#include "workbench/lesson/lesson_spec.h"
#include "workbench/lesson/settings.h"

namespace timestep {

/// What the lessons on rigid bodies share. Each binds those that it offers, and the rest keep these values.
struct RigidSettings {
    double dt = 0, gravity = 0, restitution = 0, friction = 0, push = 0, substeps = 0;
    double scale = 1, threshold = 0, minEventSpeed = 0, falloffFactor = 1, falloffFrom = 0, falloffTo = 0;
    bool stick = false, warmStarting = true, correction = true, sleep = true;
    std::string solver, policy;

    /// `scale`, `threshold`, `stick`, `falloff_factor`, `falloff_from`, `falloff_to` and `min_event_speed`.
    static Bindings<RigidSettings> parameters();
    ImpactRules rules() const
    {
        return {scale, threshold, minEventSpeed, stick, Falloff{falloffFrom, falloffTo, falloffFactor}};
    }
    /// `base`, with all that these decide.
    WorldSettings over(WorldSettings base) const;
};

ParameterSpec policyParameter();
ParameterSpec restitutionParameter(double initial);
ParameterSpec frictionParameter(double initial);
ParameterSpec pushParameter();
std::vector<KeySpec> pushKeys(const std::string& label,
                              const std::function<bool(const Parameters&)>& matters = {});

} // namespace timestep
