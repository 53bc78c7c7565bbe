#pragma once

#include "workbench/lesson/scene.h"

namespace timestep::sandbox {

// The sandbox's ready-made scenes. Those that take a size serve the benchmarks too.

Scene playground();
Scene emptyRoom();
Scene pyramid(int base);
Scene column(int height);

enum class Filling { Balls, BallsAndBoxes, Mixed };
/// Rows of `perRow`, 1.1 m apart, over a bin.
Scene pit(int count, int perRow, Filling filling);
Scene drum(int count);
Scene bridge(int planks);
/// Of 1 kg links, level, and hung by one end from the origin.
Scene chain(int links, double linkLength);

Scene gas(int count);
Scene pile(int count, int perRow = 5);
Scene dominoes();
Scene rampRace();
Scene billiards();
Scene doublePendulum();
Scene cradle();
Scene perfectBounce();
Scene sleepers();

} // namespace timestep::sandbox
