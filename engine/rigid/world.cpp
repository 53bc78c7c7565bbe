#include "engine/rigid/world.h"

#include "engine/rigid/exact/constraint_solver.h"

#include <algorithm>

namespace timestep {

void World::configure(const WorldSettings& settings)
{
    require(isFinite(settings.gravity), "gravity must be finite");
    require(settings.substeps >= 0, "substeps must not be negative");
    require(Interval{0, 1}.contains(settings.restitution.value_or(0)), "restitution must be from 0 to 1");
    if (settings.solver != state_.settings.solver) {
        solver_ = settings.solver == Solver::Exact ? decltype(solver_)(ExactSolver()) : RealtimeSolver();
    }
    state_.settings = settings;
    for (int slot = 0; slot < state_.ground(); ++slot) {
        if (state_.bodies()[slot].isDynamic()) {
            disturb(slot);
        }
    }
}

std::vector<Impact> World::step(double dt, StageTimes* times)
{
    require(isPositive(dt), "a step's length must be positive");
    prepare();
    const std::vector<Motion> before = state_.hasSensors() ? state_.motion : std::vector<Motion>();

    if (auto* realtime = std::get_if<RealtimeSolver>(&solver_)) {
        realtime->step(state_, time_, dt, times);
    } else {
        std::get<ExactSolver>(solver_).step(state_, time_, dt);
    }
    time_ += dt;
    lastDt_ = dt;
    lastForces_ = std::exchange(state_.forces, {});
    sensors_.update(state_, before);

    std::vector<Impact> impacts;
    for (const Event& event : state_.events) {
        if (event.type == Event::Type::Impact) {
            impacts.push_back({state_.idOf(event.a), state_.idOf(event.b), event.t, event.point, event.normal,
                               event.speed, event.impulse});
        }
    }
    return impacts;
}

void World::prepare()
{
    state_.findCarriers();
    if (!disturbed_.empty()) {
        state_.measure();
        std::vector<bool> isDisturbed(state_.motion.size());
        for (const int body : std::exchange(disturbed_, {})) {
            isDisturbed[body] = true;
        }
        std::visit([&](auto& solver) { solver.forget(state_, isDisturbed); }, solver_);
    }
    if (std::exchange(jointsAreStrained_, false)) {
        projectOntoJoints();
    }
}

/// One inelastic impulse takes away the velocities that disagree with the joints.
void World::projectOntoJoints()
{
    std::vector<Motion>& motion = state_.motion;
    std::vector<InverseMass> inverseMasses(motion.size());
    std::ranges::transform(state_.bodies(), inverseMasses.begin(), &Body::inverseMass);
    ConstraintProblem problem(motion, inverseMasses);
    for (const Joint& joint : state_.joints) {
        problem.addJoint(joint, joint.rows(motion[joint.a], motion[joint.b]), 0);
    }
    ConstraintSolver().solve(problem, 1e-13);
}

bool World::contains(BodyId id) const
{
    return id.index >= 0 && id.index < state_.ground() && state_.bodies()[id.index].exists &&
           state_.idOf(id.index) == id;
}

int World::slotOf(BodyId id) const
{
    require(contains(id), "the world has no body with that id", BadArgument::Fault::UnknownId);
    return id.index;
}

int World::disturb(int slot)
{
    if (auto* realtime = std::get_if<RealtimeSolver>(&solver_)) {
        realtime->disturb(state_, slot);
    }
    return slot;
}

BodyId World::add(const BodyDef& def)
{
    return state_.idOf(disturbed_.emplace_back(state_.add(def)));
}

void World::remove(BodyId id)
{
    state_.remove(disturbed_.emplace_back(disturb(slotOf(id))));
    lastForces_.erase(id.index);
}

BodyState World::body(BodyId id) const
{
    const Body& own = state_.bodies()[slotOf(id)];
    const Motion& now = state_.motion[id.index];
    return {now.x, now.angle, now.v, now.spin, own.mass, own.inertia};
}

std::vector<BodyId> World::bodies() const
{
    std::vector<BodyId> ids;
    for (int slot = 0; slot < state_.ground(); ++slot) {
        if (state_.bodies()[slot].exists) {
            ids.push_back(state_.idOf(slot));
        }
    }
    return ids;
}

std::vector<Hull> World::outline(BodyId id) const
{
    const Body& own = state_.bodies()[slotOf(id)];
    const Motion& now = state_.motion[id.index];
    std::vector<Hull> hulls;
    for (int fixture = own.firstFixture; fixture < own.endFixture; ++fixture) {
        hulls.push_back(state_.fixtures()[fixture].shape.hull.placed(now.x, now.angle));
    }
    return hulls;
}

void World::setPosition(BodyId id, Vec2 position, double angle)
{
    require(isFinite(position) && std::isfinite(angle), "a body's position and angle must be finite");
    state_.place(disturbed_.emplace_back(disturb(slotOf(id))), position, angle);
}

void World::setVelocity(BodyId id, Vec2 velocity, double angularVelocity)
{
    require(isFinite(velocity) && std::isfinite(angularVelocity), "a body's velocity must be finite");
    require(state_.bodies()[slotOf(id)].type != BodyType::Static,
            "a static body has no velocity: make it kinematic");
    state_.motion[id.index].v = velocity;
    state_.motion[id.index].spin = angularVelocity;
    noteNewVelocity(id.index);
}

/// The realtime solver corrects any velocity. The exact one takes its joints and resting contacts to be
/// holding.
void World::noteNewVelocity(int body)
{
    disturb(body);
    if (exactSolver() != nullptr) {
        disturbed_.push_back(body);
        jointsAreStrained_ = true;
    }
}

void World::setFilter(BodyId id, Filter filter)
{
    state_.setFilter(disturbed_.emplace_back(disturb(slotOf(id))), filter);
}

void World::applyForce(BodyId id, Vec2 force, std::optional<Vec2> point)
{
    require(isFinite(force) && isFinite(point.value_or(Vec2{})), "a force and its point must be finite");
    ExternalForce& sum = state_.forces[disturb(slotOf(id))];
    sum.force = sum.force + force;
    sum.torque += point ? cross(*point - state_.motion[id.index].x, force) : 0;
}

void World::applyTorque(BodyId id, double torque)
{
    require(std::isfinite(torque), "a torque must be finite");
    state_.forces[disturb(slotOf(id))].torque += torque;
}

void World::applyImpulse(BodyId id, Vec2 impulse, std::optional<Vec2> point)
{
    require(isFinite(impulse) && isFinite(point.value_or(Vec2{})), "an impulse and its point must be finite");
    Motion& now = state_.motion[slotOf(id)];
    state_.bodies()[id.index].inverseMass.applyImpulse(now, impulse, point.value_or(now.x));
    noteNewVelocity(id.index);
}

std::optional<RayHit> World::castRay(Vec2 from, Vec2 to, std::uint32_t mask) const
{
    require(isFinite(from) && isFinite(to), "a ray's ends must be finite");
    return firstRayHit(state_, from, to, mask);
}

std::optional<BodyId> World::bodyAt(Vec2 point, double reach) const
{
    const std::optional<int> slot = nearestBody(state_, point, reach);
    return slot ? std::optional(state_.idOf(*slot)) : std::nullopt;
}

std::vector<BodyId> World::bodiesIn(BodyId sensor) const
{
    std::vector<BodyId> visitors = sensors_.visitorsOf(sensor);
    std::erase_if(visitors, [this](BodyId id) { return !contains(id); });
    return visitors;
}

std::vector<ContactForce> World::contacts(std::optional<BodyId> id) const
{
    const std::optional<int> slot = id ? std::optional(slotOf(*id)) : std::nullopt;
    std::vector<ContactForce> found = exactSolver() != nullptr
                                          ? contactForces(state_, *exactSolver(), slot)
                                          : contactForces(state_, *realtimeSolver(), lastDt_, slot);
    const std::set<int> stale(disturbed_.begin(), disturbed_.end());
    std::erase_if(found, [&](const ContactForce& one) {
        // A solver also keeps contacts that are only near, and those carry nothing.
        return one.force == Vec2{} || stale.contains(one.a.index) || stale.contains(one.b.index);
    });
    return found;
}

double World::overlap() const
{
    return lastDt_ == 0 ? deepestOverlap(state_)
                        : std::visit([](const auto& solver) { return solver.overlap(); }, solver_);
}

std::size_t World::bytes() const
{
    return state_.bytes() + std::visit([](const auto& solver) { return solver.bytes(); }, solver_);
}

} // namespace timestep
