#pragma once

#include "engine/rigid/exact/constraint_solver.h"
#include "engine/rigid/world_state.h"

namespace timestep {

/// In a group that is resting on itself, a slower impact is solved with all its contacts at once. Passed from
/// one to the next, it would rattle on through thousands of smaller ones to the same end.
constexpr double gentleSpeed = 0.1; // m/s

/// Each impact in a tumbling pile disturbs all of it, and there are thousands a second. So in a crowd, those
/// that are due within this time are solved together, and gentle ones do not bounce.
constexpr double crowdWindow = 2e-3; // s

/// The impacts of one instant, solve by solve.
struct Instant {
    static constexpr std::size_t mostRounds = 30; ///< that are kept, besides a collapse

    struct Collision {
        int a;
        int b;
        Vec2 point;
        Vec2 normal;
        double closing;
        double restitution;
        Vec2 impulse; ///< on b, along the normal and across it
    };
    struct Round {
        std::vector<Collision> collisions;
        std::vector<Motion> after;
        bool isCollapse;
    };

    double t;
    std::vector<Motion> before;
    std::vector<Round> rounds;
};

/// Two fixtures that could meet during the step.
struct NearPair {
    std::pair<int, int> fixtures;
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
struct ContactPoint {
    NearPair* pair;
    int point;

    const Manifold::Point& place() const { return pair->now.points[point]; }
    Vec2& force() const { return pair->force[point]; }
    bool isLoaded() const { return force().x > 0; }
    bool isTouching() const { return place().gap <= touchingDistance || isLoaded(); }
};

/// Bodies that could meet each other during a step, but no others, with copies of the immovable ones near
/// them. It is stepped apart from the world, so that an impact here costs the rest nothing. Bodies are
/// numbered afresh.
struct Island {
    const WorldState* world;
    double t;

    std::vector<int> members; ///< the world's number for each
    std::vector<Motion> motion;
    std::vector<Pose> poses;
    std::vector<InverseMass> inverseMass;
    std::vector<Vec2> acceleration; ///< from gravity and any external force
    std::vector<double> angularAcceleration;
    std::vector<bool> turns;     ///< whether its angle matters, as that of a loose disc does not
    std::vector<Motion> origins; ///< at the start of the step
    std::vector<double> strayed; ///< how far its outline has been from there
    double mass = 0;
    double rounding = 0; ///< of a position, in metres

    std::vector<NearPair> pairs;
    std::vector<Joint> joints;
    std::vector<int> jointNumbers; ///< the world's, for those that it had at the start
    std::vector<Spring> springs;

    std::vector<Event> events;
    std::optional<Instant> instant; ///< the last
    ConstraintSolver solver;
    std::size_t budget = 0; ///< for the solver's count of work
    bool isCrowded = false;
    double substep = 1; ///< the length that the error last called for

    /// Adds a copy of one of the world's bodies, and returns its number here.
    int enrol(int worldBody);
    const Body& body(int i) const { return world->bodies()[members[i]]; }
    /// A contact that closes more slowly is held, and does not bounce.
    double slowestImpact() const { return isCrowded ? gentleSpeed : restingSpeed; }
    bool isOverBudget() const { return solver.work > budget; }

    Manifold manifold(const NearPair& pair, const Pose& ofA, const Pose& ofB) const;
    Manifold manifold(const NearPair& pair, const std::vector<Pose>& all) const
    {
        return manifold(pair, all[pair.a], all[pair.b]);
    }
    /// Brings every pose and manifold up to date.
    void measure();
    /// Where the bodies would be after a time dt at their present velocities.
    void coast(double dt, std::vector<Motion>& later, std::vector<Pose>& laterPoses) const;
    void noteVisit(int i, const Motion& at);

    /// The velocity of b's side of the point, as a sees it: along the normal, and across it.
    Vec2 parting(const ContactPoint& touch) const;

    template <class Condition>
    std::vector<ContactPoint> touchesWhere(const Condition& condition)
    {
        std::vector<ContactPoint> touches;
        for (NearPair& pair : pairs) {
            for (int point = 0; pair.acts() && point < pair.now.count; ++point) {
                if (condition(ContactPoint{&pair, point})) {
                    touches.push_back({&pair, point});
                }
            }
        }
        return touches;
    }

    /// The speed to which a problem with this many contacts is solved: to rounding if they are few.
    double speedTolerance(std::size_t contacts) const;

    /// Whether it is, or the island has, a kinematic body that is moving.
    bool isDriven(int i) const;
    bool isDriven() const;
    /// If no velocities could keep these contacts from closing, because a kinematic body is driving them
    /// together, lets that body through at one of them, and returns it.
    std::optional<ContactPoint> letCrusherThrough(const std::vector<ContactPoint>& touches);

    /// Adds the rows of every joint, and those that keep these contacts from closing.
    void addJoints(ConstraintProblem& problem) const;
    static void addFrictionless(ConstraintProblem& problem, const std::vector<ContactPoint>& touches);

    double kineticEnergy() const;
    /// Of gravity and external forces since the start of the step, and of springs, less the work of motors.
    double potentialEnergy() const;
    Event eventOfWhole(Event::Type type) const { return {type, t, members[0], members[0], motion[0].x}; }
    Event eventAt(Event::Type type, const ContactPoint& touch) const;
};

/// The largest gap in any of the joints' rows.
double widestGap(const std::vector<Joint>& joints, const std::vector<Motion>& motion,
                 const std::vector<Pose>& poses);

} // namespace timestep
