#pragma once

#include "engine/rigid/contact_forces.h"
#include "engine/sim/lesson_spec.h"
#include "lessons/rigid/shortcuts.h"

namespace timestep {

/// What every lesson on rigid bodies has: a world, its solver, the pointer's hold and the arrow keys' push.
class RigidModel : public Model {
public:
    /// Its rows have the `sceneSignals` and then `bodySignals`. It reads whichever of the parameters of
    /// rigid_parameters.h the lesson has.
    RigidModel(const Shared<Scene>& scene, const Parameters& p, Shared<std::vector<SignalSpec>> bodySignals);

    void set(const Parameters& p) final;
    void step(double t, double dt) override;
    void drag(const Drag& drag) override;
    void key(const KeyChange& change) override;
    void sample(Row& row) const override;
    std::span<const Event> events() const override { return world_.events; }
    std::string nameOf(int body) const override { return world_.scene().nameOf(body); }
    std::string caveat() const override { return shortcuts_.text(); }
    double magnitude() const override { return world_.magnitude(); }
    std::size_t heapBytes() const override;

protected:
    const World& world() const { return world_; }
    double time() const { return t_; }
    double dt() const { return dt_; }
    const Bounds& stage() const { return stage_; }
    const RealtimeSolver* realtime() const { return std::get_if<RealtimeSolver>(&solver_); }

    void keepInstants() { std::get<ExactSolver>(solver_).keepsInstants = true; }
    /// That parameter is then every body's, and may change during the run.
    void followRestitution(const Parameters& p) { world_.restitution = p.number("restitution"); }
    /// The last instant with a hit, if they are kept.
    const Instant* instant() const;

    /// The world as it is now, with sparks, the energy account, notes on any shortcuts, and a handle to grab
    /// its bodies by.
    void drawPresent(Frame& frame, std::optional<int> selected = {}) const;
    void drawForcesOn(Frame& frame, int body) const;

private:
    World world_;
    std::variant<ExactSolver, RealtimeSolver> solver_;
    Shared<std::vector<SignalSpec>> bodySignals_;
    Bounds stage_;
    double t_ = 0;
    double dt_;
    double pushStrength_ = 0; ///< m/s²
    std::map<std::string, int> keysDown_;
    std::vector<Event> recent_;
    Shortcuts shortcuts_;
    double lostInHits_ = 0;
    double startEnergy_ = 0;
};

std::vector<SignalSpec> sceneSignals();

/// For a lesson with a scene of its own: the signals of its bodies, which have these names.
std::vector<SignalSpec> signalsOfBodies(const std::vector<std::string>& names);
std::vector<SignalSpec> afterSceneSignals(const std::vector<SignalSpec>& bodySignals);

} // namespace timestep
