#pragma once

#include "engine/math/vec3.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace timestep {

/// A box in space, with its sides along the axes. It starts empty.
struct Box3 {
    Vec3 low{1e300, 1e300, 1e300};
    Vec3 high{-1e300, -1e300, -1e300};

    void include(Vec3 point)
    {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }

    Box3 grown(double by) const { return {low - Vec3{by, by, by}, high + Vec3{by, by, by}}; }

    bool overlaps(const Box3& other) const
    {
        return std::max({low.x - other.high.x, low.y - other.high.y, low.z - other.high.z,
                         other.low.x - high.x, other.low.y - high.y, other.low.z - high.z}) <= 0;
    }
};

/// Finds the boxes that overlap a given one, without looking at the rest (Teschner and others, 2003). Space
/// is cut into cubes about the size of a box. Each box is filed under the cubes that it touches, in a hash
/// table, so empty space costs nothing.
class SpatialHash {
public:
    /// The boxes must outlive it.
    explicit SpatialHash(std::span<const Box3> boxes);

    /// Calls `found` once with the number of each that overlaps `box`, until it returns true.
    template <class Found>
    bool any(const Box3& box, const Found& found)
    {
        ++query_;
        const auto isFound = [&](int i) {
            return std::exchange(lastQuery_[i], query_) != query_ && box.overlaps(boxes_[i]) && found(i);
        };
        if (isOversize(box)) {
            return std::ranges::any_of(filed_, isFound) || std::ranges::any_of(oversize_, isFound);
        }
        bool isDone = std::ranges::any_of(oversize_, isFound);
        forEachBucket(box, [&](std::size_t bucket) {
            isDone = isDone || std::any_of(filed_.begin() + starts_[bucket],
                                           filed_.begin() + starts_[bucket + 1], isFound);
        });
        return isDone;
    }

private:
    bool isOversize(const Box3& box) const
    {
        const Vec3 cubes = (box.high - box.low) * perCube_;
        return !((cubes.x + 1) * (cubes.y + 1) * (cubes.z + 1) < 64 && length(box.low) * perCube_ < 1e15);
    }

    template <class Visit>
    void forEachBucket(const Box3& box, const Visit& visit) const
    {
        const auto cube = [&](double place) {
            return static_cast<std::int64_t>(place * perCube_) - (place < 0 ? 1 : 0);
        };
        for (std::int64_t x = cube(box.low.x); x <= cube(box.high.x); ++x) {
            for (std::int64_t y = cube(box.low.y); y <= cube(box.high.y); ++y) {
                for (std::int64_t z = cube(box.low.z); z <= cube(box.high.z); ++z) {
                    const std::uint64_t hash = static_cast<std::uint64_t>(x) * 73856093U ^
                                               static_cast<std::uint64_t>(y) * 19349663U ^
                                               static_cast<std::uint64_t>(z) * 83492791U;
                    visit(static_cast<std::size_t>(hash & mask_));
                }
            }
        }
    }

    std::span<const Box3> boxes_;
    double perCube_ = 1;
    std::uint64_t mask_;
    std::vector<int> starts_; ///< of each bucket's stretch of `filed_`
    std::vector<int> filed_;
    std::vector<int> oversize_; ///< boxes that touch too many cubes, and are always looked at
    std::vector<int> lastQuery_;
    int query_ = 0;
};

} // namespace timestep
