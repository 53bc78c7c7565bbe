// A rope of 2 m, pinned at one end, falls from level and swings.

#include "engine/particles/xpbd.h"

#include <cstdio>

using namespace timestep;

int main()
{
    constexpr int links = 20;
    Net rope(0.05); // kilograms in each particle
    rope.setPinned(rope.addParticle({0, 0, 0}));
    for (int i = 1; i <= links; ++i) {
        rope.addLink(i - 1, rope.addParticle({0.1 * i, 0, 0}));
    }

    Xpbd solver;
    for (int frame = 1; frame <= 120; ++frame) {
        solver.step(rope, 1.0 / 60);
        if (frame % 15 == 0) {
            const Vec3 tip = rope.position(links);
            std::printf("at %.2f s the tip is at (%5.2f, %5.2f)\n", frame / 60.0, tip.x, tip.y);
        }
    }

    double whole = 0;
    for (int i = 1; i <= links; ++i) {
        whole += length(rope.position(i) - rope.position(i - 1));
    }
    std::printf("it is %.1f m long\n", whole);
}
