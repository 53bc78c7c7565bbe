#pragma once

#include "engine/math/blocks.h"

namespace timestep {

/// The tridiagonal equations of many chains of links at once, for the Lagrange multiplier p of each link:
///
///     diagonal[i]·p[i] − coupling[i]·p[i − stride] − coupling[i + stride]·p[i + stride] = stretch[i]
///
/// Each array has `stride` zeros before its start and after its end.
struct TridiagonalSystem {
    float* diagonal;
    float* coupling;
    float* stretch;
    float* multiplier;
    Index count;
    Index stride;
};

/// Fills in `multiplier`, and may overwrite `diagonal`. If `stride` is under a block, no chain crosses the
/// end of one of the `rows`, which are `rowLength` long.
void solveTridiagonal(const TridiagonalSystem& equations, Index rows, Index rowLength);

} // namespace timestep
