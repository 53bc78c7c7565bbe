#include "lessons/fixed_step/picture.h"

#include "lessons/common/drawing.h"
#include "workbench/text/text.h"

namespace timestep::fixed_step {

void drawStrip(Frame& frame, const std::vector<PastFrame>& frames, double now)
{
    double longest = 0;
    for (const PastFrame& past : frames) {
        longest = std::max(longest, past.end > now - 0.2 ? past.end - past.start : 0);
    }
    const double seconds = roomFor({0, 1.5 * longest}, 0.2).high;
    const auto across = [&](double t) { return std::clamp(20 * (1 + (t - now) / seconds), 0.0, 20.0); };
    Drawing& strip = frame.addInset(tr("Last {}: frames, • steps", quantity(seconds, "s")),
                                    {{0, 1}, {0, 0.25}}, {{-0.5, 20.5}, {-0.4, 6}}, true);
    for (const PastFrame& past : frames) {
        const double left = across(past.start);
        const double right = std::max(left, across(past.end) - 0.14);
        if (right == left) {
            continue;
        }
        strip.add(Area{Role::Tint, {{left, 0}, {right, 0}, {right, 3.4}, {left, 3.4}}});
        if (past.steps > 4) {
            strip.add(Caption{Role::Part, {(left + right) / 2, 1.7}, fmt::format("{}", past.steps), {}});
        }
        for (int i = 0; past.steps <= 4 && i < past.steps; ++i) {
            strip.add(Disc{Role::Part, {(left + right) / 2, 0.5 + 0.8 * i}, 0.26});
        }
    }
}

void drawJumper(Frame& frame, double y, double exactY, double top)
{
    const double side = 0.2 * top;
    frame.space = Frame::Space::Upright;
    frame.place = {{0, 1}, {0.28, 1}};
    frame.paneShape = {1, 1};
    frame.stage = {{-1.7 * top, 0.25 * top}, {-0.05 * top, 1.08 * top + side}};
    frame.focus = {0, y};
    frame.add(Block{Role::Fixture, {0, -0.025 * top}, {9 * top, 0.05 * top}});
    frame.addFigure({0, exactY}, 0, 0).add(Block{Role::Ghost, {0, 0.55 * side}, {1.2 * side, 1.1 * side}});
    Drawing& hero = frame.addFigure({0, y}, 0, 0);
    hero.add(Block{Role::Part, {0, side / 2}, {side, side}});
    for (const double eye : {-0.18, 0.18}) {
        hero.add(Disc{Role::Ink, {eye * side, 0.66 * side}, 0.07 * side});
    }
    hero.add(Path{Role::Ink, arc({0, 0.55 * side}, 0.28 * side, -140 * degree, -40 * degree)});
}

} // namespace timestep::fixed_step
