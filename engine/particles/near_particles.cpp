#include "engine/particles/near_particles.h"

#include "engine/math/wide.h"
#include "engine/particles/spatial_hash.h"

namespace timestep {

namespace {

constexpr Index tileSide = 4;
static_assert(tileSide * tileSide == blockSize);

/// At the edge of the grid, places with no particle of their own repeat another.
struct alignas(64) Tile {
    std::array<Each<float>, 3> start; ///< along each axis
    std::array<Each<float>, 3> move;
    Each<float> row;
    Each<float> column;
    Each<int> particle; ///< −1 for those repeats
    /// Along each axis, as it starts and then as it ends.
    std::array<float, 6> low;
    std::array<float, 6> high;
};

/// Places and moves are measured from those of the middle particle, which keeps floats exact enough.
void fillTile(Tile& tile, const Net& net, Triples<const double> before, double times, Index top, Index left)
{
    const Index columns = net.rowLength();
    const Index middle = net.count / 2;
    const Vec3 origin = net.position(middle);
    const Vec3 drift = origin - before[middle];
    for (Index k = 0; k < blockSize; ++k) {
        const Index row = std::min(top + k / tileSide, net.count / columns - 1);
        const Index column = std::min(left + k % tileSide, columns - 1);
        const Index i = row * columns + column;
        const Vec3 start = net.position(i) - origin;
        const Vec3 move = (net.position(i) - before[i] - drift) * times;
        tile.start[0][k] = static_cast<float>(start.x);
        tile.start[1][k] = static_cast<float>(start.y);
        tile.start[2][k] = static_cast<float>(start.z);
        tile.move[0][k] = static_cast<float>(move.x);
        tile.move[1][k] = static_cast<float>(move.y);
        tile.move[2][k] = static_cast<float>(move.z);
        tile.row[k] = static_cast<float>(row);
        tile.column[k] = static_cast<float>(column);
        tile.particle[k] =
            row == top + k / tileSide && column == left + k % tileSide ? static_cast<int>(i) : -1;
    }
    tile.low.fill(std::numeric_limits<float>::max());
    tile.high.fill(std::numeric_limits<float>::lowest());
    for (Index k = 0; k < blockSize; ++k) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float start = tile.start[axis][k];
            const float end = start + tile.move[axis][k];
            tile.low[axis] = std::min(tile.low[axis], start);
            tile.high[axis] = std::max(tile.high[axis], start);
            tile.low[axis + 3] = std::min(tile.low[axis + 3], end);
            tile.high[axis + 3] = std::max(tile.high[axis + 3], end);
        }
    }
}

Box3 sweptBox(const Tile& tile)
{
    Box3 box;
    for (const std::size_t when : {0, 3}) {
        box.include({tile.low[when], tile.low[when + 1], tile.low[when + 2]});
        box.include({tile.high[when], tile.high[when + 1], tile.high[when + 2]});
    }
    return box;
}

/// How far a particle stays from a tile along an axis. If it is on one side both at the start and at the end,
/// it is there throughout.
inline float clearance(const Tile& own, Index k, const Tile& other, std::size_t axis)
{
    const float start = own.start[axis][k];
    const float end = start + own.move[axis][k];
    return std::max(0.0F, std::max(std::min(other.low[axis] - start, other.low[axis + 3] - end),
                                   std::min(start - other.high[axis], end - other.high[axis + 3])));
}

/// Returns how many pairs it measured.
inline std::size_t compareTiles(const Tile& own, const Tile& other, float rangeSquared,
                                std::vector<ParticlePair>& pairs)
{
    Each<float> clearances;
    acrossBlock([&](Index k) {
        const float x = clearance(own, k, other, 0);
        const float y = clearance(own, k, other, 1);
        const float z = clearance(own, k, other, 2);
        clearances[k] = x * x + y * y + z * z;
    });

    // Lists, since a branch for each particle or pair could not be predicted.
    std::array<Index, blockSize + 1> close;
    std::size_t closeCount = 0;
    for (Index k = 0; k < blockSize; ++k) {
        close[closeCount] = k;
        closeCount += static_cast<std::size_t>(clearances[k] < rangeSquared) &
                      static_cast<std::size_t>(own.particle[k] >= 0);
    }

    for (const Index i : std::span(close).first(closeCount)) {
        const int after = &own == &other ? own.particle[i] : -1;
        Each<int> isNear;
        int count = 0;
        acrossBlock([&](Index k) {
            const float x = other.start[0][k] - own.start[0][i];
            const float y = other.start[1][k] - own.start[1][i];
            const float z = other.start[2][k] - own.start[2][i];
            const float dx = other.move[0][k] - own.move[0][i];
            const float dy = other.move[1][k] - own.move[1][i];
            const float dz = other.move[2][k] - own.move[2][i];
            const float nearest = -(x * dx + y * dy + z * dz) / (dx * dx + dy * dy + dz * dz + 1e-30F);
            const float t = std::min(std::max(nearest, 0.0F), 1.0F);
            const float squared =
                (x + t * dx) * (x + t * dx) + (y + t * dy) * (y + t * dy) + (z + t * dz) * (z + t * dz);
            const float steps =
                std::max(std::abs(other.row[k] - own.row[i]), std::abs(other.column[k] - own.column[i]));
            isNear[k] = static_cast<int>(squared < rangeSquared) & static_cast<int>(steps > 1) &
                        static_cast<int>(other.particle[k] > after);
        });
        for (const int one : isNear) {
            count += one;
        }
        if (count > 0) {
            std::array<ParticlePair, blockSize + 1> found;
            for (Index k = 0, next = 0; k < blockSize; next += isNear[k++]) {
                found[next] = {own.particle[i], other.particle[k]};
            }
            pairs.insert(pairs.end(), found.begin(), found.begin() + count);
        }
    }
    return closeCount * blockSize;
}

} // namespace

std::size_t findNearParticles(const Net& net, Triples<const double> before, double times, double range,
                              std::vector<ParticlePair>& pairs)
{
    const Index columns = net.rowLength();
    const Index across = (columns + tileSide - 1) / tileSide;
    thread_local std::vector<Tile> space;
    space.resize(across * ((net.count / columns + tileSide - 1) / tileSide));
    const std::span<Tile> tiles = space;
    std::vector<Box3> boxes;
    withWidestVectors([&] {
        for (Index tile = 0; tile < std::ssize(tiles); ++tile) {
            fillTile(tiles[tile], net, before, times, tile / across * tileSide, tile % across * tileSide);
            boxes.push_back(sweptBox(tiles[tile]).grown(range / 2));
        }
    });

    SpatialHash hash(boxes);
    const auto most = static_cast<std::size_t>(100 * net.count); // no cloth that is in one piece has as many
    std::size_t measured = 0;
    std::vector<int> others;
    pairs.clear();
    for (int tile = 0; tile < std::ssize(tiles) && pairs.size() < most; ++tile) {
        others.clear();
        hash.any(boxes[tile], [&](int other) {
            if (other >= tile) {
                others.push_back(other);
            }
            return false;
        });
        withWidestVectors([&] {
            for (const int other : others) {
                measured += compareTiles(tiles[tile], tiles[other], static_cast<float>(range * range), pairs);
            }
        });
    }
    return measured;
}

} // namespace timestep
