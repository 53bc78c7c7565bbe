#pragma once

#include "workbench/lesson/scene_world.h"
#include "workbench/lesson/signal.h"

namespace timestep {

/// `NAME.x`, `.y`, `.angle`, `.vx`, `.vy`, `.spin` and, last, `.energy`.
std::vector<SignalSpec> signalsOfBody(const std::string& name, int body);

/// The one that `key` names, if it is of a body in the scene.
std::optional<SignalSpec> findBodySignal(const Scene& scene, std::string_view key);

double valueOf(const SignalSpec& signal, const SceneWorld& world);

} // namespace timestep
