#pragma once

#include "engine/rigid/realtime/contact_rows.h"
#include "engine/rigid/realtime/welded.h"
#include "engine/rigid/world_state.h"

#include <functional>
#include <span>

namespace timestep {

/// The pairs of fixtures that are near each other, and the contacts between those that touch. Both last from
/// step to step, and a pair is looked at again only when one of its bodies has moved.
class ContactSet {
public:
    struct Pair {
        int fixtureA;
        int fixtureB;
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
    void findPairs(const WorldState& world, double dt);
    /// The narrow phase.
    void findContacts(const WorldState& world, const Welded& welded, double dt);

    /// The sleepers that it found something to be touching, or to have left.
    const std::vector<int>& touchedSleepers() const { return touchedSleepers_; }

    /// Puts the contacts of sleepers aside as they are, and brings back those of bodies that have woken.
    void setSleepers(const WorldState& world, const std::function<bool(int)>& isAsleep);
    /// Drops the pairs of these bodies, which have come, gone or been placed.
    void forget(const WorldState& world, const std::vector<bool>& bodies);
    /// The body has been put somewhere that its velocity did not take it.
    void noteJump(int body) { drift_[body] = std::numeric_limits<float>::max(); }
    bool hasJumped(int body) const
    {
        return body < std::ssize(drift_) && drift_[body] == std::numeric_limits<float>::max();
    }
    void noteMove(int body, float distance) { drift_[body] += distance; }

    /// Each colour has a list for one-point contacts and one for two. Those against immovable bodies are
    /// last, but for the two lists of those that are asleep.
    std::vector<ContactRows>& lists() { return lists_; }
    const std::vector<ContactRows>& lists() const { return lists_; }
    std::span<ContactRows> awakeLists() { return std::span(lists_).first(2 * colourCount); }
    std::span<const ContactRows> awakeLists() const { return std::span(lists_).first(2 * colourCount); }
    static bool isAgainstFixed(std::size_t list) { return list >= 2 * (colourCount - fixedColours); }

    const std::vector<Pair>& pairs() const { return pairs_; }
    const std::vector<Arrival>& arrivals() const { return arrivals_; }
    /// Those between a body that is on the move and an immovable one.
    const std::vector<int>& pairsAtWalls() const { return atWalls_; }
    const std::vector<Bounds>& boxes() const { return boxes_; }
    const std::vector<int>& walls() const { return walls_; } ///< the immovable fixtures
    std::size_t bytes() const;

private:
    static constexpr std::size_t colourCount = 24;
    static constexpr std::size_t fixedColours = 3;
    static constexpr std::size_t crowded = colourCount - fixedColours - 1; ///< for contacts that fit no other

    void fitTo(const WorldState& world);
    void dropPair(const WorldState& world, int number);
    void addNewPairs(const WorldState& world, const std::vector<Bounds>& oldBoxes,
                     const std::vector<std::uint8_t>& outgrown);
    void refresh(const WorldState& world, const Welded& welded, int number, double dt);
    int takeColour(const WorldState& world, const Pair& pair);
    void enter(const WorldState& world, const Welded& welded, int number, int points);
    void withdraw(const WorldState& world, Pair& pair);

    std::vector<Bounds> boxes_; ///< of each fixture, with room to move in
    std::vector<Pair> pairs_;
    std::vector<ContactRows> lists_;
    std::vector<std::uint32_t> colours_; ///< in use at each carrier
    std::vector<float> drift_;           ///< of each body's outline, since its pairs were last looked at
    std::vector<std::uint8_t> hasMoved_;
    std::vector<std::uint8_t> isAsleep_;
    std::vector<int> touchedSleepers_;
    std::vector<Vec2> rotations_; ///< each body's heading, when it last counted as moved
    std::vector<double> angles_;
    std::vector<Arrival> arrivals_;
    std::vector<int> atWalls_;
    std::vector<int> walls_;
    std::int64_t revision_ = 0; ///< of the world, when its pairs were last checked
};

/// A contact that closes more slowly is resting: gravity alone gives half as much in a step.
inline double slowestImpact(const WorldState& world, double dt)
{
    return std::max(1e-3, 2 * world.gravityStrength() * dt);
}

} // namespace timestep
