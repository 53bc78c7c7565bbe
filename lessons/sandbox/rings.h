#pragma once

#include "lessons/sandbox/drawing_board.h"

namespace timestep::sandbox {

/// The handles that turn, resize and throw what is selected.
void addRings(Frame& frame, const Board& board, const Picked& picked);

} // namespace timestep::sandbox
