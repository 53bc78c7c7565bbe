#pragma once

#include "engine/rigid/event.h"
#include "engine/rigid/seams.h"
#include "engine/rigid/spring.h"

#include <map>
#include <memory>
#include <set>

namespace timestep {

struct ExternalForce {
    Vec2 force;
    double torque = 0;
};

/// The arrays that both solvers work on. Bodies are numbered by their slots, of which the last is the ground.
/// A copy shares the shapes and masses, until one of the two gains or loses a body.
class WorldState {
public:
    WorldState();

    WorldSettings settings;
    std::vector<Motion> motion; ///< of each body
    std::vector<Joint> joints;  ///< both in the order of their ids
    std::vector<Spring> springs;
    std::map<int, ExternalForce> forces; ///< for the coming step, by body
    std::vector<Event> events;           ///< of the last step

    const std::vector<Body>& bodies() const { return parts_->bodies; }
    const std::vector<Fixture>& fixtures() const { return parts_->fixtures; }
    int ground() const { return static_cast<int>(motion.size()) - 1; }
    BodyId idOf(int body) const { return {body, bodies()[body].generation}; }

    // As `measure` last found them:
    const std::vector<Neighbour>& neighboursOf(int fixture) const { return parts_->neighbours[fixture]; }
    double massRatio() const { return parts_->massRatio; } ///< of the heaviest body to the lightest
    double typicalThickness() const { return parts_->typicalThickness; } ///< the median, of dynamic bodies
    bool hasCompounds() const { return parts_->hasCompounds; }
    bool hasSensors() const { return parts_->hasSensors; }

    /// Of all that are welded to a body, the one that stands for them: an immovable one, or else the first.
    int carrierOf(int body) const { return carriers_.empty() ? body : carriers_[body]; }
    bool isMovable(int body) const { return bodies()[carrierOf(body)].isDynamic(); }
    bool hasWelds() const { return !carriers_.empty(); }

    /// It changes whenever a body, joint or motor comes or goes.
    std::int64_t revision() const { return revision_; }

    bool mayCollide(int a, int b) const
    {
        const Body& one = bodies()[a];
        const Body& other = bodies()[b];
        return carrierOf(a) != carrierOf(b) && (isMovable(a) || isMovable(b)) && !one.isSensor &&
               !other.isSensor && one.filter.accepts(other.filter) &&
               !overlapping_.contains(std::minmax(a, b));
    }
    double friction(int a, int b) const { return std::sqrt(bodies()[a].friction * bodies()[b].friction); }
    double pairRestitution(int a, int b) const
    {
        return settings.restitution.value_or(std::max(bodies()[a].restitution, bodies()[b].restitution));
    }
    ImpactResponse responseTo(int a, int b, Vec2 point, double speed) const;

    double gravityStrength() const { return length(settings.gravity); }
    /// From gravity and any external force.
    Vec2 steadyAcceleration(int body) const;
    double steadyAngularAcceleration(int body) const;
    /// Empty for a body that has been removed.
    Bounds boundsOf(const Fixture& fixture, const Pose& pose) const
    {
        return bodies()[fixture.body].exists ? fixture.shape.boundsAt(pose) : Bounds();
    }

    /// Returns its slot.
    int add(const BodyDef& def);
    JointId add(Joint joint);
    JointId add(Spring spring);
    void add(const Zone& zone) { ownParts().zones.push_back(zone); }
    /// With its joints.
    void remove(int body);
    void remove(std::vector<Joint>::iterator joint);
    void setMotor(Joint& joint, const Motor& motor)
    {
        revision_ += joint.motor ? 0 : 1;
        joint.motor = motor;
    }

    void place(int body, Vec2 position, double angle);
    void setFilter(int body, Filter filter) { ownParts().bodies[body].filter = filter; }
    /// To be called before a step, if any body has come, gone or been placed.
    void measure();

    /// To be called before every step.
    void findCarriers();

    std::size_t bytes() const;

private:
    struct Parts {
        std::vector<Body> bodies;
        std::vector<ImpactRules> rules; ///< of each body
        std::vector<Fixture> fixtures;  ///< in the order of their bodies
        std::vector<Zone> zones;
        std::set<std::pair<int, int>> freeSlots; ///< each after the number of fixtures that it has room for
        std::vector<std::vector<Neighbour>> neighbours;
        bool seamsAreStale = false;
        double massRatio = 1;
        double typicalThickness = 1;
        bool hasCompounds = false;
        bool hasSensors = false;
    };

    Parts& ownParts();
    int takeSlot(int fixtureCount);
    void addSlots(int count);

    std::shared_ptr<Parts> parts_;
    std::multiset<std::pair<int, int>> overlapping_; ///< pairs that a joint lets overlap, the ground apart
    std::vector<int> carriers_;                      ///< empty if there is no weld
    std::int64_t revision_ = 0;
    std::int64_t revisionOfCarriers_ = 0;
    std::int64_t jointCount_ = 0; ///< of all that there have been
};

/// The ground has no name, so the other body stands for both ends of a joint to it.
inline Event stopEvent(const WorldState& world, double t, int a, int b, Vec2 point)
{
    const auto [first, second] = std::minmax(a, b);
    return {Event::Type::Stop, t, first, second == world.ground() ? first : second, point};
}

} // namespace timestep
