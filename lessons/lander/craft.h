#pragma once

#include "engine/integrate/method.h"
#include "engine/integrate/state.h"
#include "lessons/lander/settings.h"
#include "lessons/lander/terrain.h"

#include <optional>

namespace timestep::lander {

struct Rocket {
    double gravity;
    double dryMass;
    double exhaustSpeed;
    double maxThrust;

    explicit Rocket(const Settings& p)
        : gravity(p.gravity), dryMass(p.dryMass), exhaustSpeed(p.exhaustSpeed), maxThrust(p.maxThrust)
    {
    }

    /// How far it falls, from `speed` downward, before a full upright burn has stopped it. Nothing if it
    /// cannot.
    std::optional<double> stoppingDistance(double speed, double fuel) const;

    /// The last height at which that burn can start, for a craft that falls freely from `height` until then.
    std::optional<double> brakingHeight(double height, double vy, double fuel) const;
};

struct Controls {
    double throttle = 0; ///< from 0 to 1
    double turn = 0;     ///< from −1 to 1, anticlockwise
};

/// The most that a touchdown of each kind can have. Both need the two feet on a pad.
struct Limits {
    double speed;
    double tilt; ///< degrees
};
constexpr Limits softLimits{2, 8};
constexpr Limits hardLimits{5, 20};

enum class Touchdown { Soft, Hard, Crashed };

/// Its position is the point between its feet when it is upright. It turns about its centre, above that.
struct Craft {
    static constexpr double turnRate = 90 * degree; // a second
    static constexpr double centreHeight = 2.5;
    static constexpr double footSpread = 2.6;

    State<2> state;
    double tilt = 0; ///< radians, anticlockwise
    double fuel = 0;
    double thrust = 0;
    std::optional<Touchdown> touchdown;

    Vec2 position() const { return toVec2(state.x); }
    Vec2 velocity() const { return toVec2(state.v); }
    Vec2 centre() const { return position() + Vec2{0, centreHeight}; }
    bool isOverPad(const Terrain& terrain) const;

    /// To time `until`, or to the instant of touchdown. False if the method could not take the step.
    bool fly(const Method& method, const Rocket& rocket, const Terrain& terrain, Controls controls,
             double until);

private:
    Touchdown judge(const Terrain& terrain) const;
};

} // namespace timestep::lander
