#include "lessons/lander/picture.h"

#include "lessons/common/drawing.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep::lander {

void drawLandscape(Frame& frame, const Terrain& terrain)
{
    const Bounds& stage = frame.stage;
    const double reach = std::min(2.5 * std::max(stage.x.size(), stage.y.size()), 1500.0);
    frame.backdrop = Backdrop::Night;
    // What is far away keeps its place in the view.
    const double size = stage.x.size();
    const auto inSky = [&](double across, double up) {
        return Vec2{stage.x.middle() + across * size, stage.y.low + up * size};
    };
    for (int i = 0; i < 150; ++i) {
        frame.add(Disc{Role::Cloud,
                       inSky(2.4 * terrain.star(2 * i) - 1.2, 0.1 + 1.1 * terrain.star(2 * i + 1)),
                       i % 9 == 0 ? 0.0025 * size : 0});
    }
    frame.add(Disc{Role::Distant, inSky(-0.33, 0.55), 0.05 * size});
    for (const auto& [across, up, radius] :
         {std::tuple{-0.345, 0.565, 0.012}, {-0.31, 0.535, 0.008}, {-0.34, 0.525, 0.005}}) {
        frame.add(Disc{Role::Land, inSky(across, up), radius * size});
    }
    Area ridge{Role::Distant, {inSky(-1.5, 0)}};
    for (int i = 0; i <= 40; ++i) {
        ridge.points.push_back(inSky(0.075 * i - 1.5, 0.12 + 0.1 * terrain.star(1000 + i)));
    }
    ridge.points.push_back(inSky(1.5, 0));
    frame.add(std::move(ridge));
    const double left = std::floor((stage.x.middle() - reach) / Terrain::spacing) * Terrain::spacing;
    const double bottom = -3 * stage.y.size();
    Area ground{Role::Land, {{left, bottom}}};
    for (int post = 0; post * Terrain::spacing <= 2 * reach; ++post) {
        const double x = left + post * Terrain::spacing;
        ground.points.push_back({x, terrain.height(x)});
        if (const Vec2 pad = terrain.nearestPad(x); pad.x == x) {
            frame.add(Path{
                Role::Glow,
                {pad - Vec2{Terrain::padHalfWidth - 0.6, 0.6}, pad + Vec2{Terrain::padHalfWidth - 0.6, -0.6}},
                1.2});
        }
    }
    ground.points.push_back({ground.points.back().x, bottom});
    frame.add(std::move(ground));
}

void drawCraft(Frame& frame, const Craft& craft, const Rocket& rocket, bool isRival)
{
    constexpr double foot = -Craft::centreHeight;
    const Role body = isRival ? Role::Guide : Role::Part;
    const Role strut = isRival ? Role::Guide : Role::Ink;
    const bool wrecked = craft.touchdown == Touchdown::Crashed;
    Drawing& figure =
        frame.addFigure(craft.centre() - Vec2{0, wrecked ? 1.2 : 0}, craft.tilt + (wrecked ? 0.6 : 0), 0.016);
    if (craft.thrust > 0) {
        const double flame =
            (1.2 + 4 * craft.thrust / rocket.maxThrust) * (1 + 0.12 * portable::sin(90 * craft.state.t));
        figure.add(Area{isRival ? Role::Guide : Role::Glow,
                        {{-0.6, foot + 0.7},
                         {-0.75, foot + 0.2},
                         {0, foot + 0.6 - flame},
                         {0.75, foot + 0.2},
                         {0.6, foot + 0.7}}});
    }
    if (wrecked && !isRival) {
        Area burst{Role::Glow};
        for (int i = 0; i < 18; ++i) {
            burst.points.push_back(heading(i * pi / 9) * (i % 2 == 0 ? 4.5 + portable::sin(i * 2.1) : 2.2));
        }
        figure.add(std::move(burst));
    }
    for (const double side : {-1.0, 1.0}) {
        figure.add(Path{strut,
                        {{1.3 * side, -0.6},
                         {Craft::footSpread * side, foot + 0.1},
                         {(Craft::footSpread - 0.6) * side, foot + 0.1}},
                        0.2});
    }
    figure.add(Area{strut, {{-0.35, -1.1}, {-0.65, foot + 0.6}, {0.65, foot + 0.6}, {0.35, -1.1}}});
    figure.add(Area{body,
                    {{-1.8, -1.2},
                     {1.8, -1.2},
                     {1.8, -0.1},
                     {1.3, 0.1},
                     {1.4, 1.2},
                     {0.7, 2},
                     {-0.7, 2},
                     {-1.4, 1.2},
                     {-1.3, 0.1},
                     {-1.8, -0.1}}});
    if (isRival) {
        return;
    }
    figure.add(Disc{Role::Second, {0, 1}, 0.5});
    figure.add(Block{Role::Glow, {0, -0.7}, {3.6, 0.9}});
    if (!craft.touchdown) {
        const double mass = rocket.dryMass + craft.fuel;
        const double typical = std::max({rocket.maxThrust, mass * rocket.gravity, 1e-9});
        const Vec2 thrust = perpendicular(heading(craft.tilt)) * craft.thrust;
        const Vec2 weight{0, -mass * rocket.gravity};
        frame.add(Arrow{Role::Velocity, craft.centre(), craft.velocity(),
                        std::max(10.0, length(craft.velocity()) / 1.5), "v"});
        frame.add(Arrow{Role::Acceleration, craft.centre(), (thrust + weight) / mass, typical / mass, "a"});
        frame.add(Arrow{Role::Force, craft.centre(), thrust, typical, tr("thrust")});
        frame.add(Arrow{Role::Force, craft.centre(), weight, typical, tr("weight")});
    }
}

void nameRival(Frame& frame, const Craft& rival, const Craft& player)
{
    const double away = rival.centre().x > player.centre().x + 1 ? 1 : -1;
    frame.addFigure(rival.centre(), 0, 0.016)
        .add(Caption{Role::Guide, {3.6 * away, 0}, tr("autopilot"), {away, 0}});
}

void drawGauges(Frame& frame, const Craft& craft, const Terrain& terrain, double fullTank, double startHeight)
{
    struct Gauge {
        std::string name;
        double value;
        std::string unit;
        double full;
        double limit; ///< of a soft landing; 0 for none
    };
    const Vec2 v = craft.velocity();
    const std::array<Gauge, 5> gauges{
        {{tr("Height"), std::max(0.0, craft.position().y - terrain.height(craft.position().x)), "m",
          startHeight, 0},
         {v.y > 0 ? tr("Rising") : tr("Falling"), std::abs(v.y), "m/s", 15, softLimits.speed},
         {tr("Drifting"), v.x, "m/s", 15, softLimits.speed},
         {tr("Tilt"), craft.tilt / degree, "°", 60, softLimits.tilt},
         {tr("Fuel"), craft.fuel, "kg", fullTank, 0}}};
    Inset& card = frame.addInset({}, {{0.77, 0.985}, {0.42, 0.98}}, {{-0.08, 1.08}, {-5.1, 0.1}}, true);
    card.leastWidth = 116; // a name and its value, side by side
    double y = 0;
    for (const Gauge& gauge : gauges) {
        const auto bar = [&](Role role, double share) {
            card.add(Area{role, {{0, y - 0.76}, {share, y - 0.76}, {share, y - 0.62}, {0, y - 0.62}}});
        };
        bar(Role::Fixture, 1);
        bar(gauge.limit > 0 && std::abs(gauge.value) <= gauge.limit ? Role::Second : Role::Part,
            gauge.full > 0 ? std::min(1.0, std::abs(gauge.value) / gauge.full) : 0);
        if (gauge.limit > 0) {
            card.add(Path{Role::Ink,
                          {{gauge.limit / gauge.full, y - 0.82}, {gauge.limit / gauge.full, y - 0.56}}});
        }
        card.add(Caption{Role::Link, {-0.04, y - 0.32}, gauge.name, {1, 0}});
        card.add(
            Caption{Role::Ink, {1.04, y - 0.32}, withUnit(fixedText(gauge.value, 1), gauge.unit), {-1, 0}});
        y -= 1;
    }
}

} // namespace timestep::lander
