#include "engine/rigid/realtime/soft_pins.h"

namespace timestep {

namespace {

/// `heading`, by its series for the small turn of one substep.
Vec2 smallHeading(double angle)
{
    const double s = angle * angle;
    return s > 0.04 ? heading(angle)
                    : Vec2{1 - s * (1.0 / 2 - s * (1.0 / 24)), angle * (1 - s * (1.0 / 6 - s * (1.0 / 120)))};
}

} // namespace

SoftPins::SoftPins(WorldState& world, SolverBodies& bodies, double dt)
    : world_(world), bodies_(bodies), dt_(dt), placed_(world.pins.size()),
      rotations_(world.pins.empty() ? 0 : world.motion.size())
{
    for (const Pin& pin : world.pins) {
        for (const int body : {pin.a, pin.b}) {
            if (!holds(body)) {
                pinned_.push_back(body);
                rotations_[body] = heading(world.motion[body].angle);
            }
        }
    }
    place();
}

void SoftPins::place()
{
    for (const int body : pinned_) {
        rotations_[body] = turned(rotations_[body], smallHeading(bodies_.lastMoves()[body].angular));
    }
    for (std::size_t i = 0; i < placed_.size(); ++i) {
        const Pin& pin = world_.pins[i];
        const Motion ofA = bodies_.motionOf(world_, pin.a);
        const Motion ofB = bodies_.motionOf(world_, pin.b);
        const InverseMass& a = world_.bodies()[pin.a].inverseMass;
        const InverseMass& b = world_.bodies()[pin.b].inverseMass;
        const Vec2 armA = turned(pin.onA, rotations_[pin.a]);
        const Vec2 armB = turned(pin.onB, rotations_[pin.b]);

        const auto inward = [&](Vec2 arm, double spin) {
            return arm * -std::min(square(spin), 0.25 / square(dt_));
        };

        // The inverse of J·M⁻¹·Jᵀ. A locked angle adds a third equation, which is eliminated first.
        const bool canMove = a.linear + b.linear > 0;
        const Vec2 lever = perpendicular(armA) * a.angular + perpendicular(armB) * b.angular;
        const double lock = pin.angle && canMove ? 1 / (a.angular + b.angular) : 0;
        const double xx = a.along(armA.y) + b.along(armB.y) - lock * lever.x * lever.x;
        const double yy = a.along(armA.x) + b.along(armB.x) - lock * lever.y * lever.y;
        const double xy =
            -a.angular * armA.x * armA.y - b.angular * armB.x * armB.y - lock * lever.x * lever.y;
        const double perDeterminant = canMove ? 1 / (xx * yy - xy * xy) : 0;
        placed_[i] = {armA,
                      armB,
                      ofB.x + armB - ofA.x - armA,
                      ofB.angle - ofA.angle - pin.angle.value_or(0),
                      inward(armB, ofB.spin) - inward(armA, ofA.spin),
                      lever,
                      lock,
                      yy * perDeterminant,
                      -xy * perDeterminant,
                      xx * perDeterminant};
    }
}

inline void SoftPins::apply(std::size_t pin, Vec2 impulse, double twisting)
{
    const auto applyTo = [&](int body, Vec2 arm, double sign) {
        const InverseMass& inverseMass = world_.bodies()[body].inverseMass;
        bodies_.nudge(body, impulse * (sign * inverseMass.linear),
                      (cross(arm, impulse) + twisting) * sign * inverseMass.angular);
    };
    applyTo(world_.pins[pin].a, placed_[pin].armA, -1);
    applyTo(world_.pins[pin].b, placed_[pin].armB, 1);
}

void SoftPins::warmStart(bool isWanted)
{
    for (std::size_t i = 0; i < placed_.size(); ++i) {
        Pin& pin = world_.pins[i];
        pin.reaction = isWanted ? pin.reaction : decltype(pin.reaction){};
        apply(i, pin.force() * dt_, pin.reaction[2] * dt_);
    }
}

/// A body moves along chords, and its pin along arcs. So it is the slip half a substep `ahead`, or behind,
/// that must be zero. Taking away the slip at the ends instead would bleed a whirling body of (ω·dt)² of its
/// energy each time.
void SoftPins::sweep(Softness softness, double ahead, double forcePerImpulse)
{
    // Every other pin first: along a chain each would otherwise have to wait for the last.
    for (std::size_t turn = 0, half = (placed_.size() + 1) / 2; turn < placed_.size(); ++turn) {
        const std::size_t i = turn < half ? 2 * turn : 2 * (turn - half) + 1;
        Pin& pin = world_.pins[i];
        const Placed& own = placed_[i];
        const Motion a = bodies_.velocityOf(pin.a);
        const Motion b = bodies_.velocityOf(pin.b);
        const Vec2 slip = b.v - a.v + perpendicular(own.armB) * b.spin - perpendicular(own.armA) * a.spin +
                          own.centripetal * ahead + own.gap * softness.biasRate;
        const double turning = b.spin - a.spin + own.twist * softness.biasRate;
        const Vec2 wanted = own.lever * (own.twistingMass * turning) - slip;
        const Vec2 rigid{own.massXX * wanted.x + own.massXY * wanted.y,
                         own.massXY * wanted.x + own.massYY * wanted.y};

        const Vec2 impulse = rigid * softness.massScale - pin.force() * (dt_ * softness.impulseScale);
        const double twisting = -own.twistingMass * (turning + dot(own.lever, rigid)) * softness.massScale -
                                pin.reaction[2] * dt_ * softness.impulseScale;
        pin.reaction[0] += impulse.x * forcePerImpulse;
        pin.reaction[1] += impulse.y * forcePerImpulse;
        pin.reaction[2] += twisting * forcePerImpulse;
        apply(i, impulse, twisting);
    }
}

} // namespace timestep
