#pragma once

// Small helps for drawing a lesson.

#include "engine/collide/hull.h"
#include "workbench/lesson/frame.h"

namespace timestep {

/// "2.5 m/s", to three digits.
std::string quantity(double value, std::string_view unit, int digits = 3);

/// A range that holds zero and `values`, with round ends that move seldom. `least` is its smallest size.
Interval roomFor(Interval values, double least);

/// `bounds` with a margin of this share of its larger side, which is made at least `least`.
Bounds framed(const Bounds& bounds, double share, double least);

/// A circle or a polygon.
void drawHull(Drawing& drawing, Role role, const Hull& hull);

} // namespace timestep
