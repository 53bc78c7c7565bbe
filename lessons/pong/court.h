#pragma once

#include "engine/collide/hull.h"
#include "lessons/pong/settings.h"

#include <array>
#include <optional>

namespace timestep::pong {

struct Paddle {
    double y = 0;
    double velocity = 0;
};

/// The last place where the ball turned.
struct Bounce {
    Vec2 at; ///< the ball's centre
    Vec2 normal;
    Vec2 before;
    Vec2 after;
};

/// The ball, the walls and the paddles. Side 0 is the left, and side 1 the right.
struct Court {
    static constexpr double thickness = 0.16; ///< of a wall or a paddle

    explicit Court(const Settings& p);
    void set(const Settings& p);

    /// Whether the ball has room to move, beside the paddles too.
    bool fits() const;

    static double signOf(int side) { return side == 0 ? -1 : 1; }
    double paddleX(int side) const { return signOf(side) * 0.45 * size.x; }
    Hull paddleHull(int side) const
    {
        return Hull::box({paddleX(side), paddles[side].y}, {thickness, paddleLength});
    }
    std::vector<Hull> walls() const;

    /// How far a paddle's middle can go. It stops a ball's width short of the wall, so it can crush nothing.
    double paddleReach() const { return size.y / 2 - paddleLength / 2 - 2.2 * radius; }

    /// Finds each instant of contact, and spends the rest of the step on the way out.
    void moveSwept(double dt);

    /// Moves a whole step, and flips the velocity if the ball then overlaps something.
    void moveNaively(double dt);

    Vec2 size;
    double radius;
    double paddleLength;
    std::array<bool, 2> walled;
    bool steers = true;
    Vec2 ball;
    Vec2 velocity;
    std::array<Paddle, 2> paddles;
    std::optional<Bounce> bounce;
    int paddleHits = 0;

private:
    struct Touch {
        double time;
        Vec2 normal;
        std::optional<int> paddle;
    };

    std::optional<Touch> nextTouch(double within) const;
    void drift(double time);
    void rebound(const Touch& touch);
    void steer(int side, Vec2 normal);
};

} // namespace timestep::pong
