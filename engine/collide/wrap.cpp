#include "engine/collide/wrap.h"

namespace timestep {

std::vector<Vec2> simplified(std::vector<Vec2> outline, double leastArea, std::size_t mostCorners)
{
    while (outline.size() >= 3) {
        const auto area = [&](std::size_t i) {
            return std::abs(cross(outline[i] - outline[(i + outline.size() - 1) % outline.size()],
                                  outline[(i + 1) % outline.size()] - outline[i])) /
                   2;
        };
        std::size_t least = 0;
        for (std::size_t i = 1; i < outline.size(); ++i) {
            least = area(i) < area(least) ? i : least;
        }
        if (area(least) >= leastArea && outline.size() <= mostCorners) {
            break;
        }
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(least));
    }
    return outline;
}

std::vector<Vec2> wrap(std::vector<Vec2> points, double leastArea, std::size_t mostCorners)
{
    // Andrew's monotone chain: along the bottom from left to right, and back along the top.
    std::ranges::sort(points, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
    std::vector<Vec2> band;
    for (int side = 0; side < 2 && !points.empty(); ++side) {
        const std::size_t start = band.size();
        for (const Vec2 point : points) {
            while (band.size() >= start + 2 &&
                   cross(band.back() - band[band.size() - 2], point - band.back()) <= 0) {
                band.pop_back();
            }
            band.push_back(point);
        }
        band.pop_back();
        std::ranges::reverse(points);
    }
    return simplified(band, leastArea, mostCorners);
}

} // namespace timestep
