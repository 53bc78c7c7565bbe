#include "lessons/cannon/flight.h"

#include "engine/collide/sweep.h"
#include "engine/integrate/events.h"

namespace timestep::cannon {

bool Flight::fly(const Method& method, const Air& air, double restitution, const std::optional<Hull>& wall,
                 double until)
{
    for (Outcome outcome = Outcome::Stopped; moving && outcome == Outcome::Stopped && state.t < until;) {
        const Vec2 from = toVec2(state.x);
        const bool rising = state.v[1] > 0;
        if (!rising && !landing) {
            apex = std::max(apex.value_or(from.y), from.y);
        }
        if (!rising && from.y == 0 && (state.v[1] < 0 || air.gravity > 0)) { // fired into the ground
            bounce(restitution);
            continue;
        }
        const auto meetsWall = [&](const State<2>& s) {
            return wall && sweep(Hull::circle(from, 0), toVec2(s.x) - from, *wall);
        };
        // Stopping at the apex leaves a fall with no turn in it, so no step can pass over a landing.
        outcome = integrateUntil(method, air, state, until - state.t, [&](const State<2>& s) {
            return (rising ? s.v[1] <= 0 : s.x[1] < 0) || meetsWall(s);
        });
        if (outcome == Outcome::Failed) {
            return false;
        }
        if (outcome == Outcome::Stopped && meetsWall(state)) {
            hitWall = true;
            moving = false;
        } else if (state.x[1] < 0) {
            bounce(restitution);
        }
    }
    return true;
}

/// The ground is soft and rough: it takes the same share from both components.
void Flight::bounce(double restitution)
{
    constexpr double slowestRebound = 0.05; // m/s; without a floor, the bounces would never end
    state.x[1] = 0;
    landing = landing.value_or(Landing{state.x[0], state.t});
    moving = std::abs(state.v[1]) * restitution >= slowestRebound;
    if (moving) {
        state.v = Vector<2>(state.v[0], std::abs(state.v[1])) * restitution;
    }
}

} // namespace timestep::cannon
