#include "lessons/pong/court.h"

#include "engine/collide/contact.h"
#include "engine/collide/sweep.h"

namespace timestep::pong {

Court::Court(const Settings& p)
    : size{p.width, p.height}, radius(p.radius),
      paddleLength(p.paddle), walled{p.left == "wall", p.right == "wall"}
{
    set(p);
}

void Court::set(const Settings& p)
{
    steers = p.steer;
}

bool Court::fits() const
{
    const bool paddlesFit = paddleReach() >= 0 && paddleX(1) > thickness + 2 * radius;
    return 2 * radius <= 0.9 * std::min(size.x, size.y) && (paddlesFit || (walled[0] && walled[1]));
}

std::vector<Hull> Court::walls() const
{
    std::vector<Hull> boxes;
    for (const int side : {0, 1}) {
        boxes.push_back(
            Hull::box({0, signOf(side) * (size.y + thickness) / 2}, {size.x + 2 * thickness, thickness}));
        if (walled[side]) {
            boxes.push_back(Hull::box({signOf(side) * (size.x + thickness) / 2, 0}, {thickness, size.y}));
        }
    }
    return boxes;
}

std::optional<Court::Touch> Court::nextTouch(double within) const
{
    std::optional<Touch> first;
    const auto consider = [&](const Touch& touch) {
        first = touch.time <= (first ? first->time : within) ? touch : first;
    };
    const auto considerWall = [&](Vec2 normal, double halfWidth) {
        if (const double closing = -dot(velocity, normal); closing > 0) {
            consider({std::max(0.0, dot(ball, normal) + halfWidth - radius) / closing, normal});
        }
    };
    for (const int side : {0, 1}) {
        considerWall({0, -signOf(side)}, size.y / 2);
        if (walled[side]) {
            considerWall({-signOf(side), 0}, size.x / 2);
            continue;
        }
        // Seen from the paddle, only the ball moves.
        const Vec2 relative = velocity - Vec2{0, paddles[side].velocity};
        const auto hit = sweep(Hull::circle(ball, radius), relative * within, paddleHull(side));
        if (hit && dot(relative, hit->normal) < -1e-12 * length(relative)) {
            consider({hit->fraction * within, hit->normal, side});
        }
    }
    return first;
}

void Court::drift(double time)
{
    ball = ball + velocity * time;
    for (Paddle& paddle : paddles) {
        paddle.y += paddle.velocity * time;
    }
}

void Court::moveSwept(double dt)
{
    // Once it is out at an end the point is over, and the ball need not be followed.
    for (auto touch = nextTouch(dt); touch && std::abs(ball.x) < size.x; touch = nextTouch(dt)) {
        drift(touch->time);
        dt -= touch->time;
        rebound(*touch);
    }
    drift(dt);
}

/// The part of the velocity along the normal is reversed, as seen from whatever was hit.
void Court::rebound(const Touch& touch)
{
    const Vec2 before = velocity;
    const Vec2 surface{0, touch.paddle ? paddles[*touch.paddle].velocity : 0};
    velocity = velocity - touch.normal * (2 * dot(velocity - surface, touch.normal));
    if (touch.paddle) {
        ++paddleHits;
        steer(*touch.paddle, touch.normal);
    }
    bounce = {ball, touch.normal, before, velocity};
}

/// The game's own rule, which no real paddle obeys.
void Court::steer(int side, Vec2 normal)
{
    if (!steers) {
        return;
    }
    const double speed = length(velocity);
    if (normal.y == 0) {
        const double place = (ball.y - paddles[side].y) / (paddleLength / 2);
        const double angle = std::clamp(40 * place + 2 * paddles[side].velocity, -60.0, 60.0) * degree;
        constexpr double fastest = 1e5;
        velocity = Vec2{normal.x * portable::cos(angle), portable::sin(angle)} *
                   std::min(1.04 * speed, std::max(speed, fastest));
    } else if (std::abs(velocity.x) < 0.3 * speed) { // off a corner, it must still get somewhere
        velocity.x = std::copysign(0.3 * speed, normal.x != 0 ? normal.x : velocity.x);
    }
}

void Court::moveNaively(double dt)
{
    drift(dt);
    const Vec2 before = velocity;
    const auto overlaps = [&](const Hull& hull) {
        return contactBetween(Hull::circle(ball, radius), hull).touches();
    };
    for (const Hull& wall : walls()) {
        const Bounds box = wall.boundingBox();
        (box.x.size() > box.y.size() ? velocity.y : velocity.x) *= overlaps(wall) ? -1 : 1;
    }
    for (const int side : {0, 1}) {
        if (!walled[side] && overlaps(paddleHull(side))) {
            velocity.x = -velocity.x;
            ++paddleHits;
        }
    }
    if (velocity != before) {
        bounce = {ball, (velocity - before) / length(velocity - before), before, velocity};
    }
}

} // namespace timestep::pong
