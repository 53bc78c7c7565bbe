#pragma once

#include "engine/rigid/world.h"
#include "workbench/lesson/scene.h"

namespace timestep {

/// A scene in motion. Its bodies are added in order, so the `index` of each one's id is its number in the
/// scene.
class SceneWorld : public World {
public:
    explicit SceneWorld(Shared<Scene> scene, const WorldSettings& settings = {});

    const Scene& scene() const { return *scene_; }
    int bodyCount() const { return static_cast<int>(scene_->bodies.size()); }
    /// The body joins this world's own copy of the scene.
    void drop(const Shared<BodySpec>& body);

    /// Runs the motors that these keys work at a share of their speeds, from −1 to 1.
    void drive(MotorSpec::Keys keys, double share);

    /// With the scene's own rules for impacts, where it has any.
    void adjust(WorldSettings settings);

private:
    Shared<Scene> scene_;
};

} // namespace timestep
