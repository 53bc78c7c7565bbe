#include "workbench/lesson/part_signals.h"

#include "workbench/text/text.h"

namespace timestep {

std::vector<SignalSpec> signalsOfBody(const std::string& name, int body)
{
    std::vector<SignalSpec> specs{
        {"x", tr("{}: x", name), "m"},          {"y", tr("{}: y", name), "m"},
        {"angle", tr("{}: angle", name), "°"},  {"vx", tr("{}: vx", name), "m/s"},
        {"vy", tr("{}: vy", name), "m/s"},      {"spin", tr("{}: spin", name), "rad/s"},
        {"energy", tr("{}: energy", name), "J"}};
    for (int field = 0; field < std::ssize(specs); ++field) {
        specs[field].key = fmt::format("{}.{}", name, specs[field].key);
        specs[field].leastSpan = 1e-3;
        specs[field].body = body;
        specs[field].field = field;
        specs[field].figure = body;
    }
    return specs;
}

std::vector<SignalSpec> signalsOfBody(const Scene& scene, int body)
{
    std::vector<SignalSpec> specs = signalsOfBody(scene.nameOf(body), body);
    for (SignalSpec& spec : specs) {
        spec.figure = scene.bodies[body]->colour.value_or(body);
    }
    return specs;
}

std::vector<SignalSpec> signalsOfLink(const Scene& scene, int link)
{
    const std::string name = scene.nameOfLink(link);
    const JointSpec* joint = link < std::ssize(scene.joints) ? &scene.joints[link] : nullptr;
    const bool isRope = joint != nullptr && joint->kind == JointKind::Rope;
    std::vector<SignalSpec> specs{{.key = name + ".force",
                                   .label = isRope ? tr("{}: tension", name) : tr("{}: force", name),
                                   .unit = "N",
                                   .leastSpan = 1e-3,
                                   .link = link}};
    if (joint != nullptr && (joint->canBeDriven() || joint->kind == JointKind::Weld)) {
        specs.push_back({.key = name + ".torque",
                         .label = tr("{}: torque", name),
                         .unit = "N·m",
                         .leastSpan = 1e-3,
                         .link = link,
                         .field = 1});
    }
    return specs;
}

namespace {

/// An exact match wins over one that differs in its capitals.
template <class NameOf>
std::optional<int> numberNamed(std::string_view name, int count, const NameOf& nameOf)
{
    std::optional<int> found;
    for (int number = 0; number < count; ++number) {
        const std::string own = nameOf(number);
        found = own == name || (!found && own.size() == name.size() && lowerCase(own) == lowerCase(name))
                    ? number
                    : found;
    }
    return found;
}

/// Forces are found by taking a step, so at the start a short one is tried.
std::vector<JointLoad> loadsIn(const SceneWorld& world, double dt)
{
    if (world.time() > 0) {
        return world.loads();
    }
    SceneWorld trial = world;
    try {
        trial.step(world.exactSolver() != nullptr ? std::min(dt, 1e-3) : dt);
    } catch (const TooCrowded&) {
        return world.loads();
    }
    std::vector<JointLoad> loads = trial.loads();
    loads.resize(world.state().joints.size());
    const std::vector<JointLoad> ofSprings = jointLoads(world.state(), {});
    loads.insert(loads.end(), ofSprings.begin(), ofSprings.end());
    return loads;
}

double valueOfBody(const SignalSpec& signal, const SceneWorld& world)
{
    const int slot = std::min(signal.body, world.state().ground()); // one that the scene lacks reads as 0
    const Body& body = world.state().bodies()[slot];
    const Motion& now = world.state().motion[slot];
    const double energy = body.kineticEnergy(now) + body.mass * -world.settings().gravity.y * now.x.y;
    return std::array{now.x.x, now.x.y, now.angle / degree, now.v.x, now.v.y, now.spin, energy}[signal.field];
}

} // namespace

std::optional<SignalSpec> findPartSignal(const Scene& scene, std::string_view key)
{
    const std::string_view name = key.substr(0, key.rfind('.'));
    if (name == key) {
        return std::nullopt;
    }
    const auto body =
        numberNamed(name, static_cast<int>(scene.bodies.size()), [&](int i) { return scene.nameOf(i); });
    const auto link = numberNamed(name, scene.linkCount(), [&](int i) { return scene.nameOfLink(i); });
    for (const auto& specs : {body ? signalsOfBody(scene, *body) : std::vector<SignalSpec>(),
                              link ? signalsOfLink(scene, *link) : std::vector<SignalSpec>()}) {
        for (const SignalSpec& signal : specs) {
            if (lowerCase(signal.key) == lowerCase(key)) {
                return signal;
            }
        }
    }
    return std::nullopt;
}

void sampleParts(const std::vector<SignalSpec>& specs, const SceneWorld& world, double dt, Row& row)
{
    const bool hasLinks = std::ranges::any_of(specs, [](const SignalSpec& spec) { return spec.link >= 0; });
    const std::vector<JointLoad> loads = hasLinks ? loadsIn(world, dt) : std::vector<JointLoad>();
    const auto joints = std::ssize(world.scene().joints);
    const auto stuck = std::ssize(world.state().joints) - joints; // their welds come before the springs
    for (const SignalSpec& spec : specs) {
        if (spec.link < 0) {
            row.push_back(valueOfBody(spec, world));
        } else {
            const JointLoad& load = loads[spec.link + (spec.link < joints ? 0 : stuck)];
            row.push_back(spec.field == 0 ? length(load.force) : std::abs(load.torque));
        }
    }
}

} // namespace timestep
