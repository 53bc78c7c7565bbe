#pragma once

#include "engine/math/blocks.h"

namespace timestep {

/// The tridiagonal equations of many chains of links at once, for the pull p of each link:
///
///     diagonal[i]·p[i] − coupling[i]·p[i − stride] − coupling[i + stride]·p[i + stride] = stretch[i]
///
/// Each array has `stride` zeros before its start and after its end.
struct ChainEquations {
    float* diagonal;
    float* coupling;
    float* stretch;
    float* pull;
    Index count;
    Index stride;
};

/// Fills in `pull`, and may overwrite `diagonal`. If `stride` is under a block, no chain crosses the end of
/// one of the `rows`, which are `rowLength` long.
void solveChains(const ChainEquations& equations, Index rows, Index rowLength);

} // namespace timestep
