#include "lessons/lander/autopilot.h"

namespace timestep::lander {
namespace {

constexpr double landingSpeed = 1; // m/s

/// The acceleration that it wants sideways: toward the speed from which it could just stop over the pad.
double sideways(const Craft& craft, double spare)
{
    const double x = craft.position().x;
    const double braking = std::min(0.4 * spare, 2.0);
    const double wanted =
        -std::copysign(std::min(std::sqrt(2 * braking * std::abs(x)), 0.4 * std::abs(x)), x);
    return 1.1 * (wanted - craft.velocity().x);
}

/// The upward push that it wants: none, until only a burn at most of its thrust would stop it in time.
double upward(const Craft& craft, double gravity, double spare)
{
    // It must stay over the hills until it is nearly above the pad, and has all but stopped drifting.
    const double astray =
        std::max(std::abs(craft.position().x) - 4, 2.5 * (std::abs(craft.velocity().x) - 0.8));
    const double floor = std::clamp(astray * 1.1, 0.0, Terrain::highest + 10);
    const double fall = -craft.velocity().y;
    const double righting = std::abs(craft.tilt) / Craft::turnRate; // seconds before it can brake squarely
    const double room = craft.position().y - floor - 0.3 - std::max(0.0, fall) * righting;
    const double braking = (floor > 0 ? 0.6 : 0.92) * spare;
    if (room <= 0) {
        return gravity + 3 * (fall - (floor > 0 ? 0.5 * room : landingSpeed));
    }
    const double allowed = std::sqrt(landingSpeed * landingSpeed + 2 * braking * room);
    return fall < allowed - 0.4 ? 0 : gravity + braking * fall / allowed + 4 * (fall - allowed);
}

} // namespace

Controls autopilot(const Craft& craft, const Rocket& rocket, double dt)
{
    const double most = std::max(1e-9, rocket.maxThrust / (rocket.dryMass + craft.fuel));
    const double spare = std::max(0.05 * most, most - rocket.gravity);
    const double up = std::clamp(upward(craft, rocket.gravity, spare), 0.0, most);

    // Staying up comes first, and it stands upright as the ground nears.
    const double steepest = std::clamp(3 * craft.position().y, 2.0, 60.0) * degree;
    const double left = std::sqrt(most * most - up * up);
    const double side = std::clamp(sideways(craft, spare), -left, left);
    const double wantedTilt =
        std::clamp(portable::atan2(-side, std::max(up, 0.3 * spare)), -steepest, steepest);

    const double cosine = portable::cos(craft.tilt);
    const double forSide = std::max(0.0, -side * portable::sin(craft.tilt));
    const double push = std::max(cosine > 0.2 ? up / cosine : 0,
                                 std::abs(wantedTilt - craft.tilt) < 25 * degree ? forSide : 0);
    return {std::min(1.0, push / most),
            std::clamp((wantedTilt - craft.tilt) / (Craft::turnRate * dt), -1.0, 1.0)};
}

} // namespace timestep::lander
