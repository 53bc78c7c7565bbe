#include "lessons/pong/picture.h"

#include "lessons/common/drawing.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep::pong {
namespace {

/// The ways in and out, each with its angle from the normal.
void drawBounce(Frame& frame, const Bounce& bounce, double reach)
{
    frame.add(Path{Role::Guide, {bounce.at, bounce.at + bounce.normal * reach}});
    const double normal = angleOf(bounce.normal);
    for (const Vec2 ray : {-bounce.before, bounce.after}) {
        const double turn = std::remainder(angleOf(ray) - normal, 2 * pi);
        frame.add(Path{Role::Link, {bounce.at, bounce.at + heading(normal + turn) * reach}});
        frame.add(Path{Role::Link, arc(bounce.at, 0.45 * reach, normal, normal + turn)});
        const Vec2 between = heading(normal + std::copysign(std::max(0.35, std::abs(turn) / 2), turn));
        frame.add(Caption{Role::Link, bounce.at + between * (0.6 * reach),
                          withUnit(fixedText(std::abs(turn) / degree, 0), "°"), between});
    }
    frame.add(Arrow{Role::Force, bounce.at, bounce.after - bounce.before,
                    3 * std::max(1e-9, length(bounce.before)), tr("impulse")});
}

} // namespace

void drawCourt(Frame& frame, const Court& court)
{
    const Vec2 half = court.size / 2;
    frame.stage = Bounds{{-half.x, half.x}, {-half.y, half.y}}.grown(2 * Court::thickness);
    frame.stage.y.high += court.walled[0] && court.walled[1] ? 0 : 0.1 * court.size.y; // for the score
    frame.focus = court.ball;
    frame.backdrop = Backdrop::Court;
    frame.add(Area{Role::Land, {-half, {half.x, -half.y}, half, {-half.x, half.y}}});
    const double chalk = 0.008 * court.size.y;
    frame.add(Path{Role::Cloud, arc({}, 0.16 * court.size.y, 0, 2 * pi), chalk});
    for (int dash = -7; dash <= 7; ++dash) {
        frame.add(Block{Role::Cloud, {0, dash * court.size.y / 15}, {chalk, court.size.y / 26}});
    }
    for (const Hull& wall : court.walls()) {
        drawHull(frame, Role::Fixture, wall);
    }
    for (const int side : {0, 1}) {
        if (!court.walled[side]) {
            frame.add(Block{side == 0 ? Role::Second : Role::Third,
                            {court.paddleX(side), court.paddles[side].y},
                            {Court::thickness, court.paddleLength}});
        }
    }
    if (court.bounce) {
        drawBounce(frame, *court.bounce, 0.26 * std::min(court.size.x, court.size.y));
    }
    frame.add(Disc{Role::Body, court.ball, court.radius});
    frame.add(
        Arrow{Role::Velocity, court.ball, court.velocity, 1.5 * std::max(1e-9, length(court.velocity)), "v"});
}

} // namespace timestep::pong
