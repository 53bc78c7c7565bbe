// Hoops: throw a ball through a hoop that is 4 m away. Give the speed of each throw, as in `hoops 6 7.5 9`.

#include "engine/rigid/world.h"

#include <cstdio>
#include <cstdlib>
#include <span>

using namespace timestep;

constexpr Vec2 hand{0, 2};
constexpr Vec2 hoop{4, 3};

/// Returns whether it scored.
bool takeThrow(World& world, BodyId basket, double speed)
{
    const BodyId ball = world.add({.shape = Circle{0.12}, .position = hand, .mass = 0.6, .restitution = 0.6});
    world.applyImpulse(ball, heading(55 * degree) * (0.6 * speed));

    bool hasScored = false;
    for (int frame = 0; frame < 180; ++frame) {
        for (const Impact& impact : world.step(1.0 / 60)) {
            std::printf("  it bounces at (%.1f, %.1f), at %.1f m/s\n", impact.point.x, impact.point.y,
                        impact.speed);
        }
        for (const SensorEvent& event : world.sensorEvents()) {
            hasScored |= event.entered && event.sensor == basket && world.body(ball).velocity.y < 0;
        }
    }
    world.remove(ball);
    return hasScored;
}

int main(int argc, char** argv)
{
    World world;
    world.add({.shape = Box{40, 1}, .type = BodyType::Static, .position = {0, -0.5}}); // the floor
    world.add(
        {.shape = Box{0.05, 1}, .type = BodyType::Static, .position = hoop + Vec2{0.45, 0.4}}); // the board
    for (const double side : {-0.25, 0.25}) {                                                   // the rim
        world.add({.shape = Circle{0.02}, .type = BodyType::Static, .position = hoop + Vec2{side, 0}});
    }
    const BodyId basket = world.add({.shape = Box{0.1, 0.02},
                                     .type = BodyType::Static,
                                     .position = hoop - Vec2{0, 0.15},
                                     .isSensor = true});

    if (const auto seen = world.castRay(hand, hoop + Vec2{2, 1})) {
        std::printf("the board is %.1f m away\n", length(seen->point - hand));
    }
    for (const char* speed : std::span(argv, argc).subspan(1)) {
        std::printf("%s m/s:\n", speed);
        std::puts(takeThrow(world, basket, std::atof(speed)) ? "  a basket!" : "  a miss");
    }
}
