#pragma once

#include "workbench/document/json.h"
#include "workbench/lesson/scene.h"

namespace timestep {

/// Refuses a mistake by the body, or else the place, that it is in.
Scene readScene(const Json& json);

BodySpec readBody(const Json& json);
OrderedJson bodyJson(const Shared<BodySpec>& body);

/// One body, joint, spring or zone to a line.
std::string writeScene(const Scene& scene);

} // namespace timestep
