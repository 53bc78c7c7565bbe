#include "engine/rigid/scene.h"

#include "engine/text/text.h"

namespace timestep {

Hull ShapeSpec::hull() const
{
    if (!points.empty()) {
        return Hull::polygon(points).placed(at);
    }
    return radius > 0 ? Hull::circle(at, radius) : Hull::box(at, size);
}

void checkBodyName(const std::string& name)
{
    if (characterCount(name) > Scene::longestName) {
        throw Refusal(tr("a name can be at most {} characters long", Scene::longestName));
    }
    if (name.starts_with('#')) {
        throw Refusal(tr("a name cannot start with #, which numbers the bodies that have none"));
    }
}

} // namespace timestep
