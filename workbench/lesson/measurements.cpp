#include "workbench/lesson/measurements.h"

#include <algorithm>
#include <numeric>

namespace timestep {

Measurements Measurements::sorted() const
{
    std::vector<std::size_t> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [this](std::size_t i) { return points[i].x; });
    Measurements copy = *this;
    for (std::size_t i = 0; i < order.size(); ++i) {
        copy.points[i] = points[order[i]];
        if (!errors.empty()) {
            copy.errors[i] = errors[order[i]];
        }
    }
    return copy;
}

Measurements Measurements::shifted(Vec2 wanted) const
{
    Measurements copy = *this;
    copy.shift = wanted;
    for (Vec2& point : copy.points) {
        point = point - (wanted - shift);
    }
    return copy;
}

} // namespace timestep
