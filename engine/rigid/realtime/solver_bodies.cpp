#include "engine/rigid/realtime/solver_bodies.h"

#include "engine/math/wide.h"

namespace timestep {

namespace {

PackedMotion packed(Vec2 v, double angular, double inverseMass)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(angular),
            static_cast<float>(inverseMass)};
}

/// Calls `work` with each of the four parts of every body's motion.
template <class Work>
void forEachPart(std::size_t count, const Work& work)
{
    withWidestVectors([&] {
        inBlocks(static_cast<Index>(count), [&](Index i) {
            work(i, &PackedMotion::x);
            work(i, &PackedMotion::y);
            work(i, &PackedMotion::angular);
            work(i, &PackedMotion::inverseMass);
        });
    });
}

} // namespace

void SolverBodies::load(const WorldState& world, const Welded& welded, const Sleep& sleep, double dt)
{
    world_ = &world;
    welded_ = &welded;
    dt_ = dt;
    const auto count = static_cast<std::size_t>(inWholeBlocks(std::ssize(world.motion)));
    for (std::vector<PackedMotion>* motions : {&velocities_, &velocityChanges_, &lastMoves_, &travels_}) {
        motions->assign(count, {});
    }
    damped_.clear();
    const PackedMotion fall = packed(world.settings.gravity * dt, 0, 0);
    for (int i = 0; i < world.ground(); ++i) {
        if (!sleep.holds(i) && world.carrierOf(i) == i) {
            const Body& body = welded.wholeOf(world, i);
            const Motion& now = world.motion[i];
            velocities_[i] = packed(now.v - perpendicular(welded.offsetOf(i)) * now.spin, now.spin,
                                    body.inverseMass.linear);
            velocityChanges_[i] = body.isDynamic() ? fall : PackedMotion();
            if (body.linearDamping + body.angularDamping > 0) {
                damped_.push_back(i);
            }
        }
    }
    for (const auto& [body, push] : world.forces) {
        const InverseMass& whole = inverseMassOf(body);
        const double torque = push.torque + cross(welded.offsetOf(body), push.force);
        PackedMotion& change = velocityChanges_[world.carrierOf(body)];
        change = packed(Vec2{change.x, change.y} + push.force * (whole.linear * dt),
                        change.angular + torque * whole.angular * dt, 0);
    }
    untouched_ = velocities_;
}

Vec2 SolverBodies::offsetOf(int body) const
{
    const Vec2 atStart = welded_->offsetOf(body);
    return atStart == Vec2{} ? atStart : turned(atStart, heading(travel(body).angular));
}

Motion SolverBodies::placeOf(int body) const
{
    const Motion moved = after(world_->motion[body], world_->carrierOf(body));
    return {moved.x + (offsetOf(body) - welded_->offsetOf(body)), moved.angle};
}

Jacobian SolverBodies::carried(Jacobian row, int a, int b) const
{
    row.angularA += cross(offsetOf(a), row.linearA);
    row.angularB += cross(offsetOf(b), row.linearB);
    return row;
}

void SolverBodies::addToUntouched(std::span<const int> carriers, float sign)
{
    for (const int slot : carriers) {
        const PackedMotion now = velocities_[slot];
        PackedMotion& sum = untouched_[slot];
        sum = {sum.x + sign * now.x, sum.y + sign * now.y, sum.angular + sign * now.angular,
               sum.inverseMass + sign * now.inverseMass};
    }
}

void SolverBodies::integrateVelocities(bool repeatsContacts)
{
    forEachPart(velocities_.size(),
                [now = velocities_.data(), untouched = untouched_.data(),
                 velocityChanges = velocityChanges_.data(),
                 repeat = repeatsContacts ? 1.0F : 0.0F](Index i, float PackedMotion::*part) {
                    const float fromContacts = now[i].*part - untouched[i].*part;
                    untouched[i].*part = now[i].*part + velocityChanges[i].*part;
                    now[i].*part = untouched[i].*part + repeat * fromContacts;
                });
}

void SolverBodies::damp()
{
    for (const int i : damped_) {
        const Motion now = velocityOf(i);
        const Body& body = welded_->wholeOf(*world_, i);
        nudge(i, now.v * (1 / (1 + body.linearDamping * dt_) - 1),
              now.spin * (1 / (1 + body.angularDamping * dt_) - 1));
    }
}

void SolverBodies::delayChange(int body, double time)
{
    const int slot = world_->carrierOf(body);
    delays_.push_back({slot, static_cast<float>(time), velocities_[slot]});
}

void SolverBodies::integratePositions()
{
    forEachPart(velocities_.size(),
                [now = velocities_.data(), moves = lastMoves_.data(), travels = travels_.data(),
                 dt = static_cast<float>(dt_)](Index i, float PackedMotion::*part) {
                    moves[i].*part = now[i].*part * dt;
                    travels[i].*part += now[i].*part * dt;
                });
    // A body's first delay in a substep is the one that counts.
    std::ranges::stable_sort(delays_, {}, &Delay::body);
    const auto isSameBody = [](const Delay& a, const Delay& b) { return a.body == b.body; };
    delays_.erase(std::unique(delays_.begin(), delays_.end(), isSameBody), delays_.end());
    for (const Delay& delay : delays_) {
        for (float PackedMotion::*part : {&PackedMotion::x, &PackedMotion::y, &PackedMotion::angular}) {
            const float correction =
                (delay.velocity.*part + velocityChanges_[delay.body].*part - velocities_[delay.body].*part) *
                delay.time;
            lastMoves_[delay.body].*part += correction;
            travels_[delay.body].*part += correction;
        }
    }
    delays_.clear();
}

} // namespace timestep
