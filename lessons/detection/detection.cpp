// Detection: how a game asks whether things touch, in three scenes.

#include "lessons/common/parameters.h"
#include "lessons/detection/collider.h"
#include "workbench/lesson/lesson_spec.h"

namespace timestep::detection {
namespace {

auto inScene(const std::string& scene)
{
    return [scene](const Settings& p) { return p.scene == scene; };
}

ParameterSpec shape(const std::string& key, const std::string& label, const std::string& initial)
{
    ParameterSpec spec = choiceParameter(key, label,
                                         {{"plank", tr("Plank")},
                                          {"box", tr("Box")},
                                          {"triangle", tr("Triangle")},
                                          {"pentagon", tr("Pentagon")},
                                          {"circle", tr("Circle")}},
                                         tr("Drag it to move it, and its ring to turn it."));
    spec.initial = initial;
    return spec;
}

ParameterSpec place(const std::string& key, const std::string& label, double initial)
{
    return numberParameter(key, label, "m", initial, {-3.5, 3.5}, {-1e3, 1e3}, tr("Of its middle."))
        .underMore();
}

ParameterSpec turn(const std::string& key, const std::string& label, double initial)
{
    return numberParameter(key, label, "°", initial, {-180, 180}, {-360, 360}, tr("Anticlockwise."))
        .underMore();
}

auto declaredSignals()
{
    return Signals{
        Signal("gap", tr("True gap"), "m", [](auto& m) { return m.gap; }),
        Signal("tested_gap", tr("Gap, as the test sees it"), "m", [](auto& m) { return m.testedGap; }),
        Signal("hit", tr("Hit (1) or miss (0)"), "", [](auto& m) { return m.hit ? 1 : 0; }),
        Signal("waste", tr("Empty share of the tested area"), "%", [](auto& m) { return 100 * m.waste; }),
        Signal("x", tr("Position x"), "m", [](auto& m) { return m.at.x; }),
        Signal("y", tr("Position y"), "m", [](auto& m) { return m.at.y; }),
        Signal("vx", tr("Velocity"), "m/s", [](auto& m) { return m.velocity.x; }),
        Signal("energy", tr("Energy of 1 kg"), "J", [](auto& m) { return dot(m.velocity, m.velocity) / 2; }),
    };
}

} // namespace

void Report::into(Row& row) const
{
    sampleSignals(declaredSignals, *this, row);
}

Bindings<Settings> Settings::parameters()
{
    return {
        {&Settings::scene, choiceParameter("scene", tr("Scene"),
                                           {{"overlap", tr("Two shapes")},
                                            {"picking", tr("Picking a point")},
                                            {"bullet", tr("A fast bullet")}},
                                           tr("What is being tested."))
                               .atStart()},
        {&Settings::test,
         choiceParameter(
             "test", tr("Test"),
             {{"shape", tr("True shape")}, {"box", tr("Bounding box")}, {"circle", tr("Bounding circle")}},
             tr("What each shape is taken to be."))},
        {&Settings::bullet, choiceParameter("bullet", tr("Bullet"),
                                            {{"swept", tr("Swept")}, {"stepped", tr("Tested at each step")}},
                                            tr("Along its whole move, or only where each step leaves it."))
                                .onlyIf(inScene("bullet"))},
        {&Settings::shapeA, shape("shape_a", tr("First shape"), "plank")},
        {&Settings::shapeB, shape("shape_b", tr("Second shape"), "triangle").onlyIf(inScene("overlap"))},
        {&Settings::spin, numberParameter("spin", tr("First shape's spin"), "rad/s", 0.4, {-2, 2},
                                          {-1e3, 1e3}, tr("Anticlockwise."))
                              .onlyIf(std::not_fn(inScene("bullet")))},
        {&Settings::speed, numberParameter("speed", tr("Bullet's speed"), "m/s", 60, {1, 300}, {1e-3, 1e6},
                                           tr("It goes speed × dt in each step."))
                               .atStart()
                               .onlyIf(inScene("bullet"))},
        {&Settings::xA, place("x_a", tr("First shape's x"), -0.9)},
        {&Settings::yA, place("y_a", tr("First shape's y"), 0)},
        {&Settings::angleA, turn("angle_a", tr("First shape's angle"), -50)},
        {&Settings::xB, place("x_b", tr("Second shape's x"), 1.3).onlyIf(std::not_fn(inScene("bullet")))},
        {&Settings::yB, place("y_b", tr("Second shape's y"), 0.6).onlyIf(std::not_fn(inScene("bullet")))},
        {&Settings::angleB, turn("angle_b", tr("Second shape's angle"), 75).onlyIf(inScene("overlap"))},
        {&Settings::dt, timeStepParameter(1.0 / 60).underMore()},
    };
}

LessonSpec lesson()
{
    const auto tests = lanesOf("test", {"box", "circle", "shape"});
    const View view{.graphs = {{{"tested_gap"}}, {{"hit"}}, {{"waste"}}}};
    const View shot{.graphs = {{{"x"}}, {{"vx"}}, {{"energy"}}},
                    .layers = {Layer::Velocity},
                    .span = 0.15,
                    .speed = 0.05};
    return {
        .key = "detection",
        .title = tr("Detection"),
        .group = tr("Collisions"),
        .summary = tr("Do they touch? A quick answer can be a wrong one."),
        .parameters = specsOf(Settings::parameters()),
        .signalSpecs = declaredSignals().specs,
        .presets =
            {
                {"three-tests", tr("Box, circle and true shape"), {}, tests},
                {"contact",
                 tr("Separating axis, normal and depth"),
                 {{"shape_a", "box"}, {"shape_b", "pentagon"}, {"x_a", -0.6}, {"y_b", 0.3}, {"x_b", 1.2}}},
                {"picking",
                 tr("Picking with a point"),
                 {{"scene", "picking"},
                  {"spin", 0.0},
                  {"angle_a", 45.0},
                  {"x_a", 0.0},
                  {"x_b", -0.7},
                  {"y_b", 0.7}},
                 tests},
                {"bullet",
                 tr("A fast bullet"),
                 {{"scene", "bullet"}, {"x_a", 0.3}, {"angle_a", 90.0}},
                 lanesOf("bullet", {"stepped", "swept"}),
                 shot},
            },
        .view = view,
        .create = [](const Settings& p) { return inScene("bullet")(p) ? makeBullet(p) : makeOverlap(p); },
        .display = {.layers = {Layer::Velocity, Layer::Dots}},
    };
}

} // namespace timestep::detection
