#pragma once

#include "lessons/sandbox/settings.h"
#include "workbench/run/experiment.h"

namespace timestep::sandbox {

// What the editor does to a document. Each change is to the scene at its start, so the run starts again.

/// What is selected: two cosmetic parameters, so that undo brings it back.
struct Picked {
    enum class Kind { Nothing, Body, Pin, Spring, Zone };
    Kind kind = Kind::Nothing;
    int number = 0;

    bool operator==(const Picked&) const = default;
    std::optional<int> body() const { return kind == Kind::Body ? std::optional(number) : std::nullopt; }
};

Bindings<Settings> pickedParameters();
/// Nothing, if the scene no longer has it.
Picked pickedIn(const Scene& scene, const Settings& p);
/// A body that can move is also graphed.
void pick(Document& document, Picked picked);

/// Fixes the view first, so that it does not jump as bodies come and go.
void editScene(Document& document, const std::function<void(Scene&)>& change);
void editBody(Document& document, int body, const std::function<void(BodySpec&)>& change);

/// Names it after `kind`, and selects it. A full scene is left as it is.
void addBody(Document& document, BodySpec body, const std::string& kind);
/// With every body that is pinned to it, and their pins and the ends of their springs.
void moveBody(Document& document, int body, Vec2 by);
void renameBody(Document& document, int body, const std::string& name);

void duplicatePicked(Document& document);
void deletePicked(Document& document);
/// Four walls round the view.
void addBoundary(Document& document);

/// Without the rounding that sums of round numbers leave, so that 0.1 + 0.2 is shown as 0.3.
double tidy(double value);
inline Vec2 tidy(Vec2 point)
{
    return {tidy(point.x), tidy(point.y)};
}

} // namespace timestep::sandbox
