#pragma once

#include "lessons/lander/craft.h"
#include "workbench/lesson/frame.h"

namespace timestep::lander {

/// The stars, the hills and the pads in and around the frame's stage.
void drawLandscape(Frame& frame, const Terrain& terrain);

/// In the lane's colour with its flame and arrows, or as a grey rival.
void drawCraft(Frame& frame, const Craft& craft, const Rocket& rocket, bool isRival);

/// On the side that is away from the player.
void nameRival(Frame& frame, const Craft& rival, const Craft& player);

void drawGauges(Frame& frame, const Craft& craft, const Terrain& terrain, double fullTank,
                double startHeight);

} // namespace timestep::lander
