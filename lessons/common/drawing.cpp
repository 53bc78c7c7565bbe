#include "lessons/common/drawing.h"

#include "workbench/text/round.h"
#include "workbench/text/write_number.h"

namespace timestep {

std::string quantity(double value, std::string_view unit, int digits)
{
    return withUnit(numberText(std::abs(value) < 1e-12 ? 0 : value, digits), unit);
}

Interval roomFor(Interval values, double least)
{
    const double negligible = 1e-9 * std::max(least, values.magnitude());
    Interval room{values.low < -negligible ? -roundUp(-values.low) : 0,
                  values.high > negligible ? roundUp(values.high) : 0};
    if (room.size() < least) {
        room.include(room.high < -room.low ? -least : least);
    }
    return room;
}

Bounds framed(const Bounds& bounds, double share, double least)
{
    const double side = std::max(bounds.x.size(), bounds.y.size());
    return bounds.grown(std::max(0.0, least - side) / 2 + share * std::max(side, least));
}

void drawHull(Drawing& drawing, Role role, const Hull& hull)
{
    if (hull.edgeCount() == 0) {
        drawing.add(Disc{role, hull.corners[0], hull.radius});
    } else {
        drawing.add(Area{role, hull.corners});
    }
}

} // namespace timestep
