#include "engine/rigid/realtime/sleep.h"

#include "engine/math/union_find.h"

namespace timestep {

namespace {

constexpr double lookInterval = 0.1;  // s
constexpr double calmTime = 0.3;      // s
constexpr double fastestRinging = 10; // × the calm speed

/// The fastest that a body can go, and count as calm. With no gravity, only one that is at rest does.
double calmSpeed(const Body& body, double gravity, bool isSeated)
{
    return std::min(0.1 * body.thickness, 0.005 * gravity) * (isSeated ? 1 : 0.002);
}

/// For each carrier, the points that bear it up and do not slip.
std::vector<int> countSeats(const WorldState& world, const ContactSet& contacts)
{
    std::vector<int> seats(world.motion.size());
    for (const ContactRows& list : contacts.awakeLists()) {
        for (const ContactBlock& c : list.blocks()) {
            for (Index k = 0; k < blockSize; ++k) {
                const float first = c.points[0].impulse[k];
                const float second = c.points[1].impulse[k];
                const bool grips = std::abs(c.tangent.impulse[k]) < 0.999F * c.friction[k] * (first + second);
                const double lift = -dot(world.settings.gravity, {c.normalX[k], c.normalY[k]});
                if (grips && square(lift) > 0.01 * dot(world.settings.gravity, world.settings.gravity)) {
                    seats[lift > 0 ? c.b[k] : c.a[k]] += first > 0 && second > 0 ? 2 : 1;
                }
            }
        }
    }
    return seats;
}

template <class Work>
void forEachTie(const WorldState& world, const ContactSet& contacts, const Work& work)
{
    for (const ContactSet::Pair& pair : contacts.pairs()) {
        if (pair.list >= 0) {
            work(pair.a, pair.b);
        }
    }
    for (const Joint& joint : world.joints) {
        work(joint.a, joint.b);
    }
    for (const Spring& spring : world.springs) {
        work(spring.a, spring.b);
    }
}

/// Also lists the bodies that a motor or a kinematic body drives.
UnionFind findIslands(const WorldState& world, const ContactSet& contacts, std::vector<int>& driven)
{
    UnionFind islands(world.motion.size());
    forEachTie(world, contacts, [&](int a, int b) {
        const bool movesA = world.bodies()[a].isDynamic();
        const Motion& other = world.motion[movesA ? b : a];
        if (movesA && world.bodies()[b].isDynamic()) {
            islands.join(a, b);
        } else if (other.v != Vec2{} || other.spin != 0) {
            driven.push_back(movesA ? a : b);
        }
    });
    for (const Joint& joint : world.joints) {
        if (joint.motor && joint.motor->speed != 0) {
            driven.insert(driven.end(), {joint.a, joint.b});
        }
    }

    return islands;
}

} // namespace

void Sleep::fitTo(const WorldState& world)
{
    islandOf_.resize(world.motion.size(), -1);
    travelled_.resize(world.motion.size());
    calmFor_.resize(world.motion.size());
    wasSettling_.resize(world.motion.size());
}

void Sleep::disturb(int body)
{
    if (body < std::ssize(islandOf_)) {
        calmFor_[body] = 0;
        wasSettling_[body] = false;
        if (holds(body) && (disturbed_.empty() || disturbed_.back() != islandOf_[body])) {
            disturbed_.push_back(islandOf_[body]);
        }
    }
}

void Sleep::disturbAround(const WorldState& world, const ContactSet& contacts, int body)
{
    if (count_ > 0) {
        forEachTie(world, contacts, [&](int a, int b) {
            if (a == body || b == body) {
                disturb(a == body ? b : a);
            }
        });
    }
}

bool Sleep::wake()
{
    if (disturbed_.empty()) {
        return false;
    }
    std::ranges::sort(disturbed_);
    for (std::size_t body = 0; body < islandOf_.size(); ++body) {
        if (std::ranges::binary_search(disturbed_, islandOf_[body])) {
            islandOf_[body] = -1;
            calmFor_[body] = 0;
            --count_;
        }
    }
    disturbed_.clear();
    return true;
}

/// Returns which bodies are calm, or are only ringing on their seats; or nothing, if none is.
std::vector<bool> Sleep::noteCalm(const WorldState& world, const ContactSet& contacts, double interval)
{
    const double gravity = world.gravityStrength();
    std::vector<int> seats; // counted only if they matter
    std::vector<bool> isSettling;
    for (int i = 0; i < world.ground(); ++i) {
        const Body& body = world.bodies()[i];
        const double speed = std::exchange(travelled_[i], 0.0F) / interval;
        const double seatedCalm = calmSpeed(body, gravity, true);
        bool settles = body.isDynamic() && !holds(i) && speed <= fastestRinging * seatedCalm;
        if (settles && speed > calmSpeed(body, gravity, false)) {
            if (seats.empty()) {
                seats = countSeats(world, contacts);
            }
            settles = seats[world.carrierOf(i)] >= 2;
        }
        wasSettling_[i] = wasSettling_[i] && settles;
        calmFor_[i] = settles && speed <= seatedCalm ? calmFor_[i] + static_cast<float>(interval) : 0;
        if (settles) {
            isSettling.resize(world.motion.size());
            isSettling[i] = true;
        }
    }
    return isSettling;
}

bool Sleep::settle(WorldState& world, const ContactSet& contacts, double dt)
{
    sinceLook_ += dt;
    const std::vector<bool> isSettling = sinceLook_ < 0.999 * lookInterval
                                             ? std::vector<bool>()
                                             : noteCalm(world, contacts, std::exchange(sinceLook_, 0));
    if (isSettling.empty()) {
        return false;
    }

    std::vector<int> driven;
    UnionFind islands = findIslands(world, contacts, driven);
    enum State { Calm, Ringing, Moving };
    std::vector<State> states(world.motion.size());
    for (int body = 0; body < world.ground(); ++body) {
        State& state = states[islands.first(body)];
        state = std::max(state, !isSettling[body]                   ? Moving
                                : calmFor_[body] > 0.999 * calmTime ? Calm
                                                                    : Ringing);
    }
    for (const int body : driven) {
        states[islands.first(body)] = Moving;
    }

    const int before = count_;
    for (int body = 0; body < world.ground(); ++body) {
        Motion& now = world.motion[body];
        if (const State state = states[islands.first(body)]; state == Calm) {
            islandOf_[body] = islands.first(body);
            now = {now.x, now.angle};
            ++count_;
        } else if (state == Ringing && wasSettling_[body]) {
            now = {now.x, now.angle, now.v / 2, now.spin / 2};
        }
        wasSettling_[body] = states[islands.first(body)] != Moving;
    }
    return count_ > before;
}

} // namespace timestep
