#pragma once

#include "lessons/sandbox/picked.h"

#include <functional>

namespace timestep::sandbox {

// What the editor does to a document. Each change is to the scene at its start, so the run starts again.

/// Fixes the view first, so that it does not jump as bodies come and go. A change that would spoil a joint,
/// or overfill the scene, is not made, and false is returned.
bool editScene(Document& document, const std::function<void(Scene&)>& change);
void editBody(Document& document, int body, const std::function<void(BodySpec&)>& change);

/// Makes the bodies that were dropped into the run a part of its start, where they were drawn.
void keepDropped(Document& document);

// Each names what it adds after its kind, and selects it.
void addBody(Document& document, BodySpec body, const std::string& kind);
void addJoint(Document& document, JointSpec joint);
void addSpring(Document& document, SpringSpec spring);

/// A turn about a point, and then a move.
struct Shift {
    Vec2 by;
    double degrees = 0;
    Vec2 about;
};

/// With every body that is pinned or welded to them or slides on them, and with their joints. If several are
/// given, their pulleys and fixed ends go too.
void shiftBodies(Document& document, const std::vector<int>& bodies, const Shift& shift);

void renameBody(Document& document, int body, const std::string& name);
void renameLink(Document& document, int link, const std::string& name);

/// The selected bodies, and the joints and springs that tie them only to each other or to the world.
Scene copyPicked(const Experiment& experiment);
void paste(Document& document, const Scene& part, std::optional<Vec2> at);
void duplicatePicked(Document& document);
void deletePicked(Document& document);

/// Four walls round the view.
void addBoundary(Document& document);

/// What these bodies take up at the start.
Bounds boundsOfBodies(const Scene& scene, const std::vector<int>& bodies);

/// Without the rounding that sums of round numbers leave, so that 0.1 + 0.2 is shown as 0.3.
double tidy(double value);
inline Vec2 tidy(Vec2 point)
{
    return {tidy(point.x), tidy(point.y)};
}

} // namespace timestep::sandbox
