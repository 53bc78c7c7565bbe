#include "engine/rigid/world.h"

#include "engine/collide/broad_phase.h"
#include "engine/rigid/exact/constraint_solver.h"

namespace timestep {

World::World(const Shared<Scene>& scene)
{
    Parts parts{scene};
    for (const Shared<BodySpec>& spec : scene->bodies) {
        const double moves = spec->type == BodyType::Static ? 0 : 1;
        parts.bodies.push_back(makeBody(*spec, static_cast<int>(motion.size()), parts.pieces));
        motion.push_back({spec->position, spec->angle * degree, spec->velocity * moves, spec->spin * moves});
        if (spec->type == BodyType::Dynamic) {
            parts.masses.include(spec->mass);
        }
    }
    parts.bodies.emplace_back();
    motion.emplace_back();
    parts.neighbours = findNeighbours(parts.bodies, parts.pieces, motion);
    parts_ = std::make_shared<const Parts>(std::move(parts));

    const auto numbered = [&](int body) { return body == theWorld ? ground() : body; };
    for (const SpringSpec& spec : scene->springs) {
        const int b = numbered(spec.b);
        springs.push_back(
            {{spec.a, b, motion[spec.a].pose().toLocal(spec.from), motion[b].pose().toLocal(spec.to)},
             spec.length,
             spec.stiffness,
             spec.damping});
    }
    for (const JointSpec& spec : scene->joints) {
        add(Pin::at(spec.pin, spec.a, motion[spec.a], numbered(spec.b), motion[numbered(spec.b)]));
    }

    // Velocities that disagree with the pins are reconciled by one inelastic impulse.
    std::vector<Mobility> mobility(motion.size());
    std::ranges::transform(bodies(), mobility.begin(), &Body::mobility);
    ConstraintProblem problem(motion, mobility);
    for (const Pin& pin : pins) {
        problem.addJoint(pin, pin.rows(motion[pin.a].pose(), motion[pin.b].pose(), 0), 0);
    }
    ConstraintSolver().solve(problem, 1e-13);
}

Verdict World::judge(int a, int b, Vec2 point, double speed) const
{
    RuleFinder finder(speed);
    finder.consider(scene().bodies[a]->impact);
    finder.consider(scene().bodies[b]->impact);
    finder.widen();
    for (const Zone& zone : scene().zones) {
        if (zone.area.grown(1e-6).contains(point)) { // a zone that ends on a floor holds the floor's contacts
            finder.consider(zone.impact);
        }
    }
    finder.widen();
    finder.consider(scene().impact);
    finder.widen();
    finder.consider(rules);
    return finder.verdict(pairRestitution(a, b));
}

Vec2 World::steadyAcceleration(int body) const
{
    const auto push = pushes.find(body);
    const Vec2 pushed = push == pushes.end() ? Vec2{} : push->second * bodies()[body].mobility.linear;
    return bodies()[body].isDynamic() ? pushed + Vec2{0, -gravity} : Vec2{};
}

void World::add(const Pin& pin)
{
    pins.push_back(pin);
    pinned_.insert(std::minmax(pin.a, pin.b));
}

std::optional<int> World::bodyAt(Vec2 point, double reach, std::optional<int> except) const
{
    const Convex pointer(Hull::circle({}, 0));
    std::optional<int> found;
    for (const Piece& piece : pieces()) {
        const Motion& now = motion[piece.body];
        if (piece.body != except &&
            length(now.x - point) <= bodies()[piece.body].swing + piece.shape.outer + reach) {
            if (const double gap = manifoldOf(piece.shape, now.pose(), pointer, {point}, 0).separation;
                gap <= reach) {
                reach = std::max(gap, 0.0);
                found = piece.body;
            }
        }
    }
    return found;
}

void World::hold(Vec2 point, double reach)
{
    if (const auto body = held_ ? std::nullopt : bodyAt(point, reach); body && bodies()[*body].isDynamic()) {
        constexpr double omega = 20; // rad/s
        const double mass = bodies()[*body].mass;
        springs.push_back({{*body, ground(), motion[*body].pose().toLocal(point)},
                           0,
                           mass * omega * omega,
                           1.6 * mass * omega,
                           mass * (500 + 10 * gravity)});
        held_ = true;
    }
    if (held_) {
        springs.back().onB = point;
    }
}

void World::letGo()
{
    if (std::exchange(held_, false)) {
        springs.pop_back();
    }
}

double World::kineticEnergy(int body) const
{
    const Motion& now = motion[body];
    return (bodies()[body].mass * dot(now.v, now.v) + bodies()[body].inertia * now.spin * now.spin) / 2;
}

double World::deepestOverlap() const
{
    std::vector<Bounds> boxes;
    for (const Piece& piece : pieces()) {
        boxes.push_back(piece.shape.boundsAt(motion[piece.body].pose()));
    }
    double deepest = 0;
    for (const auto& [first, second] : overlappingPairs(boxes, std::vector<std::uint8_t>(boxes.size(), 1))) {
        const Piece& a = pieces()[first];
        const Piece& b = pieces()[second];
        if (mayCollide(a.body, b.body)) {
            deepest = std::max(
                deepest,
                -manifoldOf(a.shape, motion[a.body].pose(), b.shape, motion[b.body].pose(), 0).separation);
        }
    }
    return deepest;
}

World::Totals World::totals() const
{
    Totals sums;
    for (int i = 0; i < ground(); ++i) {
        const Body& body = bodies()[i];
        const Motion& now = motion[i];
        sums.kinetic += kineticEnergy(i);
        sums.mass += body.mass;
        sums.moment = sums.moment + now.x * body.mass;
        sums.momentum = sums.momentum + now.v * body.mass;
        sums.angularMomentum += body.mass * cross(now.x, now.v) + body.inertia * now.spin;
    }
    sums.gravitational = gravity * sums.moment.y;
    for (const Spring& spring : springs) {
        sums.elastic += &spring == hand() ? 0 : spring.energy(motion[spring.a], motion[spring.b]);
    }
    for (const Pin& pin : pins) {
        sums.jointGap = std::max(sums.jointGap, length(pin.gap(motion[pin.a], motion[pin.b])));
    }
    return sums;
}

double World::magnitude() const
{
    double largest = 0;
    for (const Motion& now : motion) {
        largest = std::max({largest, std::abs(now.x.x), std::abs(now.x.y), std::abs(now.v.x),
                            std::abs(now.v.y), std::abs(now.spin)});
    }
    return largest;
}

std::size_t World::bytes() const
{
    constexpr std::size_t perNode = 48;
    return motion.size() * sizeof(Motion) + pins.size() * (sizeof(Pin) + perNode) +
           springs.size() * sizeof(Spring) + events.size() * sizeof(Event);
}

double typicalThickness(const World& world)
{
    std::vector<double> all;
    for (const Body& body : world.bodies()) {
        if (body.isDynamic()) {
            all.push_back(body.thickness);
        }
    }
    std::ranges::nth_element(all, all.begin() + std::ssize(all) / 2);
    return all.empty() ? 1 : all[all.size() / 2];
}

} // namespace timestep
