#pragma once

#include "engine/math/blocks.h"
#include "engine/math/wide.h"
#include "engine/rigid/realtime/contact_equations.h"

#include <algorithm>
#include <array>
#include <span>

namespace timestep {

// How contacts and pins are fed to vector instructions, sixteen at a time. There is no physics here.

/// One body's motion for each link of a block.
struct alignas(64) Fetched {
    std::array<PackedMotion, blockSize> motions;
    std::array<Each<float>, 4> parts; ///< the same, turned on their side

    void fetch(const PackedMotion* all, const Each<int>& bodies)
    {
        for (Index k = 0; k < blockSize; ++k) {
            motions[k] = all[bodies[k]];
        }
    }

    void putBack(PackedMotion* all, const Each<int>& bodies) const
    {
        for (Index k = 0; k < blockSize; ++k) {
            all[bodies[k]] = motions[k];
        }
    }

    // Only as loops of their own do these two become shuffles of whole vectors.
    void spread()
    {
        acrossBlock([&](Index k) { set(k, motions[k]); });
    }

    void gather()
    {
        acrossBlock([&](Index k) {
            motions[k].x = parts[0][k];
            motions[k].y = parts[1][k];
            motions[k].angular = parts[2][k];
            motions[k].inverseMass = parts[3][k];
        });
    }

    PackedMotion get(Index k) const { return {parts[0][k], parts[1][k], parts[2][k], parts[3][k]}; }

    void set(Index k, const PackedMotion& motion)
    {
        parts[0][k] = motion.x;
        parts[1][k] = motion.y;
        parts[2][k] = motion.angular;
        parts[3][k] = motion.inverseMass;
    }
};

/// The velocities of the two bodies that one link of a block joins, and their displacements in the last
/// substep.
struct PackedEnds {
    PackedMotion a;
    PackedMotion b;
    PackedMotion movedA;
    PackedMotion movedB;
};

constexpr std::size_t mostBlocksAtOnce = 4;

struct FetchedEnds {
    Fetched a, b, movedA, movedB;
};
inline thread_local std::array<FetchedEnds, mostBlocksAtOnce> fetchedEnds;

/// Fetches the bodies of a few blocks, which share none that can move, works on them side by side, and puts
/// them back. `work` is given a block, a place in it, and the `PackedEnds`, whose velocities it may change.
template <class Block, class Work>
void forEachLink(std::span<Block> blocks, std::size_t atOnce, PackedMotion* velocities,
                 const PackedMotion* moves, const Work& work)
{
    const auto few = [&, bodies = fetchedEnds.data()](Block* first, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            bodies[i].a.fetch(velocities, first[i].a);
            bodies[i].b.fetch(velocities, first[i].b);
            if (moves != nullptr) {
                bodies[i].movedA.fetch(moves, first[i].a);
                bodies[i].movedB.fetch(moves, first[i].b);
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            FetchedEnds& own = bodies[i];
            own.a.spread();
            own.b.spread();
            if (moves != nullptr) {
                own.movedA.spread();
                own.movedB.spread();
            }
            acrossBlock([&](Index k) {
                PackedEnds ends{own.a.get(k), own.b.get(k), own.movedA.get(k), own.movedB.get(k)};
                work(first[i], k, ends);
                own.a.set(k, ends.a);
                own.b.set(k, ends.b);
            });
            own.a.gather();
            own.b.gather();
        }
        for (std::size_t i = 0; i < count; ++i) {
            bodies[i].a.putBack(velocities, first[i].a);
            bodies[i].b.putBack(velocities, first[i].b);
        }
    };

    if (!blocks.empty()) {
        withWidestVectors([&] {
            for (std::size_t first = 0; first < blocks.size(); first += atOnce) {
                few(&blocks[first], std::min(atOnce, blocks.size() - first));
            }
        });
    }
}

} // namespace timestep
