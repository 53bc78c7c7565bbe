#pragma once

#include "lessons/cannon/challenge.h"
#include "workbench/lesson/frame.h"

namespace timestep::cannon {

struct Aim {
    double speed;
    double angle; ///< degrees
    double height;

    Vec2 muzzle() const { return {0, height}; }
    Vec2 velocity() const { return headingInDegrees(angle) * speed; }
};

/// A shot's path, as a few hundred of its steps.
class Trail {
public:
    struct Point {
        double t; ///< since it was fired
        Vec2 at;
        Vec2 velocity;
    };

    /// `always` for a point that must be kept, such as a bounce.
    void add(const Point& point, bool always);
    void draw(Frame& frame, Role role) const;

    const Bounds& bounds() const { return bounds_; }
    std::size_t bytes() const { return points_.size() * sizeof(Point); }

    std::optional<double> range;

private:
    std::vector<Point> points_;
    Bounds bounds_;
    int stride_ = 1;
    int skipped_ = 0;
};

/// Where the shot would go with no air, until it lands or has flown for a good while.
std::vector<Vec2> vacuumPath(const Aim& aim, double gravity);

/// The sky, the hills and the grass, to suit the frame's stage.
void drawLandscape(Frame& frame, double wind);
void drawCannon(Frame& frame, const Aim& aim, bool isLabelled);
void drawTarget(Frame& frame, const Challenge& challenge);
void drawScore(Frame& frame, const Challenge& challenge);
/// Over a ball that has landed on its target.
void drawHit(Frame& frame, Vec2 at, int points);

} // namespace timestep::cannon
