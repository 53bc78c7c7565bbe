#pragma once

#include "engine/rigid/event.h"
#include "engine/rigid/joints.h"
#include "engine/rigid/seams.h"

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
    std::vector<Pin> pins;      ///< both in the order of their ids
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

    bool mayCollide(int a, int b) const
    {
        const Body& one = bodies()[a];
        const Body& other = bodies()[b];
        return a != b && (one.isDynamic() || other.isDynamic()) && !one.isSensor && !other.isSensor &&
               one.filter.accepts(other.filter) && !pinned_.contains(std::minmax(a, b));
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
    JointId add(Pin pin);
    JointId add(Spring spring);
    void add(const Zone& zone) { ownParts().zones.push_back(zone); }
    /// With its joints.
    void remove(int body);
    void remove(std::vector<Pin>::iterator pin);
    void place(int body, Vec2 position, double angle);
    void setFilter(int body, Filter filter) { ownParts().bodies[body].filter = filter; }
    /// To be called before a step, if any body has come, gone or been placed.
    void measure();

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
    std::multiset<std::pair<int, int>> pinned_; ///< pairs of bodies, the ground apart
    std::int64_t jointCount_ = 0;               ///< of all that there have been
};

} // namespace timestep
