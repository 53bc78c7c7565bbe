#include "workbench/lesson/scene.h"

#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

#include <algorithm>

namespace timestep {

Shape ShapeSpec::shape() const
{
    if (!points.empty()) {
        return Polygon{points, at};
    }
    return radius > 0 ? Shape(Circle{radius, at}) : Box{size.x, size.y, at};
}

bool Scene::hasMotorOn(MotorSpec::Keys keys) const
{
    return std::ranges::any_of(
        joints, [&](const JointSpec& joint) { return joint.motor && joint.motor->keys == keys; });
}

void checkJoint(const JointSpec& joint)
{
    const auto isSame = [](Vec2 one, Vec2 next) { return length(next - one) < Scene::sizes.low; };
    const bool maySag = joint.points.size() == 2 && joint.length >= Scene::sizes.low;
    if (!maySag && std::ranges::adjacent_find(joint.points, isSame) != joint.points.end()) {
        throw Refusal(tr("its points must be at least 0.1 mm apart"));
    }
    // A length that was typed to six digits is that of the path.
    if (const double path = pathLength(joint.points); joint.length.value_or(path) < path * (1 - 1e-5)) {
        throw Refusal(tr("the rope is shorter than its path, which is {} m long", numberText(path, 6)));
    }
    if (joint.kind == JointKind::Slider && !(length(joint.direction) > 0)) {
        throw Refusal(tr("a slider's direction cannot be [0, 0]"));
    }
    if (joint.limits && !joint.limits->contains(0.0)) {
        throw Refusal(tr("the limits must run from low to high, and include 0, where the joint starts"));
    }
}

void checkName(const std::string& name)
{
    if (characterCount(name) > Scene::longestName) {
        throw Refusal(tr("a name can be at most {} characters long", Scene::longestName));
    }
    if (name.starts_with('#')) {
        throw Refusal(tr("a name cannot start with #, which numbers the bodies that have none"));
    }
}

} // namespace timestep
