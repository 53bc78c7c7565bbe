#pragma once

#include "workbench/lesson/scene_world.h"
#include "workbench/lesson/signal.h"

namespace timestep {

/// `NAME.x`, `.y`, `.angle`, `.vx`, `.vy`, `.spin` and, last, `.energy`.
std::vector<SignalSpec> signalsOfBody(const std::string& name, int body);

/// The same for a body of a scene, in its colour.
std::vector<SignalSpec> signalsOfBody(const Scene& scene, int body);

/// `NAME.force`, and for a joint that can carry one, `NAME.torque`.
std::vector<SignalSpec> signalsOfLink(const Scene& scene, int link);

/// The one that `key` names, if it is of a body, joint or spring in the scene.
std::optional<SignalSpec> findPartSignal(const Scene& scene, std::string_view key);

/// Adds their values to a row.
void sampleParts(const std::vector<SignalSpec>& specs, const SceneWorld& world, double dt, Row& row);

} // namespace timestep
