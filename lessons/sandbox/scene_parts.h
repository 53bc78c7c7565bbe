#pragma once

#include "workbench/lesson/scene.h"

namespace timestep::sandbox {

// What the ready-made scenes are built from. Bodies have a density of 1 kg/m².

/// A box from corner to corner, which never moves.
inline void addWall(Scene& scene, const Bounds& box, double friction = 0.6)
{
    scene.add({.shapes = boxShape(box.x.size(), box.y.size()),
               .position = box.centre(),
               .friction = friction,
               .type = BodyType::Static});
}

inline void addFloor(Scene& scene, double width = 200)
{
    addWall(scene, {{-width / 2, width / 2}, {-1, 0}});
}

/// Walls round the outside of `inside`.
inline void addRoom(Scene& scene, const Bounds& inside, double thickness, double friction, bool hasLid)
{
    const Bounds outside = inside.grown(thickness);
    addWall(scene, {outside.x, {outside.y.low, inside.y.low}}, friction);
    addWall(scene, {{outside.x.low, inside.x.low}, inside.y}, friction);
    addWall(scene, {{inside.x.high, outside.x.high}, inside.y}, friction);
    if (hasLid) {
        addWall(scene, {outside.x, {inside.y.high, outside.y.high}}, friction);
    }
    scene.stage = inside.grown(1.5 * thickness);
}

inline BodySpec crate(Vec2 position, Vec2 size = {1, 1})
{
    return {
        .shapes = boxShape(size.x, size.y), .position = position, .mass = size.x * size.y, .friction = 0.6};
}

inline BodySpec ball(Vec2 position, double radius)
{
    return {
        .shapes = circleShape(radius), .position = position, .mass = pi * radius * radius, .friction = 0.6};
}

inline BodySpec named(const char* name, BodySpec body)
{
    body.name = name;
    return body;
}

} // namespace timestep::sandbox
