#include "engine/rigid/realtime/point_impact.h"

#include "engine/math/interval.h"

namespace timestep {

namespace {

/// The impulse that stops the slip, if friction can. Otherwise it slides, on the edge of the friction cone.
Vec2 newtonAndCoulomb(const PointImpact& impact, double restitution)
{
    const Vec2 change{-(1 + restitution) * impact.velocity.x, -impact.velocity.y};
    const Vec2 own = impact.inverseEffectiveMass;
    const Vec2 sticking =
        Vec2{own.y * change.x - impact.coupling * change.y, own.x * change.y - impact.coupling * change.x} /
        (own.x * own.y - square(impact.coupling));
    if (std::abs(sticking.y) <= impact.friction * sticking.x) {
        return sticking;
    }
    const double slope = std::copysign(impact.friction, sticking.y);
    const double resistance = own.x + slope * impact.coupling;
    return resistance > 0 ? Vec2{1, slope} * (change.x / resistance) : Vec2{change.x / own.x, 0};
}

} // namespace

double PointImpact::energyMadeBy(Vec2 impulse) const
{
    const Vec2 change{inverseEffectiveMass.x * impulse.x + coupling * impulse.y,
                      coupling * impulse.x + inverseEffectiveMass.y * impulse.y};
    return dot(impulse, velocity + change / 2);
}

Vec2 PointImpact::impulse(double restitution) const
{
    const auto makesEnergy = [&](double e) {
        return energyMadeBy(newtonAndCoulomb(*this, e)) > 1e-12 * square(velocity.x) / inverseEffectiveMass.x;
    };
    Interval range{makesEnergy(restitution) ? 0 : restitution, restitution};
    while (range.size() > 1e-4) {
        (makesEnergy(range.middle()) ? range.high : range.low) = range.middle();
    }
    return newtonAndCoulomb(*this, range.low);
}

} // namespace timestep
