#include "lessons/spring/picture.h"

#include "workbench/text/text.h"

namespace timestep::spring {
namespace {

void drawHanging(Frame& frame, const State<anySize>& state, const Modes& exact, Interval room)
{
    const auto count = static_cast<double>(state.x.size());
    const double ceiling = -room.low + (0.35 + 0.25 * count) * room.size();
    const double height = ceiling + room.high;
    const double side = 0.17 * height / std::sqrt(count);
    frame.stage = {{-0.3 * height, 0.3 * height}, {-room.high - 0.8 * side, ceiling + 0.04 * height}};
    frame.addFigure({0, ceiling}, 0, 0)
        .add(Block{Role::Fixture, {0, 0.02 * height}, {0.4 * height, 0.04 * height}});
    const Column ghosts = exact.positions(1);
    Vec2 above{0, ceiling};
    for (Eigen::Index i = 0; i < state.x.size(); ++i) {
        const double unstretched = ceiling * (1 - static_cast<double>(i + 1) / count);
        const Vec2 at{0, unstretched - state.x[i]};
        frame.add(
            Coil{Role::Link, above, at + Vec2{0, side / 2}, 0.3 * side, 2 + static_cast<int>(6 / count)});
        frame.add(Block{Role::Ghost, {0, unstretched - ghosts[i]}, {1.2 * side, 1.2 * side}});
        frame.add(Block{Role::Body, at, {side, side}});
        above = at - Vec2{0, side / 2};
    }
    frame.handles.push_back({"mass", *frame.focus, 0.7 * side});
}

void drawSpread(Frame& frame, const State<anySize>& state, const Modes& exact, Interval room)
{
    const auto count = static_cast<int>(state.x.size());
    const double width = 8 * room.size();
    const auto across = [&](Eigen::Index mass) { return width * (static_cast<double>(mass) / count - 1); };
    frame.stage = {{-1.02 * width, 0.06 * width},
                   {-room.high - 0.25 * room.size(), -room.low + 0.1 * room.size()}};
    frame.add(Block{Role::Fixture, {-1.01 * width, 0}, {0.02 * width, 9 * room.size()}});

    // No screen shows more points than this, and the ghost's cost is their number times the modes'.
    const int stride = (count + 249) / 250;
    Path ghost{Role::Ghost, {{-width, 0}}};
    for (const double x : exact.positions(stride)) {
        ghost.points.push_back({across(stride * std::ssize(ghost.points)), -x});
    }
    Path line{Role::Part, {{-width, 0}}};
    for (int i = 0; i < count; ++i) {
        line.points.push_back({across(i + 1), -state.x[i]});
        if (count <= 80) {
            frame.add(Disc{Role::Part, line.points.back(), 0.025 * room.size()});
        }
    }
    frame.add(std::move(ghost));
    frame.add(std::move(line));
    frame.addDot(Role::Body, *frame.focus, 1e-3 * room.size(), 0.045);
    frame.handles.push_back({"mass", *frame.focus, 0.05 * room.size()});
    frame.add(Caption{Role::Link,
                      {-width, frame.stage.y.low},
                      tr("{} masses, with the ceiling on the left", count),
                      {1, 1}});
}

} // namespace

void drawChain(Frame& frame, const Chain& chain, const State<anySize>& state, const Modes& exact,
               Interval room)
{
    constexpr int mostHanging = 5;
    const Eigen::Index last = state.x.size() - 1;
    const Vec2 end{0, -state.x[last]};
    frame.space = Frame::Space::Hanging;
    frame.focus = end;
    frame.place = {{0, 1}, {0, 0.85}}; // under the notes
    (last < mostHanging ? drawHanging : drawSpread)(frame, state, exact, room);

    Column a(state.x.size());
    chain.acceleration(state.x, state.v, state.t, a);
    const double w =
        std::max(std::sqrt(chain.stiffness / chain.mass * Modes::slowest(static_cast<int>(last) + 1)),
                 std::max(0.1, chain.drive != 0 ? chain.driveFrequency : 0));
    const double swing = room.size() / 2;
    const Vec2 aside{0.15 * frame.stage.y.size(), 0};
    Drawing& arrows = frame.addFigure(end, 0, 0);
    arrows.add(Arrow{Role::Velocity, aside, {0, -state.v[last]}, w * swing, "v"});
    arrows.add(Arrow{Role::Acceleration, aside * 1.5, {0, -a[last]}, w * w * swing, "a"});
    const double typical = std::max({0.5 * chain.stiffness * room.magnitude() / static_cast<double>(last + 1),
                                     std::abs(chain.drive), chain.mass * chain.gravity, 1e-9});
    const double stretch = state.x[last] - (last > 0 ? state.x[last - 1] : 0);
    const double stretching = state.v[last] - (last > 0 ? state.v[last - 1] : 0);
    arrows.add(Arrow{Role::Force, {}, {0, chain.stiffness * stretch}, typical, tr("spring")});
    arrows.add(Arrow{Role::Force, {}, {0, -chain.mass * chain.gravity}, typical, tr("weight")});
    arrows.add(Arrow{Role::Force, -aside * 1.2, {0, chain.damping * stretching}, typical, tr("damper")});
    arrows.add(Arrow{Role::Force, aside * -2.4, {0, -chain.driveAt(state.t)}, typical, tr("drive")});
}

} // namespace timestep::spring
