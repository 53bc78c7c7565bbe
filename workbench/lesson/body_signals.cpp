#include "workbench/lesson/body_signals.h"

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
        specs[field].body = body;
        specs[field].field = field;
        specs[field].figure = body;
    }
    return specs;
}

std::optional<SignalSpec> findBodySignal(const Scene& scene, std::string_view key)
{
    const std::string_view name = key.substr(0, key.rfind('.'));
    std::optional<int> found;
    for (int body = 0; name != key && body < std::ssize(scene.bodies); ++body) {
        const std::string own = scene.nameOf(body);
        found = own == name || (!found && own.size() == name.size() && lowerCase(own) == lowerCase(name))
                    ? body
                    : found;
    }
    for (const SignalSpec& signal :
         found ? signalsOfBody(scene.nameOf(*found), *found) : std::vector<SignalSpec>()) {
        if (lowerCase(signal.key) == lowerCase(key)) {
            return signal;
        }
    }
    return std::nullopt;
}

double valueOf(const SignalSpec& signal, const SceneWorld& world)
{
    const int slot = std::min(signal.body, world.state().ground()); // one that the scene lacks reads as 0
    const Body& body = world.state().bodies()[slot];
    const Motion& now = world.state().motion[slot];
    const double energy = body.kineticEnergy(now) + body.mass * -world.settings().gravity.y * now.x.y;
    return std::array{now.x.x, now.x.y, now.angle / degree, now.v.x, now.v.y, now.spin, energy}[signal.field];
}

} // namespace timestep
