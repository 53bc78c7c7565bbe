#pragma once

#include "engine/math/wide.h"
#include "engine/rigid/realtime/contact_rows.h"

namespace timestep {

// How contacts are fed to vector instructions, sixteen at a time. There is no physics here.

/// One body's motion for each contact of a block.
struct alignas(64) Fetched {
    std::array<PackedMotion, blockSize> motions;
    std::array<ContactBlock::Each<float>, 4> parts; ///< the same, turned on their side

    void fetch(const PackedMotion* all, const ContactBlock::Each<int>& bodies)
    {
        for (Index k = 0; k < blockSize; ++k) {
            motions[k] = all[bodies[k]];
        }
    }

    void putBack(PackedMotion* all, const ContactBlock::Each<int>& bodies) const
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

/// One contact of a block, with the velocities of its two bodies, and their displacements in the last
/// substep.
struct PackedContact {
    ContactBlock& block;
    Index k;
    PackedMotion a;
    PackedMotion b;
    PackedMotion movedA;
    PackedMotion movedB;

    ContactAxis normalAt(const ContactBlock::Point& point) const
    {
        return {block.normalX[k], block.normalY[k], point.armA[k], point.armB[k]};
    }
    ContactAxis tangent() const
    {
        return {-block.normalY[k], block.normalX[k], block.tangent.armA[k], block.tangent.armB[k]};
    }
    void apply(const ContactAxis& axis, float impulse)
    {
        applyImpulse(axis, impulse, a, block.inverseInertiaA[k], b, block.inverseInertiaB[k]);
    }

    /// Calls `work` with each of its points, with no loop left to get in the way of vectorising.
    template <bool hasTwo, class Work>
    void forEachPoint(std::bool_constant<hasTwo> /*tag*/, const Work& work)
    {
        work(block.points[0]);
        if constexpr (hasTwo) {
            work(block.points[1]);
        }
    }
};

/// Fetches the bodies of a few blocks, works on them side by side, and puts them back.
template <class Work>
void ContactRows::forEachContact(PackedMotion* velocities, const PackedMotion* moves, const Work& work)
{
    constexpr std::size_t mostAtOnce = 4;
    struct Bodies {
        Fetched a, b, movedA, movedB;
    };
    thread_local std::array<Bodies, mostAtOnce> space;
    const auto few = [&, bodies = space.data()](ContactBlock* blocks, std::size_t count, auto hasTwo) {
        for (std::size_t i = 0; i < count; ++i) {
            bodies[i].a.fetch(velocities, blocks[i].a);
            bodies[i].b.fetch(velocities, blocks[i].b);
            if (moves != nullptr) {
                bodies[i].movedA.fetch(moves, blocks[i].a);
                bodies[i].movedB.fetch(moves, blocks[i].b);
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            Bodies& own = bodies[i];
            own.a.spread();
            own.b.spread();
            if (moves != nullptr) {
                own.movedA.spread();
                own.movedB.spread();
            }
            acrossBlock([&](Index k) {
                PackedContact contact{blocks[i],        k, own.a.get(k), own.b.get(k), own.movedA.get(k),
                                      own.movedB.get(k)};
                work(contact, hasTwo);
                own.a.set(k, contact.a);
                own.b.set(k, contact.b);
            });
            own.a.gather();
            own.b.gather();
        }
        for (std::size_t i = 0; i < count; ++i) {
            bodies[i].a.putBack(velocities, blocks[i].a);
            bodies[i].b.putBack(velocities, blocks[i].b);
        }
    };
    const std::size_t atOnce = spacing_ == 1 ? mostAtOnce : 1;
    if (!blocks_.empty()) {
        withWidestVectors([&] {
            for (std::size_t first = 0; first < blocks_.size(); first += atOnce) {
                const std::size_t count = std::min(atOnce, blocks_.size() - first);
                points_ == 2 ? few(&blocks_[first], count, std::true_type())
                             : few(&blocks_[first], count, std::false_type());
            }
        });
    }
}

} // namespace timestep
