#include "engine/particles/spatial_hash.h"

#include <bit>
#include <numeric>

namespace timestep {

SpatialHash::SpatialHash(std::span<const Box3> boxes)
    : boxes_(boxes), mask_(std::bit_ceil(8 * boxes.size() + 1) - 1), starts_(mask_ + 3),
      lastQuery_(boxes.size())
{
    std::vector<double> sizes;
    for (const Box3& box : boxes) {
        const Vec3 size = box.high - box.low;
        sizes.push_back(std::max({1e-100, size.x, size.y, size.z}));
    }
    if (!sizes.empty()) {
        std::ranges::nth_element(sizes, sizes.begin() + std::ssize(sizes) / 2);
        perCube_ = 1 / (1.5 * sizes[sizes.size() / 2]);
    }

    // A counting sort: once through to size the buckets, and once to fill them.
    std::vector<std::pair<std::size_t, int>> entries;
    for (int i = 0; i < std::ssize(boxes); ++i) {
        if (isOversize(boxes[i])) {
            oversize_.push_back(i);
        } else {
            forEachBucket(boxes[i],
                          [&](std::size_t bucket) { ++starts_[entries.emplace_back(bucket, i).first + 2]; });
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    filed_.resize(entries.size());
    for (const auto& [bucket, i] : entries) {
        filed_[starts_[bucket + 1]++] = i;
    }
}

} // namespace timestep
