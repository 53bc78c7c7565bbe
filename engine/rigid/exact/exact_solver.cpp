#include "engine/rigid/exact/exact_solver.h"

#include "engine/collide/broad_phase.h"
#include "engine/math/groups.h"
#include "engine/rigid/exact/first_hit.h"
#include "engine/rigid/exact/glide.h"
#include "engine/rigid/exact/impacts.h"

namespace timestep {

namespace {

// The bounds on the work in one step of one island.
constexpr std::size_t mostRowVisits = 1'000'000;
constexpr std::size_t mostPairVisits = 1'000'000;
constexpr std::size_t mostMoves = 2000;

constexpr double easingSpeed = 1; // m/s

/// Aims the glide, letting through any kinematic body that makes that impossible.
void aimOrGiveWay(Island& island, Glide& glide, double h)
{
    while (!glide.aim(h)) {
        std::vector<Touch> held = glide.held();
        std::vector<double> targets(held.size());
        std::ranges::transform(held, targets.begin(),
                               [h](const Touch& touch) { return -std::max(0.0, touch.place().gap) / h; });
        if (!island.letCrusherThrough(held, targets)) {
            return;
        }
        const auto isGone = [](const Touch& touch) { return !touch.pair->acts(); };
        island.events.push_back(island.eventAt(Event::Type::Collapse, *std::ranges::find_if(held, isGone)));
        std::erase_if(held, isGone);
        glide.holdOnly(std::move(held));
    }
}

/// How far each body's outline has been from where it started.
class Straying {
public:
    explicit Straying(const Island& island) : start_(island.motion), furthest_(start_.size()) {}

    /// Of a move that has been aimed. A parabola stays inside the triangle of its ends and tangents.
    void watch(const Island& island, const std::vector<Motion>& from, double h)
    {
        for (int i = 0; i < std::ssize(from); ++i) {
            for (const Motion& at : {from[i].after(h / 2), island.motion[i].after(h)}) {
                const double turn = std::min(2.0, std::abs(at.angle - start_[i].angle));
                furthest_[i] =
                    std::max(furthest_[i], length(at.x - start_[i].x) + turn * island.body(i).swing);
            }
        }
    }

    const std::vector<double>& furthest() const { return furthest_; }

private:
    std::vector<Motion> start_;
    std::vector<double> furthest_;
};

/// Takes the time that is left in one move, in which every contact stops whatever reaches it.
void finishRoughly(Island& island, Straying& straying, double left)
{
    const double energyBefore = island.energy();
    Event event{.type = Event::Type::Limit,
                .t = island.t,
                .a = island.members[0],
                .b = island.members[0],
                .point = island.motion[0].x};
    Glide glide(island, island.touchesWhere([](const Touch& /*touch*/) { return true; }));
    aimOrGiveWay(island, glide, left);
    straying.watch(island, glide.start(), left);
    glide.finish();
    event.energyLost = std::max(0.0, energyBefore - island.energy());
    island.events.push_back(event);
}

/// From hit to hit until the step is over. Returns how far each body strayed.
std::vector<double> advance(Island& island, double dt)
{
    Straying straying(island);
    island.measure();
    easeApart(island, easingSpeed * dt);
    double left = dt;
    for (std::size_t moves = 0; left > 0; ++moves) {
        resolveImpacts(island);
        if (moves > mostMoves || moves * island.pairs.size() > mostPairVisits ||
            island.work > mostRowVisits || island.looks > Island::mostLooks) {
            finishRoughly(island, straying, left);
            break;
        }
        Glide glide(island, Glide::restingIn(island));
        double h = left / std::ceil(left / std::max(glide.longestMove(), dt / 1000) + 1e-300);
        aimOrGiveWay(island, glide, h);
        while (h > 1e-4 && glide.stopsASlide()) {
            glide.aim(h /= 2);
        }
        if (const auto hit = firstHit(island, glide.start(), glide.held(), h)) {
            glide.aim(h = *hit);
        }
        straying.watch(island, glide.start(), h);
        glide.finish();
        left -= h;
    }
    return straying.furthest();
}

/// A first guess at how far each body's outline could move in the step.
std::vector<double> likelyReach(const World& world, double dt)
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
    IslandBuilder(const World& world, Groups groups, Island blank)
        : world_(world), groups_(std::move(groups)), blank_(std::move(blank)),
          islandOf_(world.motion.size(), -1), local_(world.motion.size())
    {
        for (int body = 0; body < world.ground(); ++body) {
            if (world.bodies()[body].isDynamic() || blank_.keepsInstants) {
                int& island = islandOf_[groups_.first(body)];
                if (island < 0) {
                    island = static_cast<int>(islands.size());
                    islands.push_back(blank_);
                }
                islandOf_[body] = island;
                local_[body] = enrol(islands[island], body);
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
                *body = guests_[key] = enrol(islands[number], *body);
            }
        }
        return &islands[number];
    }

    std::vector<Island> islands;

private:
    int enrol(Island& island, int body) const
    {
        island.members.push_back(body);
        island.motion.push_back(world_.motion[body]);
        island.mobility.push_back(world_.bodies()[body].mobility);
        return static_cast<int>(island.members.size()) - 1;
    }

    const World& world_;
    Groups groups_;
    Island blank_;
    std::vector<int> islandOf_;
    std::vector<int> local_;
    std::map<std::pair<int, int>, int> guests_; ///< immovable bodies, by island and number
};

std::vector<NearPair> nearPairs(const World& world, const std::vector<double>& reach)
{
    std::vector<Bounds> boxes;
    std::vector<std::uint8_t> moves;
    for (const Piece& piece : world.pieces()) {
        const Body& body = world.bodies()[piece.body];
        boxes.push_back(
            piece.shape.boundsAt(body.outlinePose(world.motion[piece.body])).grown(reach[piece.body]));
        moves.push_back(body.isDynamic() ? 1 : 0);
    }
    std::vector<std::pair<int, int>> found = overlappingPairs(boxes, moves);
    if (found.size() > mostPairsAmong(boxes.size())) {
        throw TooCrowded();
    }
    std::ranges::sort(found);
    std::vector<NearPair> pairs;
    for (const std::pair<int, int>& pieces : found) {
        const int a = world.pieces()[pieces.first].body;
        const int b = world.pieces()[pieces.second].body;
        if (world.mayCollide(a, b)) {
            pairs.push_back({.pieces = pieces, .a = a, .b = b, .friction = world.friction(a, b)});
        }
    }
    return pairs;
}

} // namespace

std::vector<Island> ExactSolver::findIslands(const World& world, const std::vector<double>& reach,
                                             double t) const
{
    std::vector<NearPair> pairs = nearPairs(world, reach);
    Groups groups(world.motion.size());
    const auto join = [&](const auto& link) {
        if (world.bodies()[link.a].isDynamic() && world.bodies()[link.b].isDynamic()) {
            groups.join(link.a, link.b);
        }
    };
    std::ranges::for_each(pairs, join);
    std::ranges::for_each(world.pins, join);
    std::ranges::for_each(world.springs, join);
    for (int body = 0; keepsInstants && body < world.ground();
         ++body) { // then one island has them all, in order
        groups.join(0, body);
    }

    IslandBuilder builder(world, std::move(groups), {&world, policy, keepsInstants, t});
    for (NearPair& pair : pairs) {
        const auto before = std::ranges::lower_bound(resting_, pair.pieces, {}, &Resting::pieces);
        if (before != resting_.end() && before->pieces == pair.pieces) {
            pair.force = before->force;
            pair.passing = before->passing;
        }
        builder.place(pair)->pairs.push_back(pair);
    }
    for (int i = 0; i < std::ssize(world.pins); ++i) {
        Pin pin = world.pins[i];
        if (Island* island = builder.place(pin)) {
            island->pins.push_back(pin);
            island->pinNumbers.push_back(i);
        }
    }
    for (Spring spring : world.springs) {
        if (Island* island = builder.place(spring)) {
            island->springs.push_back(spring);
        }
    }
    return std::move(builder.islands);
}

void ExactSolver::keep(World& world, const Island& island)
{
    for (int i = 0; i < std::ssize(island.members); ++i) {
        world.motion[island.members[i]] =
            island.body(i).isDynamic() ? island.motion[i] : world.motion[island.members[i]];
    }
    for (std::size_t i = 0; i < island.pins.size(); ++i) {
        Pin pin = island.pins[i];
        pin.a = island.members[pin.a];
        pin.b = island.members[pin.b];
        if (i < island.pinNumbers.size()) {
            world.pins[island.pinNumbers[i]] = pin;
        } else {
            world.add(pin);
        }
    }
    for (const NearPair& pair : island.pairs) {
        overlap_ = std::max(overlap_, pair.stuck ? 0 : -pair.now.separation);
        if (pair.passing || pair.force[0].x + pair.force[1].x > 0) {
            resting_.push_back({pair.pieces, pair.force, pair.passing});
        }
    }
    world.events.insert(world.events.end(), island.events.begin(), island.events.end());
    instant_ = island.instant ? std::make_shared<const Instant>(*island.instant) : instant_;
}

void ExactSolver::step(World& world, double t, double dt)
{
    // A hit can send a body further than was allowed for. Then its island is found, and stepped, again.
    constexpr int mostTries = 8;
    std::vector<double> reach = likelyReach(world, dt);
    std::vector<std::optional<Island>> done(world.motion.size()); // by first member
    for (int tries = 0, strays = 1; strays > 0 && tries < mostTries; ++tries) {
        strays = 0;
        std::vector<std::optional<Island>> before = std::exchange(done, decltype(done)(done.size()));
        for (Island& island : findIslands(world, reach, t)) {
            std::optional<Island>& last = before[island.members[0]];
            std::optional<Island>& result = done[island.members[0]];
            if (last &&
                last->pairs.size() == island.pairs.size()) { // reach only grows, so they are the same pairs
                result = std::move(last);
                continue;
            }
            const std::vector<double> strayed = advance(island, dt);
            for (int i = 0; i < std::ssize(strayed); ++i) {
                if (island.body(i).isDynamic() && strayed[i] > reach[island.members[i]]) {
                    reach[island.members[i]] = 1.5 * strayed[i];
                    ++strays;
                }
            }
            result = std::move(island);
        }
    }

    world.events.clear();
    resting_.clear();
    overlap_ = 0;
    for (int body = 0; body < world.ground(); ++body) {
        world.motion[body] =
            world.bodies()[body].isDynamic() ? world.motion[body] : world.motion[body].after(dt);
    }
    for (const std::optional<Island>& island : done) {
        if (island) {
            keep(world, *island);
        }
    }
    std::ranges::sort(resting_, {}, &Resting::pieces);
    std::ranges::stable_sort(world.events, {}, &Event::t);
}

std::size_t ExactSolver::bytes() const
{
    const std::size_t perRound =
        instant_ ? instant_->before.size() * sizeof(Motion) + sizeof(Instant::Blow) : 0;
    return resting_.size() * sizeof(Resting) + (instant_ ? instant_->rounds.size() * perRound : 0);
}

} // namespace timestep
