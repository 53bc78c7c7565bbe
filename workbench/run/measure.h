#pragma once

#include "workbench/run/track.h"

namespace timestep {

/// What a curve does between two times.
struct Measure {
    Vec2 from;
    Vec2 to;
    double area = 0;        ///< ∫ y dx, under the straight pieces that join the steps
    bool estimated = false; ///< part of it has been thinned

    std::optional<double> slope() const
    {
        return to.x != from.x ? std::optional((to.y - from.y) / (to.x - from.x)) : std::nullopt;
    }
};

/// Of signal `y` against signal `x`, or against time. Nothing if the lane has not got into `times` yet.
std::optional<Measure> measure(const Track& track, std::optional<std::size_t> x, std::size_t y,
                               Interval times);

/// The units of a slope and of an area: "m/s" against "s" gives "m/s²" and "m".
std::string slopeUnit(const std::string& y, const std::string& x);
std::string areaUnit(const std::string& y, const std::string& x);

} // namespace timestep
