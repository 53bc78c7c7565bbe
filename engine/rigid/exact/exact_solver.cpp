#include "engine/rigid/exact/exact_solver.h"

#include "engine/collide/broad_phase.h"
#include "engine/math/union_find.h"
#include "engine/rigid/exact/impacts.h"
#include "engine/rigid/exact/inelastic_step.h"
#include "engine/rigid/exact/projection.h"
#include "engine/rigid/exact/rattle.h"
#include "engine/rigid/exact/stops.h"
#include "engine/rigid/exact/time_of_impact.h"

namespace timestep {

namespace {

/// The bound on the work in a step, which is about half a second's. Once it is spent, each island that is
/// left still gets its own small share.
constexpr std::size_t workPerStep = 100'000'000;
constexpr std::size_t leastWorkPerBody = 10'000;

/// A longer step is cut into slices, or everything would be near everything else.
constexpr double longestSlice = 1.0 / 25;
constexpr double mostSlices = 250;
constexpr double mostBudgets = 4; ///< that a step of many slices gets

constexpr std::size_t fewestInCrowd = 40; ///< bodies

/// A linkage that folds flat can snap from one way of moving into another. Its substeps then shrink below
/// this, and it loses energy as in an inelastic impact.
constexpr double snappingSubstep = 1e-6;

/// Takes the island to its next impact, or as far toward the end of the step as its error allows. Returns
/// the time taken, or nothing if no substep that it can afford will do.
std::optional<double> takeSubstep(Island& island, double remaining, double most)
{
    Rattle rattle(island, std::min({remaining, most, island.substep}));
    const double longest = rattle.longestSubstep();
    if (remaining / longest * 100 * static_cast<double>(island.members.size()) >
        static_cast<double>(island.budget)) {
        return std::nullopt;
    }
    for (int failures = 0; failures < 4 && island.substep > 1e-12 && !island.isOverBudget();) {
        double dt = remaining / std::ceil(remaining / std::min({island.substep, longest, most}));
        bool isSolved = rattle.solvePositions(dt);
        if (const auto impact =
                isSolved ? timeOfImpact(island, rattle.start(), rattle.held(), dt) : std::nullopt) {
            isSolved = *impact > 0 && rattle.solvePositions(dt = *impact);
        }
        if (!isSolved) {
            rattle.abandon();
            island.substep = dt / 4;
            ++failures;
            continue;
        }
        const double error = rattle.solveVelocities();
        if (error <= 1) {
            // The error goes as dt³. One that was cut short says little about the next.
            const double suited = dt * std::min(4.0, 0.8 / portable::cbrt(error + 1e-9));
            island.substep = dt < island.substep / 2 ? std::max(island.substep, suited) : suited;
            return dt;
        }
        island.substep = dt * std::max(0.1, 0.7 / std::sqrt(error));
    }
    return std::nullopt;
}

/// Whether it has many bodies, and a good few that rest on others.
bool isPile(const Island& island)
{
    constexpr std::ptrdiff_t fewestResting = 8;
    return island.members.size() >= fewestInCrowd &&
           std::ranges::count_if(island.pairs, [](const NearPair& pair) {
               return pair.force[0].x + pair.force[1].x > 0;
           }) >= fewestResting;
}

/// From impact to impact until the step is over.
void advance(Island& island, double dt)
{
    island.measure();
    projectPositions(island, easingSpeed * dt);
    int instants = 0;
    double snapped = 0; // joules
    for (double remaining = dt; remaining > 0;) {
        const bool anyImpact = resolveImpacts(island);
        resolveStops(island);
        instants += anyImpact ? 1 : 0;
        if (!island.isCrowded && anyImpact && instants > 8 && isPile(island)) {
            island.isCrowded = true;
            island.events.push_back(island.eventOfWhole(Event::Type::Crowd));
        }
        const double before = island.joints.empty() ? 0 : island.kineticEnergy() + island.potentialEnergy();
        const std::optional<double> taken =
            takeSubstep(island, remaining, island.isCrowded && anyImpact ? crowdWindow : remaining);
        if (!taken) {
            stepInelastically(island, remaining);
            island.substep = dt;
        }
        if (taken && *taken < snappingSubstep && !island.joints.empty()) {
            snapped += before - island.kineticEnergy() - island.potentialEnergy();
        }
        remaining -= taken.value_or(remaining);
    }
    if (snapped > 1e-5 * island.kineticEnergy() + island.mass * square(restingSpeed) && !island.isDriven()) {
        island.events.push_back(island.eventOfWhole(Event::Type::Collapse));
        island.events.back().energyLost = snapped;
    }
    island.isCrowded = island.isCrowded && instants > 0;
}

/// A first guess at how far each body's outline could move in the step.
std::vector<double> likelyReach(const WorldState& world, double dt)
{
    std::vector<double> reach(world.motion.size());
    for (int i = 0; i < world.ground(); ++i) {
        const Body& body = world.bodies()[i];
        const Motion& now = world.motion[i];
        const double own = (length(now.v) + length(world.steadyAcceleration(i)) * dt) * dt +
                           std::min(2.0, std::abs(now.spin) * dt) * body.swing;
        reach[i] = (body.isDynamic() ? 1.5 * own + 0.05 * body.thickness : own) + 2 * touchingDistance;
    }
    return reach;
}

/// Sorts bodies, pairs and links into islands, and numbers the bodies of each.
class IslandBuilder {
public:
    IslandBuilder(const WorldState& world, UnionFind groups, double t)
        : islandOf_(world.motion.size(), -1), local_(world.motion.size())
    {
        for (int body = 0; body < world.ground(); ++body) {
            if (world.bodies()[body].isDynamic() || world.settings.keepsInstants) {
                int& island = islandOf_[groups.first(body)];
                if (island < 0) {
                    island = static_cast<int>(islands.size());
                    islands.push_back({&world, t});
                }
                islandOf_[body] = island;
                local_[body] = islands[island].enrol(body);
            }
        }
    }

    /// Renumbers the two ends of `link`, and returns its island; null if neither end can move.
    template <class Link>
    Island* place(Link& link)
    {
        const int number = std::max(islandOf_[link.a], islandOf_[link.b]);
        if (number < 0) {
            return nullptr;
        }
        for (int* body : {&link.a, &link.b}) {
            if (islandOf_[*body] >= 0) {
                *body = local_[*body];
            } else if (const auto known = guests_.find({number, *body}); known != guests_.end()) {
                *body = known->second;
            } else {
                const std::pair key{number, *body};
                *body = guests_[key] = islands[number].enrol(*body);
            }
        }
        return &islands[number];
    }

    std::vector<Island> islands;

private:
    std::vector<int> islandOf_;
    std::vector<int> local_;
    std::map<std::pair<int, int>, int> guests_; ///< immovable bodies, by island and number
};

std::vector<NearPair> nearPairs(const WorldState& world, const std::vector<double>& reach)
{
    std::vector<Bounds> boxes;
    std::vector<std::uint8_t> moves;
    for (const Fixture& fixture : world.fixtures()) {
        const Body& body = world.bodies()[fixture.body];
        boxes.push_back(
            world.boundsOf(fixture, body.outlinePose(world.motion[fixture.body])).grown(reach[fixture.body]));
        moves.push_back(body.isDynamic() ? 1 : 0);
    }
    std::vector<std::pair<int, int>> found = overlappingPairs(boxes, moves);
    if (found.size() > mostPairsAmong(boxes.size())) {
        throw TooCrowded();
    }
    std::ranges::sort(found);
    std::vector<NearPair> pairs;
    for (const std::pair<int, int>& fixtures : found) {
        const int a = world.fixtures()[fixtures.first].body;
        const int b = world.fixtures()[fixtures.second].body;
        if (world.mayCollide(a, b)) {
            pairs.push_back({.fixtures = fixtures, .a = a, .b = b, .friction = world.friction(a, b)});
        }
    }
    return pairs;
}

} // namespace

std::vector<Island> ExactSolver::findIslands(const WorldState& world, const std::vector<double>& reach,
                                             double t) const
{
    std::vector<NearPair> pairs = nearPairs(world, reach);
    UnionFind groups(world.motion.size());
    const auto join = [&](const auto& link) {
        if (world.bodies()[link.a].isDynamic() && world.bodies()[link.b].isDynamic()) {
            groups.join(link.a, link.b);
        }
    };
    std::ranges::for_each(pairs, join);
    std::ranges::for_each(world.joints, join);
    std::ranges::for_each(world.springs, join);
    for (int body = 0; world.settings.keepsInstants && body < world.ground();
         ++body) { // then one island has them all, in order
        groups.join(0, body);
    }

    IslandBuilder builder(world, std::move(groups), t);
    for (NearPair& pair : pairs) {
        const auto before = std::ranges::lower_bound(resting_, pair.fixtures, {}, &Resting::fixtures);
        if (before != resting_.end() && before->fixtures == pair.fixtures) {
            pair.force = before->force;
            pair.passing = before->passing;
        }
        builder.place(pair)->pairs.push_back(pair);
    }
    for (int i = 0; i < std::ssize(world.joints); ++i) {
        Joint joint = world.joints[i];
        if (Island* island = builder.place(joint)) {
            island->joints.push_back(joint);
            island->jointNumbers.push_back(i);
            island->turns[joint.a] = island->turns[joint.b] = true;
        }
    }
    for (Spring spring : world.springs) {
        if (Island* island = builder.place(spring)) {
            island->springs.push_back(spring);
            island->turns[spring.a] = island->turns[spring.a] || spring.onA != Vec2{};
            island->turns[spring.b] = island->turns[spring.b] || spring.onB != Vec2{};
        }
    }
    for (Island& island : builder.islands) {
        for (const int body : island.members) {
            island.substep = std::min<double>(island.substep, paces_[body].substep);
            island.isCrowded = island.isCrowded || paces_[body].isCrowded;
        }
        island.isCrowded = island.isCrowded && island.members.size() >= fewestInCrowd / 2;
    }
    return std::move(builder.islands);
}

void ExactSolver::keep(WorldState& world, const Island& island)
{
    for (int i = 0; i < std::ssize(island.members); ++i) {
        if (island.body(i).isDynamic()) {
            world.motion[island.members[i]] = island.motion[i];
            paces_[island.members[i]] = {static_cast<float>(island.substep), island.isCrowded};
        }
    }
    for (std::size_t i = 0; i < island.joints.size(); ++i) {
        Joint joint = island.joints[i];
        joint.a = island.members[joint.a];
        joint.b = island.members[joint.b];
        if (i < island.jointNumbers.size()) {
            world.joints[island.jointNumbers[i]] = joint;
        } else {
            world.add(joint);
        }
    }
    for (const NearPair& pair : island.pairs) {
        overlap_ = std::max(overlap_, pair.stuck ? 0 : -pair.now.separation);
        if (pair.passing || pair.force[0].x + pair.force[1].x > 0) {
            resting_.push_back({pair.fixtures, pair.force, pair.passing});
        }
    }
    world.events.insert(world.events.end(), island.events.begin(), island.events.end());
    instant_ = island.instant ? std::make_shared<const Instant>(*island.instant) : instant_;
}

void ExactSolver::forget(const WorldState& world, const std::vector<bool>& bodies)
{
    std::erase_if(resting_, [&](const Resting& pair) {
        return bodies[world.fixtures()[pair.fixtures.first].body] ||
               bodies[world.fixtures()[pair.fixtures.second].body];
    });
}

void ExactSolver::step(WorldState& world, double t, double dt)
{
    world.events.clear();
    paces_.resize(world.motion.size());
    const double slices = std::clamp(std::ceil(dt / longestSlice), 1.0, mostSlices);
    auto budget = static_cast<std::size_t>(std::min(slices, mostBudgets)) * workPerStep;
    for (int slice = 0; slice < slices; ++slice) {
        stepSlice(world, t + slice * (dt / slices), dt / slices, budget);
    }
    std::ranges::stable_sort(world.events, {}, &Event::t);
}

void ExactSolver::stepSlice(WorldState& world, double t, double dt, std::size_t& budget)
{
    // An impact can send a body further than was allowed for. Then its island is found, and stepped, again.
    std::vector<double> reach = likelyReach(world, dt);
    std::vector<std::unique_ptr<Island>> done(world.motion.size()); // by first member
    for (bool anyStrayed = true; std::exchange(anyStrayed, false);) {
        std::vector<std::unique_ptr<Island>> before = std::exchange(done, decltype(done)(done.size()));
        for (Island& island : findIslands(world, reach, t)) {
            std::unique_ptr<Island>& last = before[island.members[0]];
            std::unique_ptr<Island>& result = done[island.members[0]];
            if (last && last->pairs.size() == island.pairs.size()) { // reach only grows, so they are the same
                result = std::move(last);
                continue;
            }
            island.budget = std::max(std::min(budget, workPerStep), leastWorkPerBody * island.members.size());
            advance(island, dt);
            budget -= std::min(budget, island.solver.work);
            for (int i = 0; i < std::ssize(island.members); ++i) {
                if (island.body(i).isDynamic() && island.strayed[i] > reach[island.members[i]]) {
                    reach[island.members[i]] = 1.5 * island.strayed[i];
                    anyStrayed = true;
                }
            }
            result = std::make_unique<Island>(std::move(island));
        }
    }

    resting_.clear();
    overlap_ = 0;
    for (int body = 0; body < world.ground(); ++body) {
        world.motion[body] =
            world.bodies()[body].isDynamic() ? world.motion[body] : world.motion[body].after(dt);
    }
    for (const std::unique_ptr<Island>& island : done) {
        if (island) {
            keep(world, *island);
        }
    }
    std::ranges::sort(resting_, {}, &Resting::fixtures);
}

std::size_t ExactSolver::bytes() const
{
    const std::size_t perRound =
        instant_ ? instant_->before.size() * sizeof(Motion) + sizeof(Instant::Collision) : 0;
    return paces_.size() * sizeof(Pace) + resting_.size() * sizeof(Resting) +
           (instant_ ? instant_->rounds.size() * perRound : 0);
}

} // namespace timestep
