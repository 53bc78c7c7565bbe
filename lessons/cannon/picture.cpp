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
        frame.add(Caption{
            role, {*range, 0}, withUnit(fixedText(*range, role == Role::Part ? 3 : 1), "m"), {0, -1}});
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

void drawGround(Frame& frame, double wind)
{
    const double size = frame.stage.x.size();
    frame.add(Block{Role::Fixture, {0, -0.004 * size}, {40 * size, 0.008 * size}});
    if (wind != 0) {
        frame.notes.push_back(
            {tr("wind {} {}", quantity(std::abs(wind), "m/s"), wind < 0 ? "←" : "→"), Note::Style::Muted});
    }
}

/// The ball leaves from the barrel's pivot, so that its start does not move with the aim.
void drawCannon(Frame& frame, const Aim& aim, bool isLabelled)
{
    constexpr double unit = 1e-3;
    constexpr double share = 0.05 / unit;
    if (aim.height > 0) {
        frame.add(Path{Role::Link, {{0, 0}, aim.muzzle()}});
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

void drawChallenge(Frame& frame, const Challenge& challenge)
{
    const Interval target = challenge.target();
    drawHull(frame, Role::Fixture, challenge.wall());
    frame.add(Block{Role::Glow, {target.middle(), 0}, {target.size(), 1.2}});
    frame.add(Path{Role::Link, {{target.middle(), 0}, {target.middle(), 6}}});
    frame.add(Area{Role::Glow, {{target.middle(), 6}, {target.middle() + 3, 5}, {target.middle(), 4}}});
    frame.add(Caption{Role::Ink, {target.middle(), 6}, quantity(target.middle(), "m"), {0, 1}});
    frame.notes.push_back({tr("Hit {} of {}  ·  {} shots left  ·  score {}", challenge.hits(),
                              Challenge::targetCount, challenge.shotsLeft(), challenge.score()),
                           Note::Style::Strong});
    if (challenge.isOver()) {
        frame.banner = challenge.isWon() ? tr("You win, with {} points", challenge.score())
                                         : tr("Out of shots, with {} points", challenge.score());
    }
}

} // namespace timestep::cannon
