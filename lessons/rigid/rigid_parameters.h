#pragma once

#include "engine/rigid/exact/island.h"
#include "engine/sim/lesson_spec.h"

namespace timestep {

// Parameters that the lessons on rigid bodies share.

ParameterSpec policyParameter();
Policy chosenPolicy(const Parameters& p);

/// `scale`, `threshold`, `stick`, `falloff_factor`, `falloff_from`, `falloff_to` and `min_event_speed`.
std::vector<ParameterSpec> impactParameters();
ImpactRules chosenRules(const Parameters& p);

ParameterSpec restitutionParameter(double initial);
ParameterSpec frictionParameter(double initial);
ParameterSpec pushParameter();
std::vector<KeySpec> pushKeys(const std::string& label,
                              const std::function<bool(const Parameters&)>& matters = {});

} // namespace timestep
