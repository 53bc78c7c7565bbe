#include "engine/collide/broad_phase.h"

#include <array>
#include <bit>
#include <numeric>

namespace timestep {

namespace {

double sizeOf(const Bounds& box)
{
    return std::max(box.x.size(), box.y.size());
}

/// Each box is filed under the cell of its lowest corner. The cells of a row follow each other in the table.
class Grid {
public:
    std::vector<int> members;
    double cell = 0;
    bool anyWanted = false;

    void build(const std::vector<Bounds>& boxes)
    {
        const bool isFew = members.size() <= 8; // one bucket is quicker
        mask_ = isFew ? 0 : std::bit_ceil(std::max<std::uint64_t>(64, 2 * members.size())) - 1;
        rowStride_ = static_cast<std::uint64_t>(0.618 * static_cast<double>(mask_)) | 1U;
        perCell_ = 1 / (1.001 * cell);
        starts_.assign(mask_ + 3, 0);
        std::vector<std::uint64_t> buckets(members.size());
        for (std::size_t i = 0; i < members.size(); ++i) {
            buckets[i] = bucket(cellAt(boxes[members[i]].x.low), cellAt(boxes[members[i]].y.low));
            ++starts_[buckets[i] + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        filed_.resize(members.size());
        for (std::size_t i = 0; i < members.size(); ++i) {
            filed_[starts_[buckets[i] + 1]++] = {boxes[members[i]], members[i]};
        }
    }

    /// Lists the members that overlap `box`, which is no larger than a cell. `found` has room for them all.
    int find(const Bounds& box, int* found) const
    {
        int count = 0;
        const auto scan = [&](std::uint64_t first, std::uint64_t last) {
            for (int i = starts_[first]; i < starts_[last + 1]; ++i) {
                found[count] = filed_[i].second;
                count +=
                    static_cast<int>(overlap(filed_[i].first, box)); // a branch here could not be predicted
            }
        };
        if (mask_ == 0) {
            scan(0, 0);
            return count;
        }
        const std::int64_t left = cellAt(box.x.low) - 1;
        const std::int64_t right = std::min(cellAt(box.x.high), left + 2);
        const std::int64_t bottom = cellAt(box.y.low) - 1;
        for (std::int64_t row = bottom; row <= std::min(cellAt(box.y.high), bottom + 2); ++row) {
            const std::uint64_t first = bucket(left, row);
            const std::uint64_t last = bucket(right, row);
            scan(first, first <= last ? last : mask_);
            if (first > last) {
                scan(0, last);
            }
        }
        return count;
    }

private:
    std::int64_t cellAt(double place) const
    {
        const double cells = std::clamp(place * perCell_, -1e15, 1e15);
        return static_cast<std::int64_t>(cells) - static_cast<std::int64_t>(cells < 0);
    }

    std::uint64_t bucket(std::int64_t column, std::int64_t row) const
    {
        return (static_cast<std::uint64_t>(column) + static_cast<std::uint64_t>(row) * rowStride_) & mask_;
    }

    std::uint64_t mask_ = 0;
    std::uint64_t rowStride_ = 0;
    double perCell_ = 0;
    std::vector<int> starts_;
    std::vector<std::pair<Bounds, int>> filed_;
};

/// Smallest first. Each takes boxes up to 2.5 times the size of the last.
std::vector<Grid> gridsFor(const std::vector<Bounds>& boxes, const std::vector<std::uint8_t>& wanted)
{
    const auto isReal = [](const Bounds& box) {
        return box.x.size() > 0 && box.x.size() + box.y.size() < 1e100;
    };
    double smallest = 1e100;
    for (const Bounds& box : boxes) {
        smallest = isReal(box) ? std::min(smallest, sizeOf(box)) : smallest;
    }
    std::vector<Grid> grids;
    for (int i = 0; i < std::ssize(boxes); ++i) {
        if (!isReal(boxes[i])) {
            continue;
        }
        std::size_t level = 0;
        for (double limit = 2.5 * smallest; sizeOf(boxes[i]) > limit; limit *= 2.5) {
            ++level;
        }
        grids.resize(std::max(grids.size(), level + 1));
        grids[level].members.push_back(i);
        grids[level].cell = std::max(grids[level].cell, sizeOf(boxes[i]));
        grids[level].anyWanted = grids[level].anyWanted || wanted[i] != 0;
    }
    std::erase_if(grids, [](const Grid& grid) { return grid.members.empty(); });
    for (Grid& grid : grids) {
        grid.build(boxes);
    }
    return grids;
}

} // namespace

std::vector<std::pair<int, int>> overlappingPairs(const std::vector<Bounds>& boxes,
                                                  const std::vector<std::uint8_t>& wanted)
{
    const std::vector<Grid> grids = gridsFor(boxes, wanted);
    std::vector<std::pair<int, int>> pairs;
    std::vector<int> found(boxes.size() + 1);
    // A box looks in its own grid and the coarser ones. Within a grid, one of the two reports the pair.
    const auto look = [&](int i, const Grid& grid, bool isOwn) {
        const int count = pairs.size() > mostPairsAmong(boxes.size()) ? 0 : grid.find(boxes[i], found.data());
        for (int k = 0; k < count; ++k) {
            const int j = found[k];
            if (isOwn ? j > i || wanted[j] == 0 : wanted[i] + wanted[j] > 0) {
                pairs.emplace_back(std::min(i, j), std::max(i, j));
            }
        }
    };
    for (std::size_t own = 0; own < grids.size(); ++own) {
        for (std::size_t other = own; other < grids.size(); ++other) {
            for (const int i : grids[own].members) {
                if (wanted[i] != 0 || (other > own && grids[other].anyWanted)) {
                    look(i, grids[other], other == own);
                }
            }
        }
    }
    return pairs;
}

} // namespace timestep
