#include "workbench/lesson/scene.h"

#include "workbench/text/text.h"

namespace timestep {

Shape ShapeSpec::shape() const
{
    if (!points.empty()) {
        return Polygon{points, at};
    }
    return radius > 0 ? Shape(Circle{radius, at}) : Box{size.x, size.y, at};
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
