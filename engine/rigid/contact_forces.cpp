#include "engine/rigid/contact_forces.h"

namespace timestep {

namespace {

/// `forces` are along the normal and across it.
void addContactForces(std::vector<ContactForce>& list, const WorldState& world, std::pair<int, int> fixtures,
                      std::optional<int> body, const std::array<Vec2, 2>& forces)
{
    const Fixture& a = world.fixtures()[fixtures.first];
    const Fixture& b = world.fixtures()[fixtures.second];
    if (!body || *body == a.body || *body == b.body) {
        const Manifold manifold =
            manifoldOf(a.shape, world.motion[a.body].pose(), b.shape, world.motion[b.body].pose(), 1e-6);
        for (int i = 0; i < manifold.count; ++i) {
            list.push_back({world.idOf(a.body), world.idOf(b.body), manifold.points[i].at, manifold.normal,
                            turned(forces[i], manifold.normal)});
        }
    }
}

} // namespace

std::vector<ContactForce> contactForces(const WorldState& world, const ExactSolver& solver,
                                        std::optional<int> body)
{
    std::vector<ContactForce> list;
    for (const ExactSolver::Resting& resting : solver.resting()) {
        addContactForces(list, world, resting.fixtures, body, resting.force);
    }
    return list;
}

std::vector<ContactForce> contactForces(const WorldState& world, const RealtimeSolver& solver, double dt,
                                        std::optional<int> body)
{
    std::vector<ContactForce> list;
    for (const ContactSet::Pair& pair : solver.contacts().pairs()) {
        if (pair.list >= 0) {
            const ContactBlock& c = solver.contacts().lists()[pair.list].blockOf(pair.slot);
            const Index k = pair.slot % blockSize;
            const Vec2 whole = Vec2{c.normalTotal[k], c.frictionTotal[k]} / dt;
            const double second =
                c.points[1].impulse[k] / (c.points[0].impulse[k] + c.points[1].impulse[k] + 1e-30);
            addContactForces(list, world, {pair.fixtureA, pair.fixtureB}, body,
                             {whole * (1 - second), whole * second});
        }
    }
    return list;
}

} // namespace timestep
