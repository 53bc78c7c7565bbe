#pragma once

#include "engine/rigid/exact/rows.h"
#include "engine/rigid/world.h"

namespace timestep {

constexpr double touchingDistance = 1e-6; // m
constexpr double restingSpeed = 1e-3; // m/s: a contact that closes more slowly is resting, and does not hit

/// What is solved together when several contacts touch at one instant.
enum class Policy {
    Hybrid,       ///< the fastest, and the closing contacts that share a movable body with it
    Simultaneous, ///< all that are not already opening
    Serial,       ///< the fastest alone
};

/// The hits of one instant, solve by solve.
struct Instant {
    static constexpr std::size_t mostRounds = 30; ///< that are kept, besides a collapse

    struct Blow {
        int a;
        int b;
        Vec2 point;
        Vec2 normal;
        double closing;
        double restitution;
        Vec2 impulse; ///< on b, along the normal and across it
    };
    struct Round {
        std::vector<Blow> blows;
        std::vector<Motion> after;
        bool isCollapse;
    };

    double t;
    std::vector<Motion> before;
    std::vector<Round> rounds;
};

/// Two pieces that could meet during the step.
struct NearPair {
    std::pair<int, int> pieces;
    /// At each point, the force with which they rest on each other: along the normal, and across it.
    std::array<Vec2, 2> force;
    bool passing = false; ///< a kinematic body is going through one that it crushed

    int a = 0; ///< among the island's bodies
    int b = 0;
    double friction = 0;
    bool stuck = false;
    Manifold now;

    bool acts() const { return !passing && !stuck; }
};

/// One of a pair's points.
struct Touch {
    NearPair* pair;
    int point;

    const Manifold::Point& place() const { return pair->now.points[point]; }
    Vec2& force() const { return pair->force[point]; }
    bool isLoaded() const { return force().x > 0; }
};

/// Bodies that could meet each other during a step, but no others, with copies of the immovable ones near
/// them. It is stepped apart from the world, so that a hit here costs the rest nothing. Bodies are numbered
/// afresh.
struct Island {
    const World* world;
    Policy policy;
    bool keepsInstants;
    double t;

    std::vector<int> members; ///< the world's number for each
    std::vector<Motion> motion;
    std::vector<Mobility> mobility;
    std::vector<NearPair> pairs;
    std::vector<Pin> pins;
    std::vector<int> pinNumbers; ///< the world's, for those that it had at the start
    std::vector<Spring> springs;

    std::vector<Event> events;
    std::optional<Instant> instant; ///< the last
    std::size_t work = 0;           ///< rows visited
    std::size_t looks = 0;          ///< at a pair, in search of its hit
    static constexpr std::size_t mostLooks = 1'000'000;

    const Body& body(int i) const { return world->bodies()[members[i]]; }
    Manifold manifold(const NearPair& pair, const Motion& ofA, const Motion& ofB) const;
    /// Brings every pair's manifold up to date.
    void measure();

    /// The velocity of b's side of the point, as a sees it: along the normal, and across it.
    Vec2 parting(const Touch& touch) const;

    template <class Condition>
    std::vector<Touch> touchesWhere(const Condition& condition)
    {
        std::vector<Touch> touches;
        for (NearPair& pair : pairs) {
            for (int point = 0; pair.acts() && point < pair.now.count; ++point) {
                if (condition(Touch{&pair, point})) {
                    touches.push_back({&pair, point});
                }
            }
        }
        return touches;
    }

    /// If no velocities could keep these contacts from closing, because a kinematic body is driving them
    /// together, lets that body through and returns true.
    bool letCrusherThrough(const std::vector<Touch>& touches, const std::vector<double>& targets);

    /// Kinetic and gravitational.
    double energy() const;
    Event eventAt(Event::Type type, const Touch& touch) const;
};

} // namespace timestep
