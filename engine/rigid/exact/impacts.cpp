#include "engine/rigid/exact/impacts.h"

#include "engine/math/groups.h"

#include <span>

namespace timestep {

namespace {

/// How fast a contact is closing, if it touches or in a crowd is about to. Otherwise it counts as opening.
double closingSpeed(const Island& island, const Touch& touch)
{
    const double closing = -island.parting(touch).x;
    const bool isDue = touch.isTouching() || (island.isCrowded && touch.place().gap < closing * crowdWindow);
    return touch.pair->acts() && isDue ? closing : -1;
}

/// The hits among a group of bodies that touch each other.
class Series {
public:
    Series(Island& island, std::vector<Touch> touches, std::vector<std::size_t> pins)
        : island_(island), touches_(std::move(touches)), pins_(std::move(pins)), closing_(touches_.size())
    {
    }

    void run()
    {
        if (island_.keepsInstants && (!island_.instant || island_.instant->t != island_.t)) {
            island_.instant = Instant{island_.t, island_.motion};
        }
        int round = 0;
        for (auto fastest = findFastest(); fastest && !island_.isOverBudget(); fastest = findFastest()) {
            if (++round > mostImpactRounds || !strike(blowsWith(*fastest))) {
                collapse(touches_[*fastest]);
                break;
            }
        }
        for (const Touch& touch : touches_) {
            touch.force() = island_.parting(touch).x > island_.slowestImpact() ? Vec2{} : touch.force();
        }
        for (auto& [bodies, report] : reports_) {
            if (report.isWanted) {
                island_.events.push_back(report.event);
            }
        }
    }

private:
    struct Blow {
        Touch touch;
        double closing; ///< 0 for a resting contact
        Verdict verdict;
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

    Blow blowAt(std::size_t i) const
    {
        const Touch& touch = touches_[i];
        if (closing_[i] <= island_.slowestImpact()) {
            return {touch, 0, {}};
        }
        return {touch, closing_[i],
                island_.world->judge(island_.members[touch.pair->a], island_.members[touch.pair->b],
                                     touch.place().at, closing_[i])};
    }

    std::vector<Blow> blowsWith(std::size_t fastest) const
    {
        const NearPair& first = *touches_[fastest].pair;
        const auto isShared = [&](int body) {
            return island_.body(body).isDynamic() && (body == first.a || body == first.b);
        };
        const bool isGentle = closing_[fastest] < gentleSpeed || blowAt(fastest).verdict.restitution == 0;
        const bool settles = isGentle && std::ranges::any_of(touches_, &Touch::isLoaded);
        std::vector<Blow> blows;
        for (std::size_t i = 0; i < touches_.size(); ++i) {
            const NearPair& pair = *touches_[i].pair;
            const bool isNeighbour = closing_[i] > restingSpeed && (isShared(pair.a) || isShared(pair.b));
            const bool joins = settles || island_.policy == Policy::Simultaneous
                                   ? closing_[i] >= -restingSpeed
                                   : island_.policy == Policy::Hybrid && isNeighbour;
            if (i == fastest || joins) {
                blows.push_back(blowAt(i));
            }
        }
        return blows;
    }

    /// Returns the pin that now holds the blow's two bodies together.
    std::size_t stick(const Blow& blow)
    {
        const int a = blow.touch.pair->a;
        const int b = blow.touch.pair->b;
        if (!blow.touch.pair->stuck) {
            pins_.push_back(island_.pins.size());
            island_.pins.push_back(
                Pin::weld(blow.touch.place().at, a, island_.motion[a], b, island_.motion[b]));
            island_.turns[a] = island_.turns[b] = true;
            island_.poses[a] = island_.motion[a].pose();
            island_.poses[b] = island_.motion[b].pose();
            welds_[{a, b}] = pins_.back();
            // Pairs are in the order of their pieces, so those of one body are together.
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
    Outcome solve(std::vector<Blow>& blows, const std::vector<Motion>& before, double share)
    {
        island_.motion = before;
        ConstraintProblem problem(island_.motion, island_.mobility);
        double fastest = 0;
        for (Blow& blow : blows) {
            const NearPair& pair = *blow.touch.pair;
            fastest = std::max(fastest, blow.closing);
            if (pair.acts()) {
                blow.row = problem.addContact(pair.a, pair.b, blow.touch.place().at, pair.now.normal,
                                              pair.friction, share * blow.verdict.restitution * blow.closing);
                problem.rows[blow.row].bounds.low = isCrushed_ ? -ConstraintRow::unbounded : 0;
            }
        }
        for (const std::size_t pin : pins_) {
            const Pin& joint = island_.pins[pin];
            pinRows_[pin] = problem.addJoint(joint, rowsOf(joint, island_.motion, island_.poses), 0);
        }
        const double residual = island_.solver.solve(problem, island_.speedTolerance(blows.size()));
        const double energyMade = problem.energyMade(before);
        return {std::move(problem), !(residual <= std::max(island_.slowestImpact(), 0.02 * fastest)),
                energyMade};
    }

    /// One round. False, with nothing done, if the contacts jam.
    bool strike(std::vector<Blow> blows)
    {
        double scale = 0; // of the energies
        for (const Blow& blow : blows) {
            if (blow.verdict.sticks) {
                stick(blow);
            }
            scale +=
                blow.closing * blow.closing /
                (island_.mobility[blow.touch.pair->a].linear + island_.mobility[blow.touch.pair->b].linear);
        }
        const std::vector<Motion> before = island_.motion;
        Outcome outcome = solve(blows, before, 1);
        if (outcome.jammed) {
            island_.motion = before;
            return false;
        }
        // With friction, or several contacts, Newton's rule can make energy. Then the bounce is cut until it
        // does not.
        Interval share{1, 1};
        if (outcome.energyMade > 1e-10 * scale) {
            share.low = 0;
            for (int halvings = blows.size() > 8 ? 5 : 40; halvings > 0; --halvings) {
                (solve(blows, before, share.middle()).energyMade > 0 ? share.high : share.low) =
                    share.middle();
            }
            outcome = solve(blows, before, share.low);
        }
        report(blows, outcome, share.low);
        return true;
    }

    /// Where a pair has stuck, its points share the impulse of the one pin.
    Vec2 impulseOf(const Blow& blow, const ConstraintProblem& problem, const std::vector<Blow>& all)
    {
        const NearPair& pair = *blow.touch.pair;
        if (!pair.stuck) {
            return problem.contactImpulse(blow.row);
        }
        const auto isSharing = [&](const Blow& other) {
            return other.closing > 0 && other.touch.pair->a == pair.a && other.touch.pair->b == pair.b;
        };
        const auto sharers = static_cast<double>(std::ranges::count_if(all, isSharing));
        const std::size_t row = pinRows_[stick(blow)];
        return Pose{{}, pair.now.normal}.unturned(
                   {problem.rows[row].impulse, problem.rows[row + 1].impulse}) /
               std::max(1.0, sharers);
    }

    void report(const std::vector<Blow>& blows, const Outcome& outcome, double share,
                bool isCollapse = false);

    void collapse(const Touch& worst)
    {
        std::vector<Touch> acting = touches_;
        const auto dropGone = [&] {
            return std::erase_if(acting, [](const Touch& touch) { return !touch.pair->acts(); });
        };
        dropGone();
        while (island_.letCrusherThrough(acting)) {
            isCrushed_ = dropGone() > 0;
        }
        std::vector<Blow> blows;
        blows.reserve(acting.size());
        for (const Touch& touch : acting) {
            blows.push_back({touch, std::max(0.0, -island_.parting(touch).x), {}});
        }
        const Outcome outcome = solve(blows, std::vector(island_.motion), 0);
        report(blows, outcome, 0, true);
        island_.events.push_back(island_.eventAt(Event::Type::Collapse, worst));
        island_.events.back().energyLost = -outcome.energyMade;
    }

    Island& island_;
    std::vector<Touch> touches_;
    std::vector<std::size_t> pins_;
    std::vector<double> closing_;
    bool isCrushed_ = false; ///< then what was crushed stays where it is, and does not fly off the wall
    std::map<std::size_t, std::size_t> pinRows_;
    std::map<std::pair<int, int>, std::size_t> welds_; ///< the pin of each pair that has stuck here
    std::map<std::pair<int, int>, Report> reports_;    ///< one for each pair of bodies
};

void Series::report(const std::vector<Blow>& blows, const Outcome& outcome, double share, bool isCollapse)
{
    std::vector<Instant::Blow> dealt;
    double total = 1e-300;
    for (const Blow& blow : blows) {
        const NearPair& pair = *blow.touch.pair;
        dealt.push_back({pair.a, pair.b, blow.touch.place().at, pair.now.normal, blow.closing,
                         share * blow.verdict.restitution, impulseOf(blow, outcome.problem, blows)});
        total += blow.closing > 0 ? std::abs(dealt.back().impulse.x) : 0;
    }
    for (std::size_t i = 0; !isCollapse && i < blows.size(); ++i) {
        const Instant::Blow& blow = dealt[i];
        if (blow.closing == 0 || blow.impulse == Vec2{}) {
            continue;
        }
        const Report fresh{island_.eventAt(Event::Type::Impact, blows[i].touch), false};
        auto& [event, isWanted] = reports_.try_emplace({blow.a, blow.b}, fresh).first->second;
        event.impulse += blow.impulse.x;
        event.point = event.point +
                      (blow.point - event.point) * (event.impulse > 0 ? blow.impulse.x / event.impulse : 0);
        event.energyLost -= outcome.energyMade * std::abs(blow.impulse.x) / total;
        event.stuck = event.stuck || blows[i].verdict.sticks;
        if (blow.closing > event.speed) {
            event.speed = blow.closing;
            event.restitution = blow.restitution;
            isWanted = blows[i].verdict.isReported;
        }
    }
    if (island_.instant && (isCollapse || island_.instant->rounds.size() < Instant::mostRounds)) {
        island_.instant->rounds.push_back({std::move(dealt), island_.motion, isCollapse});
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
    const std::vector<Touch> touches = island.touchesWhere(
        [&](const Touch& touch) { return touch.isTouching() || touch.place().gap < reach; });
    const auto isHit = [&](const Touch& touch) {
        return !touch.isLoaded() && closingSpeed(island, touch) > island.slowestImpact();
    };
    if (std::ranges::none_of(touches, isHit)) {
        return false;
    }
    Groups groups(island.members.size());
    const auto join = [&](int a, int b) {
        if (island.body(a).isDynamic() && island.body(b).isDynamic()) {
            groups.join(a, b);
        }
    };
    const auto groupOf = [&](int a, int b) { return groups.first(island.body(a).isDynamic() ? a : b); };
    for (const Touch& touch : touches) {
        join(touch.pair->a, touch.pair->b);
    }
    for (const Pin& pin : island.pins) {
        join(pin.a, pin.b);
    }
    std::map<int, std::pair<std::vector<Touch>, std::vector<std::size_t>>> contents;
    for (const Touch& touch : touches) {
        contents[groupOf(touch.pair->a, touch.pair->b)].first.push_back(touch);
    }
    for (std::size_t pin = 0; pin < island.pins.size(); ++pin) {
        contents[groupOf(island.pins[pin].a, island.pins[pin].b)].second.push_back(pin);
    }
    for (auto& [first, group] : contents) {
        if (std::ranges::any_of(group.first, isHit)) {
            Series(island, std::move(group.first), std::move(group.second)).run();
        }
    }
    return true;
}

} // namespace timestep
