#pragma once

#include "engine/sim/frame.h"
#include "lessons/pong/court.h"

namespace timestep::pong {

void drawCourt(Frame& frame, const Court& court);

} // namespace timestep::pong
