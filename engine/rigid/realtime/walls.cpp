#include "engine/rigid/realtime/walls.h"

#include "engine/collide/broad_phase.h"
#include "engine/collide/sweep.h"

namespace timestep {

namespace {

class Walls {
public:
    Walls(WorldState& world, ContactSet& contacts, const std::vector<Motion>& before)
        : world_(world), contacts_(contacts), before_(before)
    {
    }

    void stopAllAt(BodyType type)
    {
        const std::vector<Fixture>& fixtures = world_.fixtures();
        for (const int number : contacts_.pairsAtWalls()) {
            const ContactSet::Pair& pair = contacts_.pairs()[number];
            const bool wallIsA = !world_.bodies()[pair.a].isDynamic();
            const Fixture& fixture = fixtures[wallIsA ? pair.fixtureB : pair.fixtureA];
            const Fixture& wall = fixtures[wallIsA ? pair.fixtureA : pair.fixtureB];
            if (world_.bodies()[wall.body].type == type &&
                mostDepth(pair, fixture) > fixture.shape.inner / 2) {
                stopAt(fixture, wall);
            }
        }
        for (const auto& [fixture, wall] : strays_) {
            if (world_.bodies()[fixtures[wall].body].type == type) {
                stopAt(fixtures[fixture], fixtures[wall]);
            }
        }
    }

    /// One that an impact has knocked out of its box may have met a wall that it was not paired with.
    void findStrays()
    {
        const std::vector<Fixture>& fixtures = world_.fixtures();
        for (int i = 0; i < std::ssize(fixtures); ++i) {
            const Fixture& fixture = fixtures[i];
            if (2 * moveOf(fixture) < fixture.shape.inner || !world_.bodies()[fixture.body].isDynamic()) {
                continue;
            }
            const Vec2 middle = middleOf(fixture, world_.motion[fixture.body]);
            if (contacts_.boxes()[i].grown(-fixture.shape.inner / 4).contains(middle)) {
                continue;
            }
            Bounds path;
            path.include(middle);
            path.include(middleOf(fixture, before_[fixture.body]));
            for (const int wall : contacts_.walls()) {
                if (overlap(path.grown(fixture.shape.inner), contacts_.boxes()[wall]) &&
                    world_.mayCollide(fixture.body, fixtures[wall].body)) {
                    strays_.emplace_back(i, wall);
                }
            }
        }
    }

    bool hasStoppedAny() const { return hasStoppedAny_; }

private:
    bool isWhole(const Fixture& fixture) const { return world_.bodies()[fixture.body].fixtureCount() == 1; }

    Vec2 middleOf(const Fixture& fixture, const Motion& motion) const
    {
        return isWhole(fixture) ? motion.x : motion.pose().toWorld(fixture.shape.centre);
    }

    /// At least as far as its middle has gone.
    double moveOf(const Fixture& fixture) const
    {
        const Motion& now = world_.motion[fixture.body];
        const Motion& before = before_[fixture.body];
        return std::abs(now.x.x - before.x.x) + std::abs(now.x.y - before.x.y) +
               (std::abs(fixture.shape.centre.x) + std::abs(fixture.shape.centre.y)) *
                   std::abs(now.angle - before.angle);
    }

    /// The most that it could be in by.
    double mostDepth(const ContactSet::Pair& pair, const Fixture& fixture) const
    {
        if (pair.list < 0) {
            return moveOf(fixture);
        }
        const ContactBlock& block = contacts_.lists()[pair.list].blockOf(pair.slot);
        const Index k = pair.slot % blockSize;
        return std::max<double>(moveOf(fixture) / 2,
                                -std::min(block.points[0].gap[k], block.points[1].gap[k]));
    }

    /// It is followed in the wall's own frame.
    void stopAt(const Fixture& fixture, const Fixture& wall)
    {
        Motion& now = world_.motion[fixture.body];
        const Motion& before = before_[fixture.body];
        const Motion& ofWall = world_.motion[wall.body];
        const Pose frame = ofWall.pose();
        const Pose frameBefore = before_[wall.body].pose();
        const Vec2 from = frameBefore.toLocal(middleOf(fixture, before));
        const Vec2 move = frame.toLocal(middleOf(fixture, now)) - from;
        const auto hit = sweep(Hull::circle(from, fixture.shape.inner / 4), move, wall.shape.hull);
        if (!hit) {
            return;
        }
        // A body of several fixtures goes all the way back, which is the one place known to suit them all.
        const Vec2 reached = now.x;
        now.x = frame.toWorld(isWhole(fixture) ? from + move * hit->fraction : frameBefore.toLocal(before.x));
        now.angle = isWhole(fixture) ? now.angle : before.angle + ofWall.angle - before_[wall.body].angle;

        const Vec2 normal = turned(hit->normal, frame.rotation);
        Vec2 relative = now.v - ofWall.velocityAt(now.x);
        const double closing = std::max(0.0, -dot(relative, normal));
        const double restitution =
            hit->fraction > 0 ? world_.responseTo(fixture.body, wall.body, now.x, closing).restitution : 0;
        relative = relative + normal * ((1 + restitution) * closing);
        // What it has been lifted by is paid for from its speed.
        const double spare =
            dot(relative, relative) - 2 * std::max(0.0, dot(world_.settings.gravity, reached - now.x));
        now.v = ofWall.velocityAt(now.x) +
                (spare > 0 ? relative * std::sqrt(spare / dot(relative, relative)) : Vec2{});
        contacts_.noteJump(fixture.body);
        hasStoppedAny_ = true;
    }

    WorldState& world_;
    ContactSet& contacts_;
    const std::vector<Motion>& before_;
    std::vector<std::pair<int, int>> strays_; ///< a fixture, and a wall
    bool hasStoppedAny_ = false;
};

} // namespace

bool stopAtWalls(WorldState& world, ContactSet& contacts, const std::vector<Motion>& before)
{
    Walls walls(world, contacts, before);
    walls.findStrays();
    walls.stopAllAt(BodyType::Kinematic);
    walls.stopAllAt(BodyType::Static); // last, so that nothing is pressed through the floor
    return walls.hasStoppedAny();
}

} // namespace timestep
