#pragma once

#include "lessons/pong/court.h"
#include "workbench/lesson/frame.h"

namespace timestep::pong {

void drawCourt(Frame& frame, const Court& court);

} // namespace timestep::pong
