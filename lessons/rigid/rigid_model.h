#pragma once

#include "lessons/rigid/rigid_settings.h"
#include "lessons/rigid/shortcuts.h"
#include "lessons/rigid/trails.h"
#include "workbench/lesson/lesson_spec.h"
#include "workbench/lesson/scene_world.h"

namespace timestep {

/// What every lesson on rigid bodies has: a world, its solver, the pointer's hold and the arrow keys' push.
class RigidModel : public Model {
public:
    /// Its rows have the `sceneSignals` and then `partSignals`. If `settings` has a restitution, the
    /// parameter is every body's, and may change during the run.
    RigidModel(const Shared<Scene>& scene, const RigidSettings& p,
               Shared<std::vector<SignalSpec>> partSignals, const WorldSettings& settings = {});

    void set(const RigidSettings& p);
    void step(double t, double dt) override;
    void drag(const Drag& drag) override;
    void key(const KeyChange& change) override;
    void drop(const Drop& drop) override;
    void sample(Row& row) const override;
    std::span<const Event> events() const override { return world_.state().events; }
    std::string nameOf(int body) const override { return world_.scene().nameOf(body); }
    std::string caveat() const override { return shortcuts_.text(); }
    double magnitude() const override;
    std::size_t heapBytes() const override;

protected:
    const SceneWorld& world() const { return world_; }
    double time() const { return world_.time(); }
    double dt() const { return dt_; }
    const Bounds& stage() const { return stage_; }
    const RealtimeSolver* realtime() const { return world_.realtimeSolver(); }

    /// The last instant with an impact, if they are kept.
    const Instant* instant() const;

    /// The world as it is now, with sparks, the energy account, notes on any shortcuts, and a handle to grab
    /// its bodies by.
    void drawPresent(Frame& frame, std::span<const int> selected = {}) const;
    /// What a row has between the scene's signals and those of its parts.
    virtual void sampleOwn(Row& /*row*/) const {}

    void drawForcesOn(Frame& frame, int body) const;

    /// A copy, with the forces of the arrow keys applied.
    SceneWorld pushed(SceneWorld world) const;

private:
    std::map<int, Vec2> pushes() const;
    Bounds presentStage() const;

    SceneWorld world_;
    Shared<std::vector<SignalSpec>> partSignals_;
    Bounds stage_;
    double dt_;
    double pushStrength_ = 0; ///< m/s²
    std::map<std::string, int> keysDown_;
    JointId hand_;
    std::vector<Event> recent_;
    Trails trails_;
    Shortcuts shortcuts_;
    double lostInImpacts_ = 0;
    double startEnergy_ = 0;
};

std::vector<SignalSpec> sceneSignals();

/// For a lesson with a scene of its own: the signals of its bodies, which have these names.
std::vector<SignalSpec> signalsOfBodies(const std::vector<std::string>& names);
std::vector<SignalSpec> afterSceneSignals(const std::vector<SignalSpec>& partSignals);

} // namespace timestep
