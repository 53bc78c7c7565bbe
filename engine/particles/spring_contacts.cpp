// Moving a particle out of an obstacle squeezes its springs. After a step that is short enough for an
// explicit method, that is harmless. After a long implicit one, it can make more energy than the whole net
// had.

#include "engine/particles/springs.h"

namespace timestep {

namespace {

/// Returns the particles that it moved.
std::vector<Index> expelAll(Net& net, const Obstacles& obstacles, const Vector<anySize>& before, double dt)
{
    std::vector<Index> inside = obstacles.inside(net);
    for (const Index i : inside) {
        Vec3 x = net.position(i);
        Vec3 v = net.velocity(i);
        obstacles.expel(x, v, x - triples(before)[i], dt);
        triples(net.x).set(i, x);
        triples(net.v).set(i, v);
    }
    obstacles.expelFaces(
        net, [&](Index i) { return net.velocity(i); },
        [&](Index i, Vec3 move, Vec3 velocityChange) {
            triples(net.x).set(i, net.position(i) + move);
            triples(net.v).set(i, net.velocity(i) + velocityChange);
            inside.push_back(i);
        });
    return inside;
}

/// Takes the step again, with these particles led to where they now are, so that the others make room for
/// them.
bool retakeLeading(const std::vector<Index>& led, const FreeStep& step, Net& net, const State<anySize>& start,
                   double dt)
{
    const Vector<anySize> places = std::exchange(net.x, start.x);
    const Vector<anySize> velocities = std::exchange(net.v, start.v);
    const auto inverseMass = net.inverseMass;
    for (const Index i : led) {
        triples(net.v).set(i, (triples(places)[i] - net.position(i)) / dt);
        net.inverseMass[i] = 0;
    }
    const bool solved = step();
    net.inverseMass = inverseMass;
    for (const Index i : led) {
        triples(net.v).set(i, triples(velocities)[i]);
    }
    return solved;
}

} // namespace

double Springs::energy() const
{
    const Net::Totals totals = net_.totals();
    double sum =
        totals.kinetic + net_.mass * static_cast<double>(net_.count) * around_.gravity * totals.centre.y;
    for (const LinkSet& set : net_.links) {
        sum += net_.elasticEnergy(set, stiffness_);
    }
    return sum;
}

bool stepAmongObstacles(const FreeStep& step, bool isImplicit, const Springs& springs, Net& net,
                        const Obstacles& obstacles, double dt)
{
    const State<anySize> start{net.x, isImplicit ? net.v : Vector<anySize>(), 0, {}};
    const double energyBefore = isImplicit ? springs.energy() : 0;
    bool solved = step();
    if (!isImplicit || !solved || (!obstacles.stopsFaces && obstacles.inside(net).empty())) {
        expelAll(net, obstacles, start.x, dt);
        return solved;
    }
    const double allowed = std::max(energyBefore, springs.energy());
    std::vector<Index> touching = expelAll(net, obstacles, start.x, dt);
    for (int tries = 0; tries < 3 && solved && springs.energy() > allowed; ++tries) {
        solved = retakeLeading(touching, step, net, start, dt);
        std::ranges::copy(expelAll(net, obstacles, start.x, dt), std::back_inserter(touching));
    }
    // If that has not done it, less of the step is taken. A moving obstacle may do work.
    const bool isStill = obstacles.ceilingVelocity == 0 && length(obstacles.ballVelocity) * dt < 1e-9;
    for (int tries = 0; tries < 20 && solved && isStill && springs.energy() > allowed; ++tries) {
        net.x = (net.x + start.x) / 2;
        net.v /= 2;
        expelAll(net, obstacles, start.x, dt);
    }
    return solved;
}

} // namespace timestep
