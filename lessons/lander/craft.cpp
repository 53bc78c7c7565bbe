#include "lessons/lander/craft.h"

#include "engine/integrate/events.h"

namespace timestep::lander {
namespace {

/// A stretch of steady thrust and turning. The mass falls as fuel burns, which is the rocket equation.
struct Burn {
    double start, gravity, thrust, mass, flow, tilt, spin;

    double tiltAt(double t) const { return tilt + spin * (t - start); }

    void acceleration(const Vector<2>& /*x*/, const Vector<2>& /*v*/, double t, Vector<2>& a) const
    {
        a = toVector(perpendicular(heading(tiltAt(t))) * (thrust / (mass - flow * (t - start))) -
                     Vec2{0, gravity});
    }
    static bool dependsOnVelocity() { return false; }
};

/// Whether a foot, the nozzle or a corner of the cabin is under the ground.
bool isAground(const Terrain& terrain, Vec2 position, double tilt)
{
    constexpr double foot = -Craft::centreHeight;
    constexpr std::array<Vec2, 5> outline{
        {{-Craft::footSpread, foot}, {Craft::footSpread, foot}, {0, foot + 0.6}, {-1.3, 2}, {1.3, 2}}};
    const Vec2 way = heading(tilt);
    return position.y < Terrain::highest + 5 && std::ranges::any_of(outline, [&](Vec2 point) {
               const Vec2 at = position + (turned(point, way) + Vec2{0, Craft::centreHeight});
               return at.y < terrain.height(at.x);
           });
}

/// The least x in `range` for which `holds`, given that it holds from there on.
template <class Holds>
double firstWhere(Interval range, const Holds& holds)
{
    for (int i = 0; i < 44; ++i) {
        (holds(range.middle()) ? range.high : range.low) = range.middle();
    }
    return range.high;
}

} // namespace

std::optional<double> Rocket::stoppingDistance(double speed, double fuel) const
{
    const double flow = maxThrust / exhaustSpeed;
    const double burnsAll = (dryMass + fuel) / flow; // the time in which it would burn its whole mass
    const auto gained = [&](double t) { return -exhaustSpeed * portable::log1p(-t / burnsAll); };
    const auto hasStopped = [&](double t) { return gained(t) - gravity * t >= speed; };
    if (flow == 0 || !hasStopped(fuel / flow)) {
        return std::nullopt;
    }
    const double t = firstWhere({0, fuel / flow}, hasStopped);
    return speed * t + gravity * t * t / 2 - (exhaustSpeed * t - (burnsAll - t) * gained(t));
}

std::optional<double> Rocket::brakingHeight(double height, double vy, double fuel) const
{
    const double top = height + (gravity > 0 ? vy * vy / (2 * gravity) : 0);
    const auto stopsFrom = [&](double h) {
        const auto distance =
            stoppingDistance(std::sqrt(std::max(0.0, vy * vy + 2 * gravity * (height - h))), fuel);
        return distance && *distance <= h;
    };
    return stopsFrom(top) ? std::optional(firstWhere({0, top}, stopsFrom)) : std::nullopt;
}

bool Craft::isOverPad(const Terrain& terrain) const
{
    return std::abs(position().x - terrain.nearestPad(position().x).x) <= Terrain::padHalfWidth - footSpread;
}

bool Craft::fly(const Method& method, const Rocket& rocket, const Terrain& terrain, Controls controls,
                double until)
{
    for (int pieces = 0; !touchdown && state.t < until; ++pieces) {
        thrust = fuel > 0 ? controls.throttle * rocket.maxThrust : 0;
        const Burn burn{
            state.t, rocket.gravity,          thrust, rocket.dryMass + fuel, thrust / rocket.exhaustSpeed,
            tilt,    controls.turn * turnRate};
        const double dryAt =
            burn.flow > 0 ? state.t + fuel / burn.flow : std::numeric_limits<double>::infinity();
        // Among the hills it goes a metre or so at a time, and it stops at the bottom of a dip, so that no
        // step, however long, passes through the ground and out again.
        const double drop =
            std::max(0.0, -state.v[1]) * (until - state.t) + rocket.gravity * square(until - state.t);
        const bool low = position().y - drop < Terrain::highest + 5 && pieces < 10'000;
        const double end = std::min({until, dryAt, low ? state.t + 1 / std::abs(state.v[0]) : until});
        const bool sinking = low && state.v[1] < 0;
        state.aIsCurrent = false;
        const Outcome outcome =
            end <= state.t
                ? Outcome::Whole
                : integrateUntil(method, burn, state, end - state.t, [&](const State<2>& s) {
                      return isAground(terrain, toVec2(s.x), burn.tiltAt(s.t)) || (sinking && s.v[1] >= 0);
                  });
        if (outcome == Outcome::Failed) {
            return false;
        }
        const bool aground = isAground(terrain, position(), burn.tiltAt(state.t));
        state.t = outcome == Outcome::Whole ? end : state.t;
        tilt = std::remainder(burn.tiltAt(state.t), 2 * pi);
        fuel = state.t >= dryAt ? 0 : std::max(0.0, fuel - burn.flow * (state.t - burn.start));
        touchdown = aground ? std::optional(judge(terrain)) : std::nullopt;
    }
    thrust = fuel > 0 && !touchdown ? thrust : 0;
    return true;
}

Touchdown Craft::judge(const Terrain& terrain) const
{
    const auto within = [&](Limits limits) {
        return isOverPad(terrain) && length(velocity()) <= limits.speed &&
               std::abs(tilt) <= limits.tilt * degree;
    };
    if (within(softLimits)) {
        return Touchdown::Soft;
    }
    return within(hardLimits) ? Touchdown::Hard : Touchdown::Crashed;
}

} // namespace timestep::lander
