#pragma once

#include "engine/math/blocks.h"

#include <vector>

namespace timestep {

/// A body's velocity, or its move, as the solver keeps it: four floats that are fetched as one.
struct alignas(16) Quad {
    float x = 0;
    float y = 0;
    float turn = 0;
    float lightness = 0; ///< 1/m
};

/// A block of contacts that share no movable body, so that one vector instruction can work on them all.
struct alignas(64) ContactBlock {
    template <class Number>
    using Each = std::array<Number, blockSize>;

    /// The line along which an impulse acts, and the impulse of the last substep.
    struct Row {
        Each<float> armA;
        Each<float> armB;
        Each<float> mass;
        Each<float> impulse;
    };
    struct Point : Row {
        Each<float> gap;
    };

    Each<int> a; ///< places that are not in use have the fixed world at both ends, and no mass
    Each<int> b;
    Each<float> normalX;
    Each<float> normalY;
    Each<float> turnA; ///< 1/I
    Each<float> turnB;
    Each<float> friction;
    Each<float> pushed; ///< the whole step's impulse along the normal
    Each<float> rubbed; ///< and across it
    Row rub;            ///< both points lie on one line, so they share their friction
    std::array<Point, 2> points;
    Each<int> pair;
};

/// How contacts yield, as a spring and damper would under implicit Euler. The default is rigid.
struct Softness {
    float rate = 0; ///< of closing an overlap, per second
    float massShare = 1;
    float impulseShare = 0;

    static Softness of(double hertz, double dampingRatio, double h);
};

/// Contacts of one colour: no two of them share a movable body.
class ContactRows {
public:
    ContactRows(int points, bool isCrowded) : points_(points), spacing_(isCrowded ? blockSize : 1) {}

    int points() const { return points_; }
    ContactBlock& blockOf(int slot) { return blocks_[slot / blockSize]; }
    const ContactBlock& blockOf(int slot) const { return blocks_[slot / blockSize]; }
    std::size_t bytes() const { return blocks_.size() * sizeof(ContactBlock); }

    /// Returns the slot, in which all else is zero.
    int add(int pair, int ground);
    /// The last contact moves into the slot. Returns its pair.
    int remove(int slot, int ground);

    /// Starts a step: applies the impulses of the last substep again.
    void warmStart(Quad* velocities);
    /// Stops each contact closing, and pushes overlaps out at up to `fastestPush`.
    void push(Quad* velocities, float h, Softness softness, float fastestPush);
    /// After the bodies have moved: brings the gaps up to date, takes back the speed that pushing out gave,
    /// and applies friction. Friction against that passing speed would make a stack lean.
    void relax(Quad* velocities, const Quad* moves, float h);
    /// For a substep of another length, or by 0 to forget them.
    void scaleImpulses(float factor);

    double deepestOverlap() const;

private:
    template <class Work>
    void forEachContact(Quad* velocities, const Quad* moves, const Work& work);

    std::vector<ContactBlock> blocks_;
    int end_ = 0;
    int points_;
    int spacing_; ///< contacts for which no colour was left get a block each
};

} // namespace timestep
