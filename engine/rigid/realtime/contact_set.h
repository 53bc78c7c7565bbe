#pragma once

#include "engine/rigid/realtime/contact_rows.h"
#include "engine/rigid/world.h"

namespace timestep {

/// The pairs of pieces that are near each other, and the contacts between those that touch. Both last from
/// step to step, and a pair is looked at again only when one of its bodies has moved.
class ContactSet {
public:
    struct Pair {
        int pieceA;
        int pieceB;
        int a;
        int b;
        int list = -1; ///< that has its contact, if it has one
        int slot = 0;
    };

    /// A contact that is closing, and was not pushing in the last step.
    struct Arrival {
        int pair;
        Vec2 point;
        double closing;
        double sliding;
        double after; ///< seconds into the step
    };

    /// The broad phase.
    void findPairs(const World& world, double dt);
    /// The narrow phase.
    void findContacts(const World& world, double dt);
    /// The body has been put somewhere that its velocity did not take it.
    void noteJump(int body) { drift_[body] = std::numeric_limits<float>::max(); }
    void noteMove(int body, float distance) { drift_[body] += distance; }

    /// Each colour has a list for one-point contacts and one for two. Those against immovable bodies are
    /// last.
    std::vector<ContactRows>& lists() { return lists_; }
    const std::vector<ContactRows>& lists() const { return lists_; }
    static bool isAgainstFixed(std::size_t list) { return list >= 2 * (colourCount - fixedColours); }

    const std::vector<Pair>& pairs() const { return pairs_; }
    const std::vector<Arrival>& arrivals() const { return arrivals_; }
    /// Those between a body that is on the move and an immovable one.
    const std::vector<int>& pairsAtWalls() const { return atWalls_; }
    const std::vector<Bounds>& boxes() const { return boxes_; }
    const std::vector<int>& walls() const { return walls_; } ///< the immovable pieces
    std::size_t bytes() const;

private:
    static constexpr std::size_t colourCount = 24;
    static constexpr std::size_t fixedColours = 3;
    static constexpr std::size_t crowded = colourCount - fixedColours - 1; ///< for contacts that fit no other

    void start(const World& world);
    void addNewPairs(const World& world, const std::vector<Bounds>& oldBoxes,
                     const std::vector<std::uint8_t>& outgrown);
    void refresh(const World& world, int number, double dt);
    void enter(const World& world, int number, int points);
    void withdraw(const World& world, Pair& pair);

    std::vector<Bounds> boxes_; ///< of each piece, with room to move in
    std::vector<Pair> pairs_;
    std::vector<ContactRows> lists_;
    std::vector<std::uint32_t> colours_; ///< in use at each body
    std::vector<float> drift_;           ///< of each body's outline, since its pairs were last looked at
    std::vector<std::uint8_t> stirred_;
    std::vector<Vec2> ways_; ///< each body's heading, when it was last stirred
    std::vector<double> angles_;
    std::vector<Arrival> arrivals_;
    std::vector<int> atWalls_;
    std::vector<int> walls_;
    std::size_t pinCount_ = 0;
};

/// A contact that closes more slowly is resting: gravity alone gives half as much in a step.
inline double slowestHit(const World& world, double dt)
{
    return std::max(1e-3, 2 * world.gravity * dt);
}

} // namespace timestep
