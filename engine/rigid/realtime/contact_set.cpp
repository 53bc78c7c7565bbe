#include "engine/rigid/realtime/contact_set.h"

#include "engine/collide/broad_phase.h"
#include "engine/rigid/ghost_contacts.h"

#include <bit>

namespace timestep {

namespace {

// As shares of a body's thickness:
constexpr double stillness = 0.01; ///< how far it may drift before its contacts are found afresh
constexpr double lookahead = 0.05; ///< how near another must be for a contact to be kept ready
constexpr double roominess = 0.15; ///< of its box

bool holds(const Bounds& outer, const Bounds& inner)
{
    return outer.x.contains(inner.x) && outer.y.contains(inner.y);
}

Bounds swept(Bounds box, Vec2 move)
{
    return {{box.x.low + std::min(0.0, move.x), box.x.high + std::max(0.0, move.x)},
            {box.y.low + std::min(0.0, move.y), box.y.high + std::max(0.0, move.y)}};
}

double closingAt(const Manifold& manifold, int point, const Motion& a, const Motion& b)
{
    return dot(a.velocityAt(manifold.points[point].at) - b.velocityAt(manifold.points[point].at),
               manifold.normal);
}

/// How long until the first of its points could touch, at their present speeds.
double timeToTouch(const Manifold& manifold, const Motion& a, const Motion& b)
{
    double soonest = std::numeric_limits<double>::infinity();
    for (int point = 0; point < std::max(1, manifold.count); ++point) {
        const double closing = closingAt(manifold, point, a, b);
        soonest =
            closing > 0
                ? std::min(soonest,
                           (manifold.count > 0 ? manifold.points[point].gap : manifold.separation) / closing)
                : soonest;
    }
    return soonest;
}

void setRow(ContactBlock::Row& row, Index k, double armA, double armB, const InverseMass& a,
            const InverseMass& b)
{
    row.armA[k] = static_cast<float>(armA);
    row.armB[k] = static_cast<float>(armB);
    row.effectiveMass[k] = 1 / static_cast<float>(a.along(armA) + b.along(armB));
}

} // namespace

void ContactSet::fitTo(const WorldState& world)
{
    for (ContactRows& list : lists_) {
        list.renumberGround(static_cast<int>(colours_.size()) - 1, world.ground());
    }
    for (std::size_t list = lists_.size(); list < 2 * (colourCount + 1); ++list) {
        lists_.emplace_back(1 + list % 2, list / 2 == crowded);
    }
    boxes_.resize(world.fixtures().size());
    colours_.resize(world.motion.size());
    drift_.resize(world.motion.size(), std::numeric_limits<float>::max());
    hasMoved_.resize(world.motion.size());
    isAsleep_.resize(world.motion.size());
    rotations_.resize(world.motion.size(), {1, 0});
    angles_.resize(world.motion.size());
    walls_.clear();
    for (int fixture = 0; fixture < std::ssize(boxes_); ++fixture) {
        if (!world.bodies()[world.fixtures()[fixture].body].isDynamic()) {
            walls_.push_back(fixture);
        }
    }
}

void ContactSet::forget(const WorldState& world, const std::vector<bool>& bodies)
{
    if (lists_.empty()) {
        return;
    }
    fitTo(world);
    for (int number = static_cast<int>(pairs_.size()) - 1; number >= 0; --number) {
        if (bodies[pairs_[number].a] || bodies[pairs_[number].b]) {
            dropPair(world, number);
        }
    }
    for (std::size_t fixture = 0; fixture < boxes_.size(); ++fixture) {
        if (const int body = world.fixtures()[fixture].body; bodies[body]) {
            boxes_[fixture] = {}; // so that all its pairs are new
            noteJump(body);
        }
    }
}

/// The last pair takes its number.
void ContactSet::dropPair(const WorldState& world, int number)
{
    Pair& pair = pairs_[number];
    withdraw(world, pair);
    pair = pairs_.back();
    if (pair.list >= 0) {
        lists_[pair.list].blockOf(pair.slot).pair[pair.slot % blockSize] = number;
    }
    pairs_.pop_back();
}

void ContactSet::findPairs(const WorldState& world, double dt)
{
    if (lists_.empty()) {
        fitTo(world);
    }
    thread_local std::vector<Bounds> oldBoxes;
    thread_local std::vector<std::uint8_t> outgrown;
    oldBoxes.resize(boxes_.size());
    outgrown.assign(boxes_.size(), 0);
    bool anyOutgrown = false;
    const double slow = slowestImpact(world, dt) / 2;
    for (int i = 0; i < world.ground(); ++i) {
        const Body& body = world.bodies()[i];
        const Motion& now = world.motion[i];
        const double swinging = std::abs(now.spin) * body.swing;
        const double speed = std::abs(now.v.x) + std::abs(now.v.y) + swinging;
        hasMoved_[i] = body.exists && isAsleep_[i] == 0 &&
                               (speed > slow || drift_[i] + speed * dt > stillness * body.thickness)
                           ? 1
                           : 0;
        if (hasMoved_[i] == 0) {
            continue;
        }
        drift_[i] = 0;
        rotations_[i] = body.outlinePose(now).rotation;
        angles_[i] = now.angle;
        const Vec2 move = (now.v + (body.isDynamic() ? world.settings.gravity * dt : Vec2{})) * dt;
        for (int fixture = body.firstFixture; fixture < body.endFixture; ++fixture) {
            const Convex& shape = world.fixtures()[fixture].shape;
            const Bounds needed =
                swept(shape.boundsAt({now.x, rotations_[i]}), move)
                    .grown(lookahead * body.thickness + std::min(swinging * dt, 2 * body.swing));
            Bounds& box = boxes_[fixture];
            if (!holds(box, needed) ||
                box.x.size() + box.y.size() > 2 * (needed.x.size() + needed.y.size())) {
                oldBoxes[fixture] = std::exchange(
                    box, swept(needed, move).grown(body.isDynamic() ? roominess * body.thickness : 0));
                outgrown[fixture] = 1;
                anyOutgrown = true;
            }
        }
    }
    if (anyOutgrown) {
        addNewPairs(world, oldBoxes, outgrown);
    }
}

void ContactSet::addNewPairs(const WorldState& world, const std::vector<Bounds>& oldBoxes,
                             const std::vector<std::uint8_t>& outgrown)
{
    // A pair lasts while its boxes overlap, so it is new just if their old boxes did not.
    const auto old = [&](int fixture) -> const Bounds& {
        return outgrown[fixture] != 0 ? oldBoxes[fixture] : boxes_[fixture];
    };
    const std::vector<std::pair<int, int>> near = overlappingPairs(boxes_, outgrown);
    if (std::max(near.size(), pairs_.size()) > mostPairsAmong(boxes_.size())) {
        throw TooCrowded();
    }
    for (const std::pair<int, int>& found : near) {
        if (!overlap(old(found.first), old(found.second))) {
            const Pair pair{found.first, found.second, world.fixtures()[found.first].body,
                            world.fixtures()[found.second].body};
            if (world.mayCollide(pair.a, pair.b)) {
                pairs_.push_back(pair);
            }
        }
    }
}

void ContactSet::findContacts(const WorldState& world, const Welded& welded, double dt)
{
    arrivals_.clear();
    atWalls_.clear();
    touchedSleepers_.clear();
    const bool mayBeJoined =
        std::exchange(revision_, world.revision()) != world.revision() && !world.joints.empty();
    const auto noteIfTouching = [&](const Pair& pair) {
        if (pair.list >= 0 && isAsleep_[pair.a] + isAsleep_[pair.b] > 0) {
            touchedSleepers_.insert(touchedSleepers_.end(), {pair.a, pair.b});
        }
    };
    for (int number = 0; number < std::ssize(pairs_);) {
        const Pair& pair = pairs_[number];
        const bool hasMoved = hasMoved_[pair.a] + hasMoved_[pair.b] > 0;
        if ((hasMoved && !overlap(boxes_[pair.fixtureA], boxes_[pair.fixtureB])) ||
            (mayBeJoined && !world.mayCollide(pair.a, pair.b))) {
            noteIfTouching(pair);
            dropPair(world, number);
            continue;
        }
        if (hasMoved) {
            noteIfTouching(pair);
            refresh(world, welded, number, dt);
            noteIfTouching(pair);
        }
        ++number;
    }
}

void ContactSet::refresh(const WorldState& world, const Welded& welded, int number, double dt)
{
    Pair& pair = pairs_[number];
    const Body& bodyA = world.bodies()[pair.a];
    const Body& bodyB = world.bodies()[pair.b];
    const Convex& shapeA = world.fixtures()[pair.fixtureA].shape;
    const Convex& shapeB = world.fixtures()[pair.fixtureB].shape;
    Motion a = world.motion[pair.a];
    Motion b = world.motion[pair.b];
    if (!bodyA.isDynamic() || !bodyB.isDynamic()) {
        atWalls_.push_back(number);
    }
    // One that counts as still has turned a little since its heading was found.
    const auto rotationOf = [&](int body, const Motion& now) {
        return world.bodies()[body].swing == 0 ? Vec2{1, 0}
                                               : turned(Vec2{1, now.angle - angles_[body]}, rotations_[body]);
    };
    const double thinner = std::min(bodyA.thickness, bodyB.thickness);
    const double graze = 2 * stillness * thinner;
    const Vec2 relative = b.v - a.v;
    const double travel = (std::abs(relative.x) + std::abs(relative.y) + std::abs(a.spin) * bodyA.swing +
                           std::abs(b.spin) * bodyB.swing + world.gravityStrength() * dt) *
                          dt;
    if (const double furthest = bodyA.radius + bodyB.radius + travel + lookahead * thinner;
        pair.list < 0 && dot(b.x - a.x, b.x - a.x) > furthest * furthest) {
        return;
    }
    Pose poseA{a.x, rotationOf(pair.a, a)};
    Pose poseB{b.x, rotationOf(pair.b, b)};
    Manifold manifold = manifoldOf(shapeA, poseA, shapeB, poseB, graze);

    // A fast pair is followed to where it will really touch, or it would bounce off things that it only
    // passes.
    double ahead = 0;
    for (int tries = 0; tries < 8 && travel > 2 * lookahead * thinner && manifold.separation > graze / 4;
         ++tries) {
        const double soonest = timeToTouch(manifold, a, b);
        if (ahead + soonest > dt) {
            break;
        }
        const double further = soonest + (manifold.count == 0 ? 2 * graze / travel * dt : 0);
        ahead += further;
        a = a.after(further);
        b = b.after(further);
        poseA = bodyA.outlinePose(a);
        poseB = bodyB.outlinePose(b);
        manifold = manifoldOf(shapeA, poseA, shapeB, poseB, graze);
    }
    const double reach =
        lookahead * thinner + world.gravityStrength() * dt * dt + std::min(travel, 2 * lookahead * thinner);
    const bool isInReach = manifold.separation <= (pair.list < 0 ? reach : 2 * reach);
    if (isInReach) {
        smoothSeams(manifold, world, {pair.fixtureA, pair.fixtureB}, poseA, poseB, graze, graze / 100);
    }
    if (manifold.count == 0 || !isInReach) {
        withdraw(world, pair);
        return;
    }
    if (pair.list < 0) {
        enter(world, welded, number, manifold.count);
    }

    ContactBlock& c = lists_[pair.list].blockOf(pair.slot);
    const Index k = pair.slot % blockSize;
    const Vec2 normal = manifold.normal;
    if (c.normalX[k] * normal.x + c.normalY[k] * normal.y <
        0.9) { // another face, whose impulses are no guide
        c.tangent.impulse[k] = c.points[0].impulse[k] = c.points[1].impulse[k] = 0;
    }
    c.normalX[k] = static_cast<float>(normal.x);
    c.normalY[k] = static_cast<float>(normal.y);
    const Vec2 first =
        manifold.points[manifold.count == 2 && manifold.points[1].gap < manifold.points[0].gap ? 1 : 0].at;
    const Vec2 centreA = a.x - welded.offsetOf(pair.a);
    const Vec2 centreB = b.x - welded.offsetOf(pair.b);
    const InverseMass& ofA = welded.wholeOf(world, pair.a).inverseMass;
    const InverseMass& ofB = welded.wholeOf(world, pair.b).inverseMass;
    setRow(c.tangent, k, dot(first - centreA, normal), dot(first - centreB, normal), ofA, ofB);
    Arrival arrival{number, {}, slowestImpact(world, dt)};
    for (int i = 0; i < manifold.count; ++i) {
        const Manifold::Point& point = manifold.points[i];
        const double closing = closingAt(manifold, i, a, b);
        const double gap = point.gap + closing * ahead;
        setRow(c.points[i], k, cross(point.at - centreA, normal), cross(point.at - centreB, normal), ofA,
               ofB);
        c.points[i].gap[k] = static_cast<float>(gap);
        if (c.normalTotal[k] == 0 && closing > arrival.closing && gap < closing * dt * 1.5 + reach) {
            arrival = {number, point.at, closing,
                       cross(normal, b.velocityAt(point.at) - a.velocityAt(point.at)),
                       std::clamp(gap / closing, 0.0, dt)};
        }
    }
    if (arrival.closing > slowestImpact(world, dt)) {
        arrivals_.push_back(arrival);
    }
}

/// The first that neither body has yet.
int ContactSet::takeColour(const WorldState& world, const Pair& pair)
{
    const int a = world.carrierOf(pair.a);
    const int b = world.carrierOf(pair.b);
    const std::uint32_t taken = colours_[a] | colours_[b];
    const std::size_t forFixed = crowded + 1 + std::countr_one(taken >> (crowded + 1));
    const bool isFixed = (!world.isMovable(a) || !world.isMovable(b)) && forFixed < colourCount;
    const std::size_t colour = isFixed ? forFixed : std::min<std::size_t>(std::countr_one(taken), crowded);
    colours_[a] |= world.isMovable(a) ? 1U << colour : 0;
    colours_[b] |= world.isMovable(b) ? 1U << colour : 0;
    return static_cast<int>(colour);
}

void ContactSet::enter(const WorldState& world, const Welded& welded, int number, int points)
{
    Pair& pair = pairs_[number];
    pair.list = 2 * takeColour(world, pair) + points - 1;
    pair.slot = lists_[pair.list].add(number, world.ground());
    if (lists_[pair.list].bytes() > 30'000'000) { // of contacts that found no colour, and take a block each
        throw TooCrowded();
    }

    ContactBlock& c = lists_[pair.list].blockOf(pair.slot);
    const Index k = pair.slot % blockSize;
    c.a[k] = world.carrierOf(pair.a);
    c.b[k] = world.carrierOf(pair.b);
    c.inverseInertiaA[k] = static_cast<float>(welded.wholeOf(world, pair.a).inverseMass.angular);
    c.inverseInertiaB[k] = static_cast<float>(welded.wholeOf(world, pair.b).inverseMass.angular);
    c.friction[k] = static_cast<float>(world.friction(pair.a, pair.b));
}

void ContactSet::withdraw(const WorldState& world, Pair& pair)
{
    if (pair.list >= 0) {
        const ContactBlock& c = lists_[pair.list].blockOf(pair.slot);
        colours_[c.a[pair.slot % blockSize]] &= ~(1U << (pair.list / 2));
        colours_[c.b[pair.slot % blockSize]] &= ~(1U << (pair.list / 2));
        pairs_[lists_[pair.list].remove(pair.slot, world.ground())].slot = pair.slot;
        pair.list = -1;
    }
}

void ContactSet::setSleepers(const WorldState& world, const std::function<bool(int)>& isAsleep)
{
    for (int body = 0; body < std::ssize(isAsleep_); ++body) {
        isAsleep_[body] = isAsleep(body) ? 1 : 0;
    }
    constexpr int aside = colourCount;
    for (Pair& pair : pairs_) {
        const bool sleeps = isAsleep_[pair.a] + isAsleep_[pair.b] > 0;
        if (pair.list >= 0 && sleeps != (pair.list / 2 == aside)) {
            const int list = 2 * (sleeps ? aside : takeColour(world, pair)) + pair.list % 2;
            const int slot = lists_[list].adopt(lists_[pair.list], pair.slot, world.ground());
            withdraw(world, pair);
            pair.list = list;
            pair.slot = slot;
        }
    }
}

std::size_t ContactSet::bytes() const
{
    constexpr std::size_t perBody = 40;
    std::size_t total = boxes_.size() * sizeof(Bounds) + pairs_.size() * sizeof(Pair) +
                        drift_.size() * perBody + arrivals_.size() * sizeof(Arrival) +
                        atWalls_.size() * sizeof(int);
    for (const ContactRows& list : lists_) {
        total += sizeof(list) + list.bytes();
    }
    return total;
}

} // namespace timestep
