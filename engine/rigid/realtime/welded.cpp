#include "engine/rigid/realtime/welded.h"

#include <tuple>

namespace timestep {

namespace {

using WeldsByBody = std::vector<std::vector<const Joint*>>;

WeldsByBody weldsOf(const WorldState& world)
{
    WeldsByBody welds(world.motion.size());
    for (const Joint& joint : world.joints) {
        if (joint.kind == JointKind::Weld) {
            welds[joint.a].push_back(&joint);
            welds[joint.b].push_back(&joint);
        }
    }
    return welds;
}

/// Follows the welds out from the carrier, in its frame. An immovable carrier is no member of its group.
std::vector<Welded::Member> membersOf(const WorldState& world, const WeldsByBody& welds, int carrier,
                                      std::vector<bool>& isPlaced)
{
    std::vector<Welded::Member> members{{carrier, {}, 0}};
    isPlaced[carrier] = true;
    for (std::size_t next = 0; next < members.size(); ++next) {
        const Welded::Member from = members[next];
        for (const Joint* weld : welds[from.body]) {
            const bool isFromA = weld->a == from.body;
            if (const int other = isFromA ? weld->b : weld->a;
                !isPlaced[other] && world.carrierOf(other) == carrier) {
                const double angle = from.angle + (isFromA ? weld->angle : -weld->angle);
                const Vec2 point = from.offset + turned(isFromA ? weld->onA : weld->onB, heading(from.angle));
                members.push_back(
                    {other, point - turned(isFromA ? weld->onB : weld->onA, heading(angle)), angle});
                isPlaced[other] = true;
            }
        }
    }
    members.erase(members.begin(), members.begin() + (world.isMovable(carrier) ? 0 : 1));
    return members;
}

/// Moves the group's origin to its centre of mass. Its inertia about that is by the parallel axis theorem.
void weigh(const WorldState& world, Welded::Group& group)
{
    Body& whole = group.whole = {.type = BodyType::Dynamic};
    Vec2 moment;
    for (const Welded::Member& member : group.members) {
        whole.mass += world.bodies()[member.body].mass;
        moment = moment + member.offset * world.bodies()[member.body].mass;
    }
    for (Welded::Member& member : group.members) {
        const Body& part = world.bodies()[member.body];
        member.offset = member.offset - moment / whole.mass;
        const double orbital = part.mass * dot(member.offset, member.offset);
        whole.inertia += part.inertia + orbital;
        whole.linearDamping += part.linearDamping * part.mass / whole.mass;
        whole.angularDamping += part.angularDamping * part.inertia + part.linearDamping * orbital;
    }
    whole.angularDamping /= whole.inertia;
    whole.inverseMass = {1 / whole.mass, 1 / whole.inertia};
}

} // namespace

std::vector<bool> Welded::regroup(const WorldState& world)
{
    const Welded old = std::exchange(*this, {});
    if (world.hasWelds()) {
        const WeldsByBody welds = weldsOf(world);
        groupOf_.assign(welds.size(), -1);
        offsets_.resize(welds.size());
        std::vector<bool> isPlaced(welds.size());
        for (int body = 0; body < std::ssize(welds); ++body) {
            if (!welds[body].empty() && world.carrierOf(body) == body) {
                Group& group = groups_.emplace_back(Group{body, membersOf(world, welds, body, isPlaced)});
                if (world.isMovable(body)) {
                    weigh(world, group);
                }
                for (const Member& member : group.members) {
                    groupOf_[member.body] = static_cast<int>(groups_.size()) - 1;
                }
            }
        }
    }

    const auto markOf = [](const Welded& welded, int body) {
        const int number = body < std::ssize(welded.groupOf_) ? welded.groupOf_[body] : -1;
        const Group* group = number < 0 ? nullptr : &welded.groups_[number];
        return group == nullptr ? std::tuple(-1, 0.0, 0.0)
                                : std::tuple(group->carrier, group->whole.mass, group->whole.inertia);
    };
    std::vector<bool> hasChanged(groups_.empty() && old.groups_.empty() ? 0 : world.motion.size());
    for (int body = 0; body < std::ssize(hasChanged); ++body) {
        hasChanged[body] = markOf(*this, body) != markOf(old, body);
    }
    return hasChanged;
}

void Welded::gather(WorldState& world, const std::function<bool(int)>& hasJumped)
{
    for (Group& group : groups_) {
        Motion& whole = group.motion = world.motion[group.carrier];
        if (group.whole.isDynamic()) {
            const auto jumped = std::ranges::find_if(group.members, hasJumped, &Member::body);
            const Member& guide = jumped == group.members.end() ? group.members.front() : *jumped;
            whole = {.angle = world.motion[guide.body].angle - guide.angle};
            const Vec2 rotation = heading(whole.angle);
            whole.x = world.motion[guide.body].x - turned(guide.offset, rotation);
            for (const Member& member : group.members) {
                const Body& part = world.bodies()[member.body];
                const Motion& now = world.motion[member.body];
                whole.v = whole.v + now.v * (part.mass / group.whole.mass);
                whole.spin +=
                    (part.inertia * now.spin + part.mass * cross(turned(member.offset, rotation), now.v)) /
                    group.whole.inertia;
            }
        }
        scatter(world, group, whole);
    }
}

void Welded::scatter(WorldState& world, const Group& group, const Motion& motion)
{
    const Vec2 rotation = heading(motion.angle);
    for (const Member& member : group.members) {
        const Vec2 offset = offsets_[member.body] = turned(member.offset, rotation);
        world.motion[member.body] = {motion.x + offset, motion.angle + member.angle,
                                     motion.v + perpendicular(offset) * motion.spin, motion.spin};
    }
}

} // namespace timestep
