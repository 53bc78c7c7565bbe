#pragma once

#include "engine/collide/broad_phase.h"
#include "engine/math/bad_argument.h"
#include "engine/rigid/joint_loads.h"
#include "engine/rigid/queries.h"
#include "engine/rigid/sensors.h"

#include <variant>

namespace timestep {

struct BodyState {
    Vec2 position; ///< of its centre of mass
    double angle;  ///< anticlockwise, and not wrapped
    Vec2 velocity;
    double angularVelocity;
    double mass; ///< 0 unless it is dynamic
    double inertia;
};

/// Two bodies that met during a step. Bodies that only rest or slide on each other make none.
struct Impact {
    BodyId a;
    BodyId b;
    double t;
    Vec2 point;
    Vec2 normal;    ///< from a to b
    double speed;   ///< at which they were closing
    double impulse; ///< along the normal
};

/// Rigid bodies in a plane. It is a value: a copy carries on exactly as the original would.
/// Whatever cannot be used, such as a negative mass or the id of a removed body, throws `BadArgument`.
class World {
public:
    explicit World(const WorldSettings& settings = {}) { configure(settings); }

    const WorldSettings& settings() const { return state_.settings; }
    void configure(const WorldSettings& settings);

    /// Moves on by dt, and returns the impacts in order of time. Throws `TooCrowded` if thousands of bodies
    /// are all near each other.
    std::vector<Impact> step(double dt, StageTimes* times = nullptr);
    double time() const { return time_; }
    void setTime(double t) { time_ = t; }

    BodyId add(const BodyDef& def);
    /// With its joints.
    void remove(BodyId id);
    bool contains(BodyId id) const;
    BodyState body(BodyId id) const;
    std::vector<BodyId> bodies() const;
    /// Its shapes, where they are now.
    std::vector<Hull> outline(BodyId id) const;

    void setPosition(BodyId id, Vec2 position, double angle = 0);
    void setVelocity(BodyId id, Vec2 velocity, double angularVelocity = 0);
    void setFilter(BodyId id, Filter filter);
    /// Forces add up, and last for the next step. With no point, they act at the centre of mass.
    void applyForce(BodyId id, Vec2 force, std::optional<Vec2> point = {});
    void applyTorque(BodyId id, double torque);
    /// Changes the velocity at once.
    void applyImpulse(BodyId id, Vec2 impulse, std::optional<Vec2> point = {});

    JointId addPin(const PinDef& def);
    JointId addWeld(const WeldDef& def);
    JointId addRod(const RodDef& def);
    JointId addRope(const RopeDef& def);
    JointId addSlider(const SliderDef& def);
    JointId addSpring(const SpringDef& def);
    JointId addMouseJoint(const MouseJointDef& def);
    void setTarget(JointId mouseJoint, Vec2 target);
    /// Of a pin or a slider.
    void setMotor(JointId id, const Motor& motor);

    void remove(JointId id);
    bool contains(JointId id) const;
    /// An area with its own rules for impacts.
    void addZone(const Zone& zone) { state_.add(zone); }

    /// The first body, of a category in `mask`, on the line between two points. The ray passes through
    /// sensors, and out of any shape that it starts in.
    std::optional<RayHit> castRay(Vec2 from, Vec2 to, std::uint32_t mask = Filter::all) const;
    /// A body that holds the point, or else the nearest within `reach`.
    std::optional<BodyId> bodyAt(Vec2 point, double reach = 0) const;
    Totals totals() const { return totalsOf(state_, state_.motion); }

    // As the last step left them:
    const std::vector<SensorEvent>& sensorEvents() const { return sensors_.events(); }
    std::vector<BodyId> bodiesIn(BodyId sensor) const;
    /// Those that carry a force, on one body or on all.
    std::vector<ContactForce> contacts(std::optional<BodyId> id = {}) const;
    /// What each joint and spring exerts on its body a; or what one does.
    std::vector<JointLoad> loads() const;
    JointLoad load(JointId id) const;

    bool isAsleep(BodyId id) const
    {
        return realtimeSolver() != nullptr && realtimeSolver()->isAsleep(slotOf(id));
    }

    /// The deepest that any two bodies overlap.
    double overlap() const;

    /// Takes in the changes since the last step, as the next one would: new joints are made to agree with the
    /// velocities, and the solver forgets what is no longer true.
    void prepare();

    // For looking inside. A body's slot in these is the `index` of its id.
    const WorldState& state() const { return state_; }
    const RealtimeSolver* realtimeSolver() const { return std::get_if<RealtimeSolver>(&solver_); }
    const ExactSolver* exactSolver() const { return std::get_if<ExactSolver>(&solver_); }
    std::size_t bytes() const;

private:
    int slotOf(BodyId id) const;
    Anchors anchorsOf(BodyId a, Vec2 onA, BodyId b, Vec2 onB) const;
    void noteNewVelocity(int body);
    void projectOntoJoints();
    JointId attach(Joint joint);
    JointId attach(const Spring& spring);

    /// Wakes whatever a change to the body could move, and returns its slot.
    int disturb(int slot);

    WorldState state_;
    std::variant<RealtimeSolver, ExactSolver> solver_;
    Sensors sensors_;
    std::vector<int> disturbed_; ///< bodies whose contacts the solver must find afresh
    bool jointsAreStrained_ = false;
    std::map<int, ExternalForce> lastForces_;
    double time_ = 0;
    double lastDt_ = 0;
};

} // namespace timestep
