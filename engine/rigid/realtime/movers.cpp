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

void Movers::accelerate(bool repeatsContacts)
{
    forEachPart(velocities_.size(),
                [now = velocities_.data(), untouched = untouched_.data(), kicks = kicks_.data(),
                 repeat = repeatsContacts ? 1.0F : 0.0F](Index i, float Quad::*part) {
                    const float fromContacts = now[i].*part - untouched[i].*part;
                    untouched[i].*part = now[i].*part + kicks[i].*part;
                    now[i].*part = untouched[i].*part + repeat * fromContacts;
                });
}

void Movers::damp(const World& world)
{
    for (const int i : damped_) {
        const Motion now = velocityOf(i);
        const Body& body = world.bodies()[i];
        nudge(i, now.v * (1 / (1 + body.linearDamping * h_) - 1),
              now.spin * (1 / (1 + body.angularDamping * h_) - 1));
    }
}

void Movers::delayChange(int body, double time)
{
    delays_.push_back({body, static_cast<float>(time), velocities_[body]});
}

void Movers::move()
{
    forEachPart(velocities_.size(),
                [now = velocities_.data(), moves = lastMoves_.data(), travels = travels_.data(),
                 h = static_cast<float>(h_)](Index i, float Quad::*part) {
                    moves[i].*part = now[i].*part * h;
                    travels[i].*part += now[i].*part * h;
                });
    // A body's first delay in a substep is the one that counts.
    std::ranges::stable_sort(delays_, {}, &Delay::body);
    const auto isSameBody = [](const Delay& a, const Delay& b) { return a.body == b.body; };
    delays_.erase(std::unique(delays_.begin(), delays_.end(), isSameBody), delays_.end());
    for (const Delay& delay : delays_) {
        for (float Quad::*part : {&Quad::x, &Quad::y, &Quad::turn}) {
            const float correction =
                (delay.velocity.*part + kicks_[delay.body].*part - velocities_[delay.body].*part) *
                delay.time;
            lastMoves_[delay.body].*part += correction;
            travels_[delay.body].*part += correction;
        }
    }
    delays_.clear();
}

} // namespace timestep
