#include "engine/rigid/exact/impacts.h"

#include "engine/math/union_find.h"

#include <span>

namespace timestep {

namespace {

/// How fast a contact is closing, if it touches or in a crowd is about to. Otherwise it counts as opening.
double closingSpeed(const Island& island, const ContactPoint& touch)
{
    const double closing = -island.parting(touch).x;
    const bool isDue = touch.isTouching() || (island.isCrowded && touch.place().gap < closing * crowdWindow);
    return touch.pair->acts() && isDue ? closing : -1;
}

/// The impacts among a group of bodies that touch each other.
class Series {
public:
    Series(Island& island, std::vector<ContactPoint> touches, std::vector<std::size_t> joints)
        : island_(island), touches_(std::move(touches)), joints_(std::move(joints)), closing_(touches_.size())
    {
    }

    void run()
    {
        if (island_.world->settings.keepsInstants && (!island_.instant || island_.instant->t != island_.t)) {
            island_.instant = Instant{island_.t, island_.motion};
        }
        int round = 0;
        for (auto fastest = findFastest(); fastest && !island_.isOverBudget(); fastest = findFastest()) {
            if (++round > mostImpactRounds || !solveRound(collisionsWith(*fastest))) {
                collapse(touches_[*fastest]);
                break;
            }
        }
        for (const ContactPoint& touch : touches_) {
            touch.force() = island_.parting(touch).x > island_.slowestImpact() ? Vec2{} : touch.force();
        }
        for (auto& [bodies, report] : reports_) {
            if (report.isWanted) {
                island_.events.push_back(report.event);
            }
        }
    }

private:
    struct Collision {
        ContactPoint touch;
        double closing; ///< 0 for a resting contact
        ImpactResponse response;
        std::size_t row = 0;
    };

    struct Report {
        Event event;
        bool isWanted;
    };

    /// Ties go by the scene's order.
    std::optional<std::size_t> findFastest()
    {
        std::optional<std::size_t> fastest;
        for (std::size_t i = 0; i < touches_.size(); ++i) {
            closing_[i] = closingSpeed(island_, touches_[i]);
            fastest = closing_[i] > (fastest ? closing_[*fastest] * (1 + 1e-9) : island_.slowestImpact())
                          ? i
                          : fastest;
        }
        island_.solver.work += touches_.size() + island_.motion.size() / 4 + 50;
        return fastest;
    }

    Collision collisionAt(std::size_t i) const
    {
        const ContactPoint& touch = touches_[i];
        if (closing_[i] <= island_.slowestImpact()) {
            return {touch, 0, {}};
        }
        return {touch, closing_[i],
                island_.world->responseTo(island_.members[touch.pair->a], island_.members[touch.pair->b],
                                          touch.place().at, closing_[i])};
    }

    std::vector<Collision> collisionsWith(std::size_t fastest) const
    {
        const NearPair& first = *touches_[fastest].pair;
        const auto isShared = [&](int body) {
            return island_.body(body).isDynamic() && (body == first.a || body == first.b);
        };
        const bool isGentle =
            closing_[fastest] < gentleSpeed || collisionAt(fastest).response.restitution == 0;
        const bool settles = isGentle && std::ranges::any_of(touches_, &ContactPoint::isLoaded);
        std::vector<Collision> collisions;
        for (std::size_t i = 0; i < touches_.size(); ++i) {
            const NearPair& pair = *touches_[i].pair;
            const bool isNeighbour = closing_[i] > restingSpeed && (isShared(pair.a) || isShared(pair.b));
            const bool joins = settles || island_.world->settings.policy == Policy::Simultaneous
                                   ? closing_[i] >= -restingSpeed
                                   : island_.world->settings.policy == Policy::Hybrid && isNeighbour;
            if (i == fastest || joins) {
                collisions.push_back(collisionAt(i));
            }
        }
        return collisions;
    }

    /// Returns the weld that now holds the collision's two bodies together.
    std::size_t stick(const Collision& collision)
    {
        const int a = collision.touch.pair->a;
        const int b = collision.touch.pair->b;
        if (!collision.touch.pair->stuck) {
            joints_.push_back(island_.joints.size());
            island_.joints.push_back(
                Joint::weld(collision.touch.place().at, a, island_.motion[a], b, island_.motion[b]));
            island_.turns[a] = island_.turns[b] = true;
            island_.poses[a] = island_.motion[a].pose();
            island_.poses[b] = island_.motion[b].pose();
            welds_[{a, b}] = joints_.back();
            // Pairs are in the order of their fixtures, so those of one body are together.
            auto pair = std::ranges::lower_bound(island_.pairs, island_.members[a], {},
                                                 [&](const NearPair& one) { return island_.members[one.a]; });
            for (; pair != island_.pairs.end() && pair->a == a; ++pair) {
                pair->stuck = pair->stuck || pair->b == b;
            }
        }
        return welds_.at({a, b});
    }

    struct Outcome {
        ConstraintProblem problem;
        bool jammed;
        double energyMade;
    };

    /// From the velocities `before`, with this share of each restitution.
    Outcome solve(std::vector<Collision>& collisions, const std::vector<Motion>& before, double share)
    {
        island_.motion = before;
        ConstraintProblem problem(island_.motion, island_.inverseMass);
        double fastest = 0;
        for (Collision& collision : collisions) {
            const NearPair& pair = *collision.touch.pair;
            fastest = std::max(fastest, collision.closing);
            if (pair.acts()) {
                collision.row = problem.addContact(
                    pair.a, pair.b, collision.touch.place().at, pair.now.normal, pair.friction,
                    share * collision.response.restitution * collision.closing);
                problem.rows[collision.row].bounds.low = isCrushed_ ? -ConstraintRow::unbounded : 0;
            }
        }
        for (const std::size_t number : joints_) {
            const Joint& joint = island_.joints[number];
            jointRows_[number] = problem.addJoint(joint, rowsOf(joint, island_.motion, island_.poses), 0);
        }
        const double residual = island_.solver.solve(problem, island_.speedTolerance(collisions.size()));
        const double energyMade = problem.energyMade(before);
        return {std::move(problem), !(residual <= std::max(island_.slowestImpact(), 0.02 * fastest)),
                energyMade};
    }

    /// One round. False, with nothing done, if the contacts jam.
    bool solveRound(std::vector<Collision> collisions)
    {
        double scale = 0; // of the energies
        for (const Collision& collision : collisions) {
            if (collision.response.sticks) {
                stick(collision);
            }
            scale += collision.closing * collision.closing /
                     (island_.inverseMass[collision.touch.pair->a].linear +
                      island_.inverseMass[collision.touch.pair->b].linear);
        }
        const std::vector<Motion> before = island_.motion;
        Outcome outcome = solve(collisions, before, 1);
        if (outcome.jammed) {
            island_.motion = before;
            return false;
        }
        // With friction, or several contacts, Newton's rule can make energy. Then the bounce is cut until it
        // does not.
        Interval share{1, 1};
        if (outcome.energyMade > 1e-10 * scale) {
            share.low = 0;
            for (int halvings = collisions.size() > 8 ? 5 : 40; halvings > 0; --halvings) {
                (solve(collisions, before, share.middle()).energyMade > 0 ? share.high : share.low) =
                    share.middle();
            }
            outcome = solve(collisions, before, share.low);
        }
        report(collisions, outcome, share.low);
        return true;
    }

    /// Where a pair has stuck, its points share the impulse of the one weld.
    Vec2 impulseOf(const Collision& collision, const ConstraintProblem& problem,
                   const std::vector<Collision>& all)
    {
        const NearPair& pair = *collision.touch.pair;
        if (!pair.stuck) {
            return problem.contactImpulse(collision.row);
        }
        const auto isSharing = [&](const Collision& other) {
            return other.closing > 0 && other.touch.pair->a == pair.a && other.touch.pair->b == pair.b;
        };
        const auto sharers = static_cast<double>(std::ranges::count_if(all, isSharing));
        const std::size_t row = jointRows_[stick(collision)];
        return Pose{{}, pair.now.normal}.unturned(
                   {problem.rows[row].impulse, problem.rows[row + 1].impulse}) /
               std::max(1.0, sharers);
    }

    void report(const std::vector<Collision>& collisions, const Outcome& outcome, double share,
                bool isCollapse = false);

    void collapse(const ContactPoint& worst)
    {
        std::vector<ContactPoint> acting = touches_;
        const auto dropGone = [&] {
            return std::erase_if(acting, [](const ContactPoint& touch) { return !touch.pair->acts(); });
        };
        dropGone();
        while (island_.letCrusherThrough(acting)) {
            isCrushed_ = dropGone() > 0;
        }
        std::vector<Collision> collisions;
        collisions.reserve(acting.size());
        for (const ContactPoint& touch : acting) {
            collisions.push_back({touch, std::max(0.0, -island_.parting(touch).x), {}});
        }
        const Outcome outcome = solve(collisions, std::vector(island_.motion), 0);
        report(collisions, outcome, 0, true);
        island_.events.push_back(island_.eventAt(Event::Type::Collapse, worst));
        island_.events.back().energyLost = -outcome.energyMade;
    }

    Island& island_;
    std::vector<ContactPoint> touches_;
    std::vector<std::size_t> joints_;
    std::vector<double> closing_;
    bool isCrushed_ = false; ///< then what was crushed stays where it is, and does not fly off the wall
    std::map<std::size_t, std::size_t> jointRows_;
    std::map<std::pair<int, int>, std::size_t> welds_; ///< the weld of each pair that has stuck here
    std::map<std::pair<int, int>, Report> reports_;    ///< one for each pair of bodies
};

void Series::report(const std::vector<Collision>& collisions, const Outcome& outcome, double share,
                    bool isCollapse)
{
    std::vector<Instant::Collision> records;
    double total = 1e-300;
    for (const Collision& collision : collisions) {
        const NearPair& pair = *collision.touch.pair;
        records.push_back({pair.a, pair.b, collision.touch.place().at, pair.now.normal, collision.closing,
                           share * collision.response.restitution,
                           impulseOf(collision, outcome.problem, collisions)});
        total += collision.closing > 0 ? std::abs(records.back().impulse.x) : 0;
    }
    for (std::size_t i = 0; !isCollapse && i < collisions.size(); ++i) {
        const Instant::Collision& collision = records[i];
        if (collision.closing == 0 || collision.impulse == Vec2{}) {
            continue;
        }
        const Report fresh{island_.eventAt(Event::Type::Impact, collisions[i].touch), false};
        auto& [event, isWanted] = reports_.try_emplace({collision.a, collision.b}, fresh).first->second;
        event.impulse += collision.impulse.x;
        event.point = event.point + (collision.point - event.point) *
                                        (event.impulse > 0 ? collision.impulse.x / event.impulse : 0);
        event.energyLost -= outcome.energyMade * std::abs(collision.impulse.x) / total;
        event.stuck = event.stuck || collisions[i].response.sticks;
        if (collision.closing > event.speed) {
            event.speed = collision.closing;
            event.restitution = collision.restitution;
            isWanted = collisions[i].response.isReported;
        }
    }
    if (island_.instant && (isCollapse || island_.instant->rounds.size() < Instant::mostRounds)) {
        island_.instant->rounds.push_back({std::move(records), island_.motion, isCollapse});
    }
}

} // namespace

bool resolveImpacts(Island& island)
{
    double reach = 0; // of what a crowd's impacts could set closing
    for (int i = 0; island.isCrowded && i < std::ssize(island.motion); ++i) {
        const Motion& now = island.motion[i];
        reach = std::max(reach, (length(now.v) + std::abs(now.spin) * island.body(i).swing) * crowdWindow);
    }
    const std::vector<ContactPoint> touches = island.touchesWhere(
        [&](const ContactPoint& touch) { return touch.isTouching() || touch.place().gap < reach; });
    const auto isImpact = [&](const ContactPoint& touch) {
        return !touch.isLoaded() && closingSpeed(island, touch) > island.slowestImpact();
    };
    if (std::ranges::none_of(touches, isImpact)) {
        return false;
    }
    UnionFind groups(island.members.size());
    const auto join = [&](int a, int b) {
        if (island.body(a).isDynamic() && island.body(b).isDynamic()) {
            groups.join(a, b);
        }
    };
    const auto groupOf = [&](int a, int b) { return groups.first(island.body(a).isDynamic() ? a : b); };
    for (const ContactPoint& touch : touches) {
        join(touch.pair->a, touch.pair->b);
    }
    for (const Joint& joint : island.joints) {
        join(joint.a, joint.b);
    }
    std::map<int, std::pair<std::vector<ContactPoint>, std::vector<std::size_t>>> contents;
    for (const ContactPoint& touch : touches) {
        contents[groupOf(touch.pair->a, touch.pair->b)].first.push_back(touch);
    }
    for (std::size_t number = 0; number < island.joints.size(); ++number) {
        contents[groupOf(island.joints[number].a, island.joints[number].b)].second.push_back(number);
    }
    for (auto& [first, group] : contents) {
        if (std::ranges::any_of(group.first, isImpact)) {
            Series(island, std::move(group.first), std::move(group.second)).run();
        }
    }
    return true;
}

} // namespace timestep
