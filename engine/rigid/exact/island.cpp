#include "engine/rigid/exact/island.h"

#include "engine/rigid/ghost_contacts.h"

namespace timestep {

int Island::enrol(int worldBody)
{
    const Body& own = world->bodies()[worldBody];
    const Motion& now = world->motion[worldBody];
    members.push_back(worldBody);
    motion.push_back(now);
    origins.push_back(now);
    strayed.push_back(0);
    inverseMass.push_back(own.inverseMass);
    acceleration.push_back(world->steadyAcceleration(worldBody));
    angularAcceleration.push_back(world->steadyAngularAcceleration(worldBody));
    turns.push_back(own.swing > 0);
    mass += own.mass;
    rounding = std::max(
        rounding, 1e-15 * (std::abs(now.x.x) + std::abs(now.x.y) + (1 + std::abs(now.angle)) * own.radius));
    return static_cast<int>(members.size()) - 1;
}

Manifold Island::manifold(const NearPair& pair, const Pose& ofA, const Pose& ofB) const
{
    Manifold found = manifoldOf(world->fixtures()[pair.fixtures.first].shape, ofA,
                                world->fixtures()[pair.fixtures.second].shape, ofB, 4 * touchingDistance);
    smoothSeams(found, *world, pair.fixtures, ofA, ofB, 4 * touchingDistance, touchingDistance);
    return found;
}

void Island::coast(double dt, std::vector<Motion>& later, std::vector<Pose>& laterPoses) const
{
    later.resize(motion.size());
    laterPoses.resize(motion.size());
    for (std::size_t i = 0; i < motion.size(); ++i) {
        later[i] = motion[i].after(dt);
        laterPoses[i] = {later[i].x,
                         turns[i] && motion[i].spin != 0 ? heading(later[i].angle) : poses[i].rotation};
    }
}

void Island::measure()
{
    poses.resize(motion.size());
    for (std::size_t i = 0; i < motion.size(); ++i) {
        poses[i] = turns[i] ? motion[i].pose() : Pose{motion[i].x};
    }
    for (NearPair& pair : pairs) {
        pair.now = manifold(pair, poses);
        pair.passing = pair.passing && pair.now.separation < body(pair.a).thickness / 10;
    }
    solver.work += 10 * (pairs.size() + motion.size());
}

void Island::noteVisit(int i, const Motion& at)
{
    const double turn = std::min(2.0, std::abs(at.angle - origins[i].angle));
    strayed[i] = std::max(strayed[i], length(at.x - origins[i].x) + turn * body(i).swing);
}

Vec2 Island::parting(const ContactPoint& touch) const
{
    const Vec2 at = touch.place().at;
    const Vec2 relative = motion[touch.pair->b].velocityAt(at) - motion[touch.pair->a].velocityAt(at);
    return {dot(relative, touch.pair->now.normal), cross(touch.pair->now.normal, relative)};
}

double Island::speedTolerance(std::size_t contacts) const
{
    constexpr std::size_t few = 12;         // contacts, which cost little to solve to rounding
    constexpr double roundingShare = 1e-13; // of the fastest speed, which no solve can better
    constexpr double perPair = 1e-8;        // m/s: the work of a solve goes as the square of its contacts
    if (isCrowded && contacts > few) {
        return gentleSpeed / 100;
    }
    double fastest = 1;
    for (const Motion& now : motion) {
        fastest = std::max(fastest, std::abs(now.v.x) + std::abs(now.v.y));
    }
    const double affordable = std::min(restingSpeed / 10, perPair * square(static_cast<double>(contacts)));
    return std::max(roundingShare * fastest, contacts <= few ? 1e-12 : affordable);
}

bool Island::isDriven(int i) const
{
    return body(i).type == BodyType::Kinematic && (motion[i].v != Vec2{} || motion[i].spin != 0);
}

bool Island::isDriven() const
{
    for (int i = 0; i < std::ssize(members); ++i) {
        if (isDriven(i)) {
            return true;
        }
    }
    return false;
}

std::optional<ContactPoint> Island::letCrusherThrough(const std::vector<ContactPoint>& touches)
{
    const auto drives = [&](const ContactPoint& touch) {
        return isDriven(touch.pair->a) || isDriven(touch.pair->b);
    };
    if (std::ranges::none_of(touches, drives)) {
        return std::nullopt;
    }
    std::vector<Motion> trial = motion;
    ConstraintProblem problem(trial, inverseMass);
    addFrictionless(problem, touches);
    addJoints(problem);
    if (solver.solve(problem, restingSpeed / 100) <= restingSpeed / 10) {
        return std::nullopt;
    }
    std::optional<std::size_t> hardest;
    for (std::size_t i = 0; i < touches.size(); ++i) {
        if (drives(touches[i]) && (!hardest || problem.rows[i].impulse > problem.rows[*hardest].impulse)) {
            hardest = i;
        }
    }
    touches[*hardest].pair->passing = true;
    return touches[*hardest];
}

void Island::addJoints(ConstraintProblem& problem) const
{
    for (const Joint& joint : joints) {
        problem.addJoint(joint, rowsOf(joint, motion, poses), 0);
    }
}

void Island::addFrictionless(ConstraintProblem& problem, const std::vector<ContactPoint>& touches)
{
    for (const ContactPoint& touch : touches) {
        problem.addContact(touch.pair->a, touch.pair->b, touch.place().at, touch.pair->now.normal, 0, 0);
    }
}

double Island::kineticEnergy() const
{
    double sum = 0;
    for (int i = 0; i < std::ssize(motion); ++i) {
        sum += (body(i).mass * dot(motion[i].v, motion[i].v) + body(i).inertia * square(motion[i].spin)) / 2;
    }
    return sum;
}

double Island::potentialEnergy() const
{
    double sum = 0;
    for (int i = 0; i < std::ssize(motion); ++i) {
        sum -= body(i).mass * dot(acceleration[i], motion[i].x - origins[i].x) +
               body(i).inertia * angularAcceleration[i] * (motion[i].angle - origins[i].angle);
    }
    for (const Spring& spring : springs) {
        sum += spring.energy(motion[spring.a], motion[spring.b]);
    }
    for (const Joint& joint : joints) {
        sum -= joint.work;
    }
    return sum;
}

Event Island::eventAt(Event::Type type, const ContactPoint& touch) const
{
    return {
        type, t, members[touch.pair->a], members[touch.pair->b], touch.place().at, touch.pair->now.normal};
}

double widestGap(const std::vector<Joint>& joints, const std::vector<Motion>& motion,
                 const std::vector<Pose>& poses)
{
    double widest = 0;
    for (const Joint& joint : joints) {
        for (const JointRow& row : rowsOf(joint, motion, poses)) {
            widest = std::max(widest, row.gap());
        }
    }
    return widest;
}

} // namespace timestep
