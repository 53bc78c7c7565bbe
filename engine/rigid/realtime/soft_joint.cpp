#include "engine/rigid/realtime/soft_joint.h"

namespace timestep {

SoftJoint::SoftJoint(Joint& joint, const WorldState& world, SolverBodies& bodies, double dt)
    : joint_(&joint), bodies_(&bodies), dt_(dt)
{
    // As they were a substep ago, so that `place` can tell how they are turning.
    rows_ = joint.rows(world.motion[joint.a].after(-dt), world.motion[joint.b].after(-dt));
    for (int i = 0; i < rows_.count; ++i) {
        rows_.rows[i].jacobian = bodies.carried(rows_[i].jacobian, joint.a, joint.b);
        equalities_ += rows_[i].type == JointRow::Type::Equality ? 1 : 0;
    }
    place();
    for (int i = 0; i < rows_.count; ++i) {
        startSpeeds_[i] = bodies.speed(rows_[i].jacobian, joint.a, joint.b);
    }
}

void SoftJoint::place()
{
    const int a = joint_->a;
    const int b = joint_->b;
    const JointRows now = joint_->rows(bodies_->placeOf(a), bodies_->placeOf(b));
    for (int i = 0; i < rows_.count; ++i) {
        const double before = bodies_->speed(rows_[i].jacobian, a, b);
        rows_.rows[i] = {bodies_->carried(now[i].jacobian, a, b), now[i].value, now[i].type};
        curvature_[i] = (bodies_->speed(rows_[i].jacobian, a, b) - before) / dt_;
    }
    weigh();
}

/// The equalities are eliminated from the other rows, as in a Schur complement. Solved in turn instead, a
/// limit would hardly hold a weight on a long arm.
void SoftJoint::weigh()
{
    const auto coupling = [&](int i, int j) {
        return bodies_->coupling(rows_[i].jacobian, rows_[j].jacobian, joint_->a, joint_->b);
    };
    if (equalities_ == 1) {
        equalityMass_[0] = {1 / coupling(0, 0), 0};
    } else if (equalities_ == 2) {
        const double linear =
            bodies_->inverseMassOf(joint_->a).linear + bodies_->inverseMassOf(joint_->b).linear;
        isLongArmed_ = joint_->kind == JointKind::Pin && coupling(0, 0) + coupling(1, 1) > 1000 * linear;
        const double determinant = coupling(0, 0) * coupling(1, 1) - square(coupling(0, 1));
        equalityMass_ = {Vec2{coupling(1, 1), -coupling(0, 1)} / determinant,
                         Vec2{-coupling(0, 1), coupling(0, 0)} / determinant};
    }
    for (int i = equalities_; i < rows_.count; ++i) {
        const Vec2 shared = equalities_ == 2 ? Vec2{coupling(i, 0), coupling(i, 1)} : Vec2{};
        lever_[i] = {-dot(equalityMass_[0], shared), -dot(equalityMass_[1], shared)};
        const double inverseMass = coupling(i, i) + dot(shared, lever_[i]);
        mass_[i] = inverseMass > 1e-12 * coupling(i, i) ? 1 / inverseMass : 0;
    }
}

void SoftJoint::apply(int row, double impulse, bool accumulates)
{
    bodies_->apply(rows_[row].jacobian, impulse, joint_->a, joint_->b);
    joint_->reaction[row] += accumulates ? impulse / dt_ : 0;
}

void SoftJoint::warmStart(bool isWanted)
{
    for (int i = 0; i < rows_.count; ++i) {
        joint_->reaction[i] = isWanted ? joint_->reaction[i] : 0;
        apply(i, joint_->reaction[i] * dt_, false);
    }
}

/// The accumulated impulse of a motor, or of a stop, which is solved as a contact is.
double SoftJoint::wantedImpulse(int row, double speed, Softness softness) const
{
    const double accumulated = joint_->reaction[row] * dt_;
    if (rows_[row].type == JointRow::Type::Motor) {
        const auto toReach = [&](int stop) { return joint_->limits ? rows_[stop].value / dt_ : 1e100; };
        return motorImpulse(accumulated - mass_[row] * speed, mass_[row], joint_->motor->speed,
                            -toReach(row - 2), toReach(row - 1), joint_->motor->strongest * dt_);
    }
    return normalImpulse(accumulated, mass_[row], speed, rows_[row].value, 1 / dt_, softness);
}

void SoftJoint::solve(Softness softness, double ahead, bool accumulates)
{
    const auto speed = [&](int i) {
        return bodies_->speed(rows_[i].jacobian, joint_->a, joint_->b) + curvature_[i] * ahead;
    };
    const auto ofEqualities = [&](const auto& number) {
        return Vec2{equalities_ > 0 ? number(0) : 0, equalities_ > 1 ? number(1) : 0};
    };
    const auto applyToEqualities = [&](Vec2 impulse) {
        for (int i = 0; i < equalities_; ++i) {
            apply(i, i == 0 ? impulse.x : impulse.y, accumulates);
        }
    };

    // A soft row leaves a little slip, which would set a small body on a long arm spinning wildly.
    softness = isLongArmed_ ? Softness{softness.biasRate} : softness;
    const auto slip = [&] {
        return ofEqualities([&](int i) { return speed(i) + rows_[i].value * softness.biasRate; });
    };

    // A motor is too weak to matter in an impact, and comes first, so that a limit has the last word.
    for (int i = rows_.count - (joint_->motor && !accumulates ? 2 : 1); i >= equalities_; --i) {
        const double change =
            wantedImpulse(i, speed(i) + dot(lever_[i], slip()), softness) - joint_->reaction[i] * dt_;
        const double impulse = accumulates ? change : std::max(0.0, change);
        apply(i, impulse, accumulates);
        applyToEqualities(lever_[i] * impulse);
    }
    Vec2 accumulated = ofEqualities([&](int i) { return joint_->reaction[i] * dt_; });
    for (int i = equalities_; i < rows_.count;
         ++i) { // what goes with a limit or a motor has been softened with that
        accumulated = accumulated - lever_[i] * (joint_->reaction[i] * dt_);
    }
    const Vec2 left = slip();
    applyToEqualities(Vec2{dot(equalityMass_[0], left), dot(equalityMass_[1], left)} * -softness.massScale -
                      accumulated * softness.impulseScale);
}

/// An impulse does work at the mean of the speeds before and after it.
void SoftJoint::endSubstep(double slowestImpact)
{
    for (int i = equalities_; i < rows_.count; ++i) {
        const double after = bodies_->speed(rows_[i].jacobian, joint_->a, joint_->b);
        const double before = std::exchange(startSpeeds_[i], after);
        const double work = joint_->reaction[i] * dt_ * (before + after) / 2;
        if (rows_[i].type == JointRow::Type::Motor) {
            joint_->work += work;
        } else if (-before > slowestImpact && work < 0) {
            fastestStop_ = std::max(fastestStop_, -before);
            lostAtStops_ -= work;
        }
    }
}

std::optional<Event> SoftJoint::event(const WorldState& world, double t) const
{
    if (lostAtStops_ == 0) {
        return std::nullopt;
    }
    Event event =
        stopEvent(world, t, joint_->a, joint_->b, world.motion[joint_->a].pose().toWorld(joint_->onA));
    event.speed = fastestStop_;
    event.energyLost = lostAtStops_;
    return event;
}

} // namespace timestep
