#include "engine/particles/chains.h"

#include "engine/math/wide.h"

namespace timestep {

namespace {

/// Thomas's algorithm: eliminate down each chain, and substitute back up.
template <bool inParallel>
void thomas(ChainEquations e)
{
    const auto eliminate = [&](Index i) {
        const float share = e.coupling[i] * e.diagonal[i - e.stride];
        e.diagonal[i] = 1 / (e.diagonal[i] - share * e.coupling[i]);
        e.pull[i] = e.stretch[i] + share * e.pull[i - e.stride];
    };
    const auto substitute = [&](Index i) {
        e.pull[i] = (e.pull[i] + e.coupling[i + e.stride] * e.pull[i + e.stride]) * e.diagonal[i];
    };
    if constexpr (inParallel) { // the links of a block are all in different chains
        inBlocks(e.count, eliminate);
        for (Index first = e.count - blockSize; first >= 0; first -= blockSize) {
            acrossBlock([&](Index k) { substitute(first + k); });
        }
    } else {
        for (Index i = 0; i < e.count; ++i) {
            eliminate(i);
        }
        for (Index i = e.count - 1; i >= 0; --i) {
            substitute(i);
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
void solveRows(ChainEquations e, Index rows, Index rowLength)
{
    thread_local std::array<Padded<float>, 3> space;
    const Index size = rowLength * blockSize;
    const Index margin = 2 * blockSize;
    float* const pull = space[2].fit(size, margin);
    const ChainEquations band{space[0].fit(size, margin), space[1].fit(size, margin), pull, pull, size,
                              e.stride * blockSize};
    for (Index row = 0; row < rows; row += blockSize) {
        const Index start = std::min(row, rows - blockSize) * rowLength; // the last may overlap
        for (const auto array :
             {&ChainEquations::diagonal, &ChainEquations::coupling, &ChainEquations::stretch}) {
            const float* const from = e.*array + start;
            float* const to = band.*array;
            overBand(rowLength, [&](Index r, Index c) { to[c * blockSize + r] = from[r * rowLength + c]; });
        }
        thomas<true>(band);
        overBand(rowLength,
                 [&](Index r, Index c) { e.pull[start + r * rowLength + c] = pull[c * blockSize + r]; });
    }
}

} // namespace

void solveChains(const ChainEquations& equations, Index rows, Index rowLength)
{
    withWidestVectors([&] {
        if (equations.stride >= blockSize) {
            thomas<true>(equations);
        } else if (equations.stride <= 2 && rows >= blockSize && rowLength >= blockSize) {
            solveRows(equations, rows, rowLength);
        } else {
            thomas<false>(equations);
        }
    });
}

} // namespace timestep
