#include "engine/rigid/exact/inelastic_step.h"

#include "engine/rigid/exact/projection.h"

namespace timestep {

namespace {

constexpr double mostImplicitTurn = 0.2; // radians in a substep, past which its straight rows are no guide
constexpr double mostImplicitSubsteps = 8;
constexpr double mostOverlap = 0.01; // of the thinner body's thickness

/// One substep of implicit Euler, in which every pair that is near may close its gap, but no more. These are
/// the speculative contacts of Anitescu's time-stepping scheme.
class ImplicitSubstep {
public:
    ImplicitSubstep(Island& island, double dt)
        : island_(island), dt_(dt), start_(island.motion),
          energy_(island.kineticEnergy() + island.potentialEnergy()),
          jointGap_(widestGap(island.joints, island.motion, island.poses))
    {
        for (const NearPair& pair : island.pairs) {
            separations_.push_back(pair.now.separation);
        }
    }

    void take()
    {
        findVelocities();
        const std::vector<Motion> solved = island_.motion;
        for (const double share : {1.0, 0.5, 0.1, 0.0}) {
            if (tryToMove(solved, share)) {
                break;
            }
        }
        for (int i = 0; i < std::ssize(start_); ++i) {
            island_.noteVisit(i, island_.motion[i]);
        }
        for (NearPair& pair : island_.pairs) {
            for (int i = 0; i < 2; ++i) {
                pair.force[i] =
                    i < pair.now.count && pair.now.points[i].gap <= loadedDistance ? pair.force[i] : Vec2{};
            }
        }
        projectVelocities(island_);
        dropSpareEnergy();
        island_.t += dt_;
    }

private:
    void addSprings(ConstraintProblem& problem) const
    {
        // λ = −dt·(tension + (dt·stiffness + damping)·s), where s is the speed at the end.
        for (const Spring& spring : island_.springs) {
            for (const Spring::Row& row : spring.rows(island_.poses[spring.a], island_.poses[spring.b])) {
                if (const double resistance = dt_ * row.stiffness + row.damping; resistance > 0) {
                    problem.add({spring.a,
                                 spring.b,
                                 row.jacobian,
                                 -row.tension / resistance,
                                 {-spring.strongest * dt_, spring.strongest * dt_},
                                 0,
                                 1 / (dt_ * resistance)});
                }
            }
        }
    }

    /// Returns the first row of each of the pairs' points.
    std::vector<std::pair<ContactPoint, std::size_t>> addContacts(ConstraintProblem& problem) const
    {
        std::vector<std::pair<ContactPoint, std::size_t>> added;
        for (NearPair& pair : island_.pairs) {
            // Between corners, the nearest stands in. Either way the normal is an axis that separates the
            // two.
            const Manifold& now = pair.now;
            const double lowest = std::min(now.points[0].gap, now.points[std::max(0, now.count - 1)].gap);
            for (int i = 0; pair.acts() && i < std::max(1, now.count); ++i) {
                const double gap = std::max(0.0, now.points[i].gap - lowest + now.separation);
                added.emplace_back(ContactPoint{&pair, i},
                                   problem.addContact(pair.a, pair.b, now.points[i].at, now.normal,
                                                      pair.friction, -gap / dt_, pair.force[i] * dt_));
            }
        }
        return added;
    }

    void findVelocities()
    {
        for (int i = 0; i < std::ssize(start_); ++i) {
            const Body& body = island_.body(i);
            Motion& motion = island_.motion[i];
            const double fastest = body.isDynamic() && island_.turns[i]
                                       ? mostImplicitTurn / dt_
                                       : std::numeric_limits<double>::infinity();
            motion.v = (motion.v + island_.acceleration[i] * dt_) / (1 + body.linearDamping * dt_);
            motion.spin = std::clamp((motion.spin + island_.angularAcceleration[i] * dt_) /
                                         (1 + body.angularDamping * dt_),
                                     -fastest, fastest);
        }
        ConstraintProblem problem(island_.motion, island_.inverseMass);
        for (const Joint& joint : island_.joints) {
            const JointRows& equations =
                startRows_.emplace_back(rowsOf(joint, island_.motion, island_.poses));
            problem.anticipateStops(equations, problem.addJoint(joint, equations, dt_), dt_);
            startWork_.push_back(joint.work);
        }
        addSprings(problem);
        const auto contacts = addContacts(problem);
        const bool isSolved =
            island_.solver.solve(problem, island_.speedTolerance(contacts.size())) < 10 * restingSpeed;

        energy_ += isSolved ? problem.workOfKinematicBodies() : 0;
        for (const auto& [touch, row] : contacts) {
            touch.force() = isSolved ? problem.contactImpulse(row) / dt_ : Vec2{};
        }
        for (std::size_t row = 0; Joint & joint : island_.joints) {
            problem.keepReaction(joint, row, 1 / dt_);
            joint.reaction = isSolved ? joint.reaction : decltype(joint.reaction){};
            row += joint.rowCount();
        }
    }

    void noteWork()
    {
        for (std::size_t i = 0; i < startRows_.size(); ++i) {
            if (Joint& joint = island_.joints[i]; joint.motor) {
                const int last = joint.rowCount() - 1;
                const double travel =
                    rowsOf(joint, island_.motion, island_.poses)[last].value - startRows_[i][last].value;
                joint.work = startWork_[i] + joint.reaction[last] * travel;
            }
        }
    }

    bool holds() const
    {
        for (std::size_t i = 0; i < separations_.size(); ++i) {
            const NearPair& pair = island_.pairs[i];
            const double thinner = std::min(island_.body(pair.a).thickness, island_.body(pair.b).thickness);
            if (pair.acts() && !(pair.now.separation >= std::min(-mostOverlap * thinner - island_.rounding,
                                                                 separations_[i] - touchingDistance))) {
                return false;
            }
        }
        return widestGap(island_.joints, island_.motion, island_.poses) <=
               std::max(jointGap_, jointSlop + island_.rounding);
    }

    /// At this share of the velocities that were found. With none, it always succeeds.
    bool tryToMove(const std::vector<Motion>& solved, double share)
    {
        for (int i = 0; i < std::ssize(start_); ++i) {
            Motion motion = start_[i];
            if (island_.body(i).isDynamic()) {
                motion.v = share > 0 ? solved[i].v * share : Vec2{};
                motion.spin = share > 0 ? solved[i].spin * share : 0;
                if (island_.turns[i] && !(std::abs(motion.spin) * dt_ <= 3 * mostImplicitTurn)) {
                    return false;
                }
            }
            island_.motion[i] = motion.after(dt_);
        }
        island_.measure();
        noteWork();
        const auto isAffordable = [&] {
            return island_.potentialEnergy() <= energy_ + 1e-14 * std::abs(energy_);
        };
        for (int tries = 0; tries < 24 && share > 0; ++tries) {
            if (!holds()) {
                projectPositions(island_, easingSpeed * dt_);
            } else if (!isAffordable() &&
                       !island_.springs.empty()) { // straight moves stretch a spring that turns
                relaxStiffSprings(island_);
            }
        }
        return share == 0 || (holds() && (isAffordable() || island_.isDriven()));
    }

    void dropSpareEnergy()
    {
        const double kinetic = island_.kineticEnergy();
        const double allowed = std::max(0.0, energy_ - island_.potentialEnergy());
        for (int i = 0; i < std::ssize(start_) && !(kinetic <= allowed); ++i) {
            if (Motion& motion = island_.motion[i]; island_.body(i).isDynamic()) {
                const double share = std::sqrt(allowed / kinetic);
                motion.v = share > 0 ? motion.v * share : Vec2{};
                motion.spin = share > 0 ? motion.spin * share : 0;
            }
        }
    }

    Island& island_;
    double dt_;
    std::vector<Motion> start_;
    double energy_; ///< the most that it may end with
    double jointGap_;
    std::vector<double> separations_;
    std::vector<JointRows> startRows_; ///< of each joint
    std::vector<double> startWork_;
};

} // namespace

void stepInelastically(Island& island, double dt)
{
    const double before = island.kineticEnergy() + island.potentialEnergy();
    Event event = island.eventOfWhole(Event::Type::Limit);
    double fastestSpin = 0;
    for (int i = 0; i < std::ssize(island.motion); ++i) {
        fastestSpin = std::max(fastestSpin, island.turns[i] ? std::abs(island.motion[i].spin) : 0);
    }
    const double count =
        std::clamp(std::ceil(2 * fastestSpin * dt / mostImplicitTurn), 1.0, mostImplicitSubsteps);
    for (int i = 0; i < count; ++i) {
        ImplicitSubstep(island, dt / count).take();
    }
    event.energyLost = std::max(0.0, before - island.kineticEnergy() - island.potentialEnergy());
    island.events.push_back(event);
}

} // namespace timestep
