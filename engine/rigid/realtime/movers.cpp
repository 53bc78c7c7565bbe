#include "engine/rigid/realtime/movers.h"

#include "engine/math/wide.h"

namespace timestep {

namespace {

Quad quadOf(Vec2 v, double turn, double lightness)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(turn),
            static_cast<float>(lightness)};
}

/// Calls `work` with each of the four parts of every body's quad.
template <class Work>
void forEachPart(std::size_t count, const Work& work)
{
    withWidestVectors([&] {
        inBlocks(static_cast<Index>(count), [&](Index i) {
            work(i, &Quad::x);
            work(i, &Quad::y);
            work(i, &Quad::turn);
            work(i, &Quad::lightness);
        });
    });
}

} // namespace

void Movers::load(const World& world, double h)
{
    h_ = h;
    const auto count = static_cast<std::size_t>(inWholeBlocks(std::ssize(world.motion)));
    for (std::vector<Quad>* quads : {&velocities_, &kicks_, &lastMoves_, &travels_}) {
        quads->assign(count, {});
    }
    damped_.clear();
    const auto fall = static_cast<float>(-world.gravity * h);
    for (int i = 0; i < world.ground(); ++i) {
        const Body& body = world.bodies()[i];
        velocities_[i] = quadOf(world.motion[i].v, world.motion[i].spin, body.mobility.linear);
        kicks_[i].y = body.isDynamic() ? fall : 0;
        if (body.linearDamping + body.angularDamping > 0) {
            damped_.push_back(i);
        }
    }
    for (const auto& push : world.pushes) {
        kicks_[push.first] = quadOf(world.steadyAcceleration(push.first) * h, 0, 0);
    }
    untouched_ = velocities_;
}

void Movers::accelerate(const World& world, bool repeatsContacts)
{
    forEachPart(velocities_.size(),
                [now = velocities_.data(), untouched = untouched_.data(), kicks = kicks_.data(),
                 repeat = repeatsContacts ? 1.0F : 0.0F](Index i, float Quad::*part) {
                    const float fromContacts = now[i].*part - untouched[i].*part;
                    untouched[i].*part = now[i].*part + kicks[i].*part;
                    now[i].*part = untouched[i].*part + repeat * fromContacts;
                });
    for (const int i : damped_) {
        Motion motion = motionOf(world, i);
        motion.v = motion.v * portable::exp(-world.bodies()[i].linearDamping * h_);
        motion.spin *= portable::exp(-world.bodies()[i].angularDamping * h_);
        change(i, motion);
    }
    for (const Spring& spring : world.springs) {
        Motion a = motionOf(world, spring.a);
        Motion b = motionOf(world, spring.b);
        spring.kick(a, world.bodies()[spring.a].mobility, b, world.bodies()[spring.b].mobility, h_);
        change(spring.a, a);
        change(spring.b, b);
    }
}

void Movers::move()
{
    forEachPart(velocities_.size(),
                [now = velocities_.data(), moves = lastMoves_.data(), travels = travels_.data(),
                 h = static_cast<float>(h_)](Index i, float Quad::*part) {
                    moves[i].*part = now[i].*part * h;
                    travels[i].*part += now[i].*part * h;
                });
}

Motion Movers::motionOf(const World& world, int body) const
{
    const Motion& start = world.motion[body];
    const Quad& travel = travels_[body];
    const Quad& now = velocities_[body];
    return {start.x + Vec2{travel.x, travel.y}, start.angle + travel.turn, {now.x, now.y}, now.turn};
}

void Movers::change(int body, const Motion& motion)
{
    const Quad& now = velocities_[body];
    nudge(body, motion.v - Vec2{now.x, now.y}, motion.spin - now.turn);
}

} // namespace timestep
