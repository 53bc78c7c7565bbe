#pragma once

#include "engine/math/blocks.h"
#include "engine/rigid/realtime/contact_equations.h"

#include <vector>

namespace timestep {

/// A block of contacts that share no movable body, so that one vector instruction can work on them all.
struct alignas(64) ContactBlock {

    /// The line along which an impulse acts, and the impulse of the last substep.
    struct Row {
        Each<float> armA;
        Each<float> armB;
        Each<float> effectiveMass;
        Each<float> impulse;
    };
    struct Point : Row {
        Each<float> gap;
    };

    Each<int> a; ///< places that are not in use have the fixed world at both ends, and no mass
    Each<int> b;
    Each<float> normalX;
    Each<float> normalY;
    Each<float> inverseInertiaA;
    Each<float> inverseInertiaB;
    Each<float> friction;
    Each<float> normalTotal;   ///< the whole step's impulse along the normal
    Each<float> frictionTotal; ///< and across it
    Row tangent;               ///< both points lie on one line, so they share their friction
    std::array<Point, 2> points;
    Each<int> pair;
};

/// Contacts of one colour, in a colouring of the graph of contacts: no two of them share a movable body.
class ContactRows {
public:
    ContactRows(int points, bool isCrowded) : points_(points), spacing_(isCrowded ? blockSize : 1) {}

    int points() const { return points_; }
    ContactBlock& blockOf(int slot) { return blocks_[slot / blockSize]; }
    const ContactBlock& blockOf(int slot) const { return blocks_[slot / blockSize]; }
    const std::vector<ContactBlock>& blocks() const { return blocks_; }
    std::size_t bytes() const { return blocks_.size() * sizeof(ContactBlock); }

    /// Returns the slot, in which all else is zero.
    int add(int pair, int ground);
    /// The last contact moves into the slot. Returns its pair.
    int remove(int slot, int ground);

    /// Adds a copy of another list's contact, and returns its slot.
    int adopt(const ContactRows& other, int slot, int ground);

    void renumberGround(int from, int to);

    // The passes over the contacts, which are in contact_passes.cpp.

    /// Starts a step: applies the impulses of the last substep again.
    void warmStart(PackedMotion* velocities);
    /// Stops each contact closing, and pushes overlaps out.
    void solve(PackedMotion* velocities, float dt, Softness softness);
    /// After the bodies have moved: brings the gaps up to date, takes back the speed that pushing out gave,
    /// and applies friction. Friction against that passing speed would make a stack lean.
    void relax(PackedMotion* velocities, const PackedMotion* moves, float dt);
    /// For a substep of another length, or by 0 to forget them.
    void scaleImpulses(float factor);
    /// Adds the impulses of a copy of this list to the step's totals.
    void countImpulsesOf(const ContactRows& copy);

    double deepestOverlap() const;

private:
    template <class Work>
    void forEachContact(PackedMotion* velocities, const PackedMotion* moves, const Work& work);

    std::vector<ContactBlock> blocks_;
    int end_ = 0;
    int points_;
    int spacing_; ///< contacts for which no colour was left get a block each
};

} // namespace timestep
