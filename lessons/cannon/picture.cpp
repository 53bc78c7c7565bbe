#include "lessons/cannon/picture.h"

#include "lessons/common/drawing.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep::cannon {

void Trail::add(const Point& point, bool always)
{
    constexpr std::size_t mostPoints = 500;
    bounds_.include(point.at);
    if (!always && ++skipped_ < stride_) {
        return;
    }
    skipped_ = 0;
    if (points_.size() == mostPoints) {
        std::erase_if(points_, [i = 0](const Point& kept) mutable {
            return i++ % 2 == 1 && (kept.at.y > 0 || i % 8 == 0);
        });
        stride_ *= 2;
    }
    points_.push_back(point);
}

void Trail::draw(Frame& frame, Role role) const
{
    Path path{role};
    for (const Point& point : points_) {
        path.points.push_back(point.at);
    }
    path.reading = [points = points_](std::size_t i) {
        const Point& p = points[i];
        return tr("t {} s, x {} m, y {} m, speed {} m/s", fixedText(p.t, 3), fixedText(p.at.x, 3),
                  fixedText(p.at.y, 3), fixedText(length(p.velocity), 2));
    };
    frame.add(std::move(path));
    if (range) {
        const std::string text = withUnit(fixedText(*range, role == Role::Part ? 3 : 1), "m");
        frame.addFigure({*range, 0}, 0, 0.022 / 1e-3)
            .add(Caption{Role::Link, {0, -1.4e-3}, text, {0, -1}}); // under the ball
    }
}

std::vector<Vec2> vacuumPath(const Aim& aim, double gravity)
{
    const Vec2 v = aim.velocity();
    const double flight =
        gravity > 1e-6 ? (v.y + std::sqrt(v.y * v.y + 2 * gravity * aim.height)) / gravity : 5;
    std::vector<Vec2> points;
    for (int i = 0; i <= 48; ++i) {
        const double t = flight * i / 48;
        points.push_back(aim.muzzle() + v * t - Vec2{0, gravity * t * t / 2});
    }
    return points;
}

void drawLandscape(Frame& frame, double wind)
{
    frame.backdrop = Backdrop::Day;
    const double size = frame.stage.x.size();
    const double left = frame.stage.x.low;
    for (const auto& [x, y, scale] : {std::tuple{0.16, 0.52, 1.0},
                                      {0.55, 0.63, 0.75},
                                      {0.84, 0.44, 1.2},
                                      {1.3, 0.3, 0.9},
                                      {-0.3, 0.33, 0.8}}) {
        const Vec2 at{left + x * size, y * size};
        const double puff = 0.022 * scale * size;
        frame.add(Path{Role::Cloud, {at - Vec2{2 * puff, 0}, at + Vec2{2 * puff, 0}}, 1.5 * puff});
        frame.add(Disc{Role::Cloud, at + Vec2{-0.8 * puff, 0.6 * puff}, puff});
        frame.add(Disc{Role::Cloud, at + Vec2{0.6 * puff, 0.8 * puff}, 1.25 * puff});
    }
    Area hills{Role::Distant, {{left - size, 0}}};
    for (int i = -40; i <= 80; ++i) {
        const double height = 0.06 + 0.03 * portable::sin(0.23 * i + 1) + 0.014 * portable::sin(0.61 * i);
        hills.points.push_back(
            {left + size * i / 40, size * height * std::min({1.0, (i + 40) / 8.0, (80 - i) / 8.0})});
    }
    frame.add(std::move(hills));
    frame.add(Block{Role::Land, {0, -20 * size}, {200 * size, 40 * size}});
    if (wind != 0) {
        frame.notes.push_back(
            {tr("wind {} {}", quantity(std::abs(wind), "m/s"), wind < 0 ? "←" : "→"), Note::Style::Muted});
    }
}

/// The ball leaves from the barrel's pivot, so that its start does not move with the aim.
void drawCannon(Frame& frame, const Aim& aim, bool isLabelled)
{
    constexpr double unit = 1e-3;
    constexpr double share = 0.04 / unit;
    if (aim.height > 0) {
        const double half = 0.012 * frame.stage.x.size();
        frame.add(Area{Role::Fixture,
                       {{-1.4 * half, 0}, {1.4 * half, 0}, {half, aim.height}, {-half, aim.height}}});
    }
    const Vec2 way = headingInDegrees(aim.angle);
    Drawing& gun = frame.addFigure(aim.muzzle(), 0, share);
    gun.add(Path{Role::Part, {way * (-0.4 * unit), way * (1.2 * unit)}, 0.85 * unit});
    gun.add(Path{Role::Part, {way * unit, way * (2.1 * unit)}, 0.62 * unit});
    gun.add(Block{Role::Ink, way * (2.3 * unit), {0.28 * unit, 0.85 * unit}, angleOf(way)});
    const Vec2 hub{-0.1 * unit, -0.2 * unit};
    gun.add(Path{Role::Ink, {hub, {-1.7 * unit, -0.85 * unit}}, 0.2 * unit});
    gun.add(Path{Role::Ink, arc(hub, 0.7 * unit, 0, 2 * pi), 0.16 * unit});
    for (const double spoke : {0.3, 0.3 + pi / 3, 0.3 + 2 * pi / 3}) {
        gun.add(Path{Role::Ink,
                     {hub - heading(spoke) * (0.7 * unit), hub + heading(spoke) * (0.7 * unit)},
                     0.08 * unit});
    }

    // The barrel turns the aim. The ring beyond it sets the speed too, by how far out it is.
    constexpr double barrel = 2.8 * unit;
    constexpr double perSpeed = 0.1 * unit;
    const Vec2 ring = way * (barrel + perSpeed * std::min(aim.speed, 100.0));
    gun.add(Path{Role::Guide, {way * barrel, ring}});
    gun.add(Caption{Role::Link,
                    ring + way * (0.7 * unit),
                    !isLabelled ? "" : quantity(aim.angle, "°", 4) + ", " + quantity(aim.speed, "m/s", 4),
                    {-0.6, 1}});
    gun.handles.push_back({"barrel", way * (1.6 * unit), 1.3 * unit, [](Vec2 to) {
                               return Parameters{{"angle", angleOf(to) / degree}};
                           }});
    gun.handles.push_back(
        {"aim", ring, 0, [=](Vec2 to) {
             return Parameters{{"angle", angleOf(to) / degree}, {"speed", (length(to) - barrel) / perSpeed}};
         }});
}

void drawTarget(Frame& frame, const Challenge& challenge)
{
    const Interval target = challenge.target();
    const Hull wall = challenge.wall();
    drawHull(frame, Role::Fixture, wall);
    Bounds bricks;
    for (const Vec2 corner : wall.corners) {
        bricks.include(corner);
    }
    for (int course = 2; course < bricks.y.high; course += 2) {
        frame.add(Path{Role::Distant, {{bricks.x.low, 1.0 * course}, {bricks.x.high, 1.0 * course}}, 0.15});
    }
    frame.add(Block{Role::Second, {target.middle(), -0.5}, {target.size(), 1.4}});
    frame.add(Block{Role::Glow, {target.middle(), -0.5}, {target.size() / 3, 1.4}});
    frame.add(Path{Role::Link, {{target.middle(), 0}, {target.middle(), 8}}, 0.3});
    frame.add(
        Area{Role::Second, {{target.middle(), 8}, {target.middle() + 4.5, 6.6}, {target.middle(), 5.2}}});
    frame.add(Caption{Role::Ink, {target.middle(), 8}, quantity(target.middle(), "m"), {0, 1}});
}

void drawHit(Frame& frame, Vec2 at, int points)
{
    for (int ray = 1; ray < 8; ++ray) {
        frame.add(
            Path{Role::Glow, {at + heading(ray * pi / 8) * 3.5, at + heading(ray * pi / 8) * 6.5}, 0.6});
    }
    frame.banner = tr("Hit! +{}", points);
}

void drawScore(Frame& frame, const Challenge& challenge)
{
    frame.notes.push_back({tr("Hit {} of {}  ·  {} shots left  ·  score {}", challenge.hits(),
                              Challenge::targetCount, challenge.shotsLeft(), challenge.score()),
                           Note::Style::Strong});
    if (challenge.isOver()) {
        frame.banner = challenge.isWon() ? tr("You win, with {} points", challenge.score())
                                         : tr("Out of shots, with {} points", challenge.score());
    }
}

} // namespace timestep::cannon
