#include "workbench/lesson/shapes.h"

#include <algorithm>

namespace timestep {

std::vector<Vec2> arc(Vec2 centre, double radius, double from, double to)
{
    const int pieces = 1 + static_cast<int>(std::min(std::abs(to - from), 7.0) / 0.08);
    std::vector<Vec2> points;
    for (int i = 0; i <= pieces; ++i) {
        points.push_back(centre + heading(from + (to - from) * i / pieces) * radius);
    }
    return points;
}

} // namespace timestep
