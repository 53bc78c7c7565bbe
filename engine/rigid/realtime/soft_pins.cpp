#include "engine/rigid/realtime/soft_pins.h"

namespace timestep {

void SoftPins::place()
{
    for (std::size_t i = 0; i < arms_.size(); ++i) {
        const Pin& pin = world_.pins[i];
        const Motion a = movers_.motionOf(world_, pin.a);
        const Motion b = movers_.motionOf(world_, pin.b);
        const Vec2 armA = turned(pin.onA, heading(a.angle));
        const Vec2 armB = turned(pin.onB, heading(b.angle));
        arms_[i] = {armA, armB, b.x + armB - a.x - armA, b.angle - a.angle - pin.angle.value_or(0)};
    }
}

void SoftPins::apply(std::size_t pin, Vec2 impulse, double twisting)
{
    const auto applyTo = [&](int body, Vec2 arm, double sign) {
        const Mobility& mobility = world_.bodies()[body].mobility;
        movers_.nudge(body, impulse * (sign * mobility.linear),
                      (cross(arm, impulse) + twisting) * sign * mobility.angular);
    };
    applyTo(world_.pins[pin].a, arms_[pin].a, -1);
    applyTo(world_.pins[pin].b, arms_[pin].b, 1);
}

void SoftPins::warmStart(bool isWanted)
{
    for (std::size_t i = 0; i < arms_.size(); ++i) {
        Pin& pin = world_.pins[i];
        pin.force = isWanted ? pin.force : Vec2{};
        pin.torque = isWanted ? pin.torque : 0;
        apply(i, pin.force * h_, pin.torque * h_);
    }
}

void SoftPins::solve(Softness softness)
{
    // Every other pin first: along a chain each would otherwise have to wait for the last.
    for (std::size_t turn = 0, half = (arms_.size() + 1) / 2; turn < arms_.size(); ++turn) {
        const std::size_t i = turn < half ? 2 * turn : 2 * (turn - half) + 1;
        Pin& pin = world_.pins[i];
        const Arms& arms = arms_[i];
        const Mobility& a = world_.bodies()[pin.a].mobility;
        const Mobility& b = world_.bodies()[pin.b].mobility;
        if (a.linear + b.linear == 0) {
            continue;
        }
        const Quad& ofA = movers_.velocities()[pin.a];
        const Quad& ofB = movers_.velocities()[pin.b];
        const Vec2 slip = Vec2{ofB.x - ofA.x, ofB.y - ofA.y} + perpendicular(arms.b) * ofB.turn -
                          perpendicular(arms.a) * ofA.turn + arms.gap * softness.rate;
        const double turning = pin.angle ? ofB.turn - ofA.turn + arms.twist * softness.rate : 0;

        // K·impulse = −slip. A locked angle adds a third equation, which is eliminated first.
        const Vec2 lever = perpendicular(arms.a) * a.angular + perpendicular(arms.b) * b.angular;
        const double lock = pin.angle ? 1 / (a.angular + b.angular) : 0;
        const double xx = a.along(arms.a.y) + b.along(arms.b.y) - lock * lever.x * lever.x;
        const double yy = a.along(arms.a.x) + b.along(arms.b.x) - lock * lever.y * lever.y;
        const double xy =
            -a.angular * arms.a.x * arms.a.y - b.angular * arms.b.x * arms.b.y - lock * lever.x * lever.y;
        const Vec2 wanted = lever * (lock * turning) - slip;
        const Vec2 rigid =
            Vec2{yy * wanted.x - xy * wanted.y, xx * wanted.y - xy * wanted.x} / (xx * yy - xy * xy);

        const Vec2 impulse = rigid * softness.massShare - pin.force * (h_ * softness.impulseShare);
        const double twisting = -lock * (turning + dot(lever, rigid)) * softness.massShare -
                                pin.torque * h_ * softness.impulseShare;
        pin.force = pin.force + impulse / h_;
        pin.torque += twisting / h_;
        apply(i, impulse, twisting);
    }
}

} // namespace timestep
