#include "engine/rigid/world_state.h"

#include "engine/math/union_find.h"

#include <algorithm>

namespace timestep {

WorldState::WorldState() : motion(1), parts_(std::make_shared<Parts>())
{
    parts_->bodies.resize(1);
}

WorldState::Parts& WorldState::ownParts()
{
    if (parts_.use_count() > 1) {
        parts_ = std::make_shared<Parts>(*parts_);
    }
    return *parts_;
}

/// The ground stays last, so the joints that hold on to it are renumbered.
void WorldState::addSlots(int count)
{
    const int before = ground();
    motion.resize(motion.size() + count);
    carriers_.clear();
    parts_->bodies.resize(motion.size());
    parts_->rules.resize(motion.size());
    for (int slot = before; slot < ground(); ++slot) {
        parts_->freeSlots.emplace(0, slot);
    }
    const auto renumber = [&](Anchors& joint) {
        joint.a = joint.a == before ? ground() : joint.a;
        joint.b = joint.b == before ? ground() : joint.b;
    };
    std::ranges::for_each(joints, renumber);
    std::ranges::for_each(springs, renumber);
}

/// The slot of a removed body that had as many fixtures, or else the first that has never been used.
int WorldState::takeSlot(int fixtureCount)
{
    auto& free = ownParts().freeSlots;
    auto found = free.lower_bound({fixtureCount, 0});
    if (found == free.end() || found->first != fixtureCount) {
        if (free.empty() || free.begin()->first != 0) {
            addSlots(1 +
                     static_cast<int>((joints.size() + springs.size()) / 8)); // so that renumbering is rare
        }
        found = free.begin();
    }
    return free.extract(found).value().second;
}

int WorldState::add(const BodyDef& def)
{
    std::vector<Fixture> made;
    Body body = makeBody(def, made);
    const int slot = takeSlot(static_cast<int>(made.size()));
    Parts& parts = *parts_;
    const Body& last = parts.bodies[slot];
    const bool isReused = last.fixtureCount() > 0;
    body.generation = last.generation;
    body.firstFixture = body.endFixture =
        isReused ? last.firstFixture : static_cast<int>(parts.fixtures.size());
    for (Fixture& fixture : made) {
        fixture.body = slot;
        if (isReused) {
            parts.fixtures[body.endFixture] = std::move(fixture);
        } else {
            parts.fixtures.push_back(std::move(fixture));
        }
        ++body.endFixture;
    }
    ++revision_;
    parts.bodies[slot] = body;
    parts.rules[slot] = def.rules;
    parts.seamsAreStale = parts.seamsAreStale || mayHaveSeams(body);
    const double moves = def.type == BodyType::Static ? 0 : 1;
    motion[slot] = {def.position, def.angle, def.velocity * moves, def.angularVelocity * moves};
    return slot;
}

JointId WorldState::add(Joint joint)
{
    joint.id = {jointCount_++};
    ++revision_;
    if (joint.letsBodiesOverlap() && std::max(joint.a, joint.b) != ground()) {
        overlapping_.insert(std::minmax(joint.a, joint.b));
    }
    return joints.emplace_back(joint).id;
}

JointId WorldState::add(Spring spring)
{
    spring.id = {jointCount_++};
    return springs.emplace_back(spring).id;
}

void WorldState::remove(int body)
{
    Parts& parts = ownParts();
    Body& old = parts.bodies[body];
    parts.seamsAreStale = parts.seamsAreStale || mayHaveSeams(old);
    parts.freeSlots.emplace(old.fixtureCount(), body);
    old = {.generation = old.generation + 1, .firstFixture = old.firstFixture, .endFixture = old.endFixture};
    ++revision_;
    motion[body] = {};
    forces.erase(body);

    const auto holdsIt = [&](const Anchors& joint) { return joint.a == body || joint.b == body; };
    std::erase_if(joints, holdsIt);
    std::erase_if(springs, holdsIt);
    std::erase_if(overlapping_,
                  [&](std::pair<int, int> pair) { return pair.first == body || pair.second == body; });
}

void WorldState::remove(std::vector<Joint>::iterator joint)
{
    ++revision_;
    if (joint->letsBodiesOverlap()) {
        overlapping_.extract(std::minmax(joint->a, joint->b));
    }
    joints.erase(joint);
}

void WorldState::place(int body, Vec2 position, double angle)
{
    motion[body].x = position;
    motion[body].angle = angle;
    if (bodies()[body].type == BodyType::Static) {
        ownParts().seamsAreStale = true;
    }
}

void WorldState::measure()
{
    Parts& parts = ownParts();
    if (std::exchange(parts.seamsAreStale, false)) {
        parts.neighbours = findNeighbours(parts.bodies, parts.fixtures, motion);
    }
    parts.neighbours.resize(parts.fixtures.size());
    parts.hasCompounds =
        std::ranges::any_of(parts.bodies, [](const Body& body) { return body.fixtureCount() > 1; });
    parts.hasSensors = std::ranges::any_of(parts.bodies, &Body::isSensor);

    Interval masses;
    std::vector<double> thicknesses;
    for (const Body& body : parts.bodies) {
        if (body.isDynamic()) {
            masses.include(body.mass);
            thicknesses.push_back(body.thickness);
        }
    }
    const auto median = thicknesses.begin() + std::ssize(thicknesses) / 2;
    std::ranges::nth_element(thicknesses, median);
    parts.typicalThickness = thicknesses.empty() ? 1 : *median;
    parts.massRatio = thicknesses.empty() ? 1 : masses.high / masses.low;
}

void WorldState::findCarriers()
{
    if (std::exchange(revisionOfCarriers_, revision_) == revision_) {
        return;
    }
    carriers_.clear();
    if (std::ranges::count(joints, JointKind::Weld, &Joint::kind) == 0) {
        return;
    }
    UnionFind groups(motion.size());
    std::vector<std::pair<int, int>> anchored; // a dynamic body, and an immovable one
    for (const Joint& joint : joints) {
        const bool movesA = bodies()[joint.a].isDynamic();
        const bool movesB = bodies()[joint.b].isDynamic();
        if (joint.kind == JointKind::Weld && movesA && movesB) {
            groups.join(joint.a, joint.b);
        } else if (joint.kind == JointKind::Weld && movesA != movesB) {
            anchored.emplace_back(movesA ? joint.a : joint.b, movesA ? joint.b : joint.a);
        }
    }
    carriers_.resize(motion.size());
    std::iota(carriers_.begin(), carriers_.end(), 0);
    for (const auto& [body, anchor] : anchored) {
        carriers_[groups.first(body)] = anchor;
    }
    for (int body = 0; body < ground(); ++body) {
        carriers_[body] = carriers_[groups.first(body)];
    }
}

ImpactResponse WorldState::responseTo(int a, int b, Vec2 point, double speed) const
{
    RuleFinder finder(speed);
    finder.consider(parts_->rules[a]);
    finder.consider(parts_->rules[b]);
    finder.widen();
    for (const Zone& zone : parts_->zones) {
        if (zone.area.grown(1e-6).contains(point)) { // a zone that ends on a floor holds the floor's contacts
            finder.consider(zone.impact);
        }
    }
    finder.widen();
    finder.consider(settings.rules);
    return finder.response(pairRestitution(a, b));
}

Vec2 WorldState::steadyAcceleration(int body) const
{
    const auto found = forces.find(body);
    const Vec2 applied =
        found == forces.end() ? Vec2{} : found->second.force * bodies()[body].inverseMass.linear;
    return bodies()[body].isDynamic() ? applied + settings.gravity : Vec2{};
}

double WorldState::steadyAngularAcceleration(int body) const
{
    const auto found = forces.find(body);
    return found == forces.end() ? 0 : found->second.torque * bodies()[body].inverseMass.angular;
}

std::size_t WorldState::bytes() const
{
    constexpr std::size_t perNode = 48;
    return motion.size() * sizeof(Motion) + carriers_.size() * sizeof(int) +
           joints.size() * (sizeof(Joint) + perNode) + springs.size() * sizeof(Spring) +
           events.size() * sizeof(Event);
}

} // namespace timestep
