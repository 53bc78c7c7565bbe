#include "engine/particles/tridiagonal.h"

#include "engine/math/wide.h"
#include "engine/particles/padded.h"

namespace timestep {

namespace {

// Thomas's algorithm: eliminate down each chain, and substitute back up.

void eliminate(const TridiagonalSystem& e, Index i)
{
    const float share = e.coupling[i] * e.diagonal[i - e.stride];
    e.diagonal[i] = 1 / (e.diagonal[i] - share * e.coupling[i]);
    e.multiplier[i] = e.stretch[i] + share * e.multiplier[i - e.stride];
}

void substitute(const TridiagonalSystem& e, Index i)
{
    e.multiplier[i] =
        (e.multiplier[i] + e.coupling[i + e.stride] * e.multiplier[i + e.stride]) * e.diagonal[i];
}

void solveOneByOne(TridiagonalSystem e)
{
    for (Index i = 0; i < e.count; ++i) {
        eliminate(e, i);
    }
    for (Index i = e.count - 1; i >= 0; --i) {
        substitute(e, i);
    }
}

/// For a stride of a block or more, so that the links of a block are all in different chains. Several sets of
/// equations, `pitch` apart, take turns, since each block must wait for the division in the one before.
void solveInBlocks(TridiagonalSystem e, Index sets = 1, Index pitch = 0)
{
    for (Index first = 0; first < e.count; first += blockSize) {
        for (Index set = 0; set < sets; ++set) {
            acrossBlock([&](Index k) { eliminate(e, set * pitch + first + k); });
        }
    }
    for (Index first = e.count - blockSize; first >= 0; first -= blockSize) {
        for (Index set = 0; set < sets; ++set) {
            acrossBlock([&](Index k) { substitute(e, set * pitch + first + k); });
        }
    }
}

/// Calls `move(row, column)` all over a band of rows, in the form that compilers turn into shuffles.
template <class Move>
void overBand(Index rowLength, const Move& move)
{
    for (Index column = 0; column < rowLength; column += blockSize) {
        const Index first = std::min(column, rowLength - blockSize);
        acrossBlock([&](Index k) {
            [&]<Index... row>(std::integer_sequence<Index, row...>)
            {
                (move(row, first + k), ...);
            }
            (std::make_integer_sequence<Index, blockSize>());
        });
    }
}

/// Along a row each link waits for the last. So bands of rows are turned on their side, and solved as
/// columns.
void solveRows(TridiagonalSystem e, Index rows, Index rowLength)
{
    constexpr Index bandsAtOnce = 3;
    thread_local std::array<Padded<float>, 3> space;
    const Index size = rowLength * blockSize;
    const Index margin = 2 * blockSize;
    const Index pitch = size + margin;
    const auto array = [&](int which) { return space[which].fit(bandsAtOnce * pitch, margin); };
    const TridiagonalSystem turned{array(0), array(1), array(2), array(2), size, e.stride * blockSize};
    for (Index row = 0; row < rows; row += bandsAtOnce * blockSize) {
        const Index bands = std::min(bandsAtOnce, inWholeBlocks(rows - row) / blockSize);
        const auto startOf = [&](Index band) { // the last may overlap
            return std::min(row + band * blockSize, rows - blockSize) * rowLength;
        };
        for (Index band = 0; band < bands; ++band) {
            for (const auto part :
                 {&TridiagonalSystem::diagonal, &TridiagonalSystem::coupling, &TridiagonalSystem::stretch}) {
                const float* const from = e.*part + startOf(band);
                float* const to = turned.*part + band * pitch;
                overBand(rowLength,
                         [&](Index r, Index c) { to[c * blockSize + r] = from[r * rowLength + c]; });
            }
        }
        solveInBlocks(turned, bands, pitch);
        for (Index band = 0; band < bands; ++band) {
            const float* const from = turned.multiplier + band * pitch;
            float* const to = e.multiplier + startOf(band);
            overBand(rowLength, [&](Index r, Index c) { to[r * rowLength + c] = from[c * blockSize + r]; });
        }
    }
}

} // namespace

void solveTridiagonal(const TridiagonalSystem& equations, Index rows, Index rowLength)
{
    withWidestVectors([&] {
        if (equations.stride >= blockSize) {
            solveInBlocks(equations);
        } else if (equations.stride <= 2 && rows >= blockSize && rowLength >= blockSize) {
            solveRows(equations, rows, rowLength);
        } else {
            solveOneByOne(equations);
        }
    });
}

} // namespace timestep
