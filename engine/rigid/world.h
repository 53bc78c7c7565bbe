#pragma once

#include "engine/rigid/links.h"
#include "engine/rigid/seams.h"
#include "engine/sim/event.h"

#include <map>
#include <set>

namespace timestep {

/// Rigid bodies in motion: all that the two solvers have in common. A copy shares what never changes.
class World {
public:
    explicit World(const Shared<Scene>& scene);

    double gravity = 0;
    ImpactRules rules;                 ///< the lesson's, which the scene's override
    std::optional<double> restitution; ///< in place of the bodies' own
    /// One for each of the scene's bodies, and a last for the fixed world itself.
    std::vector<Motion> motion;
    std::vector<Pin> pins;
    std::vector<Spring> springs;
    std::map<int, Vec2> pushes; ///< steady forces, by body
    std::vector<Event> events;  ///< of the last step

    const Scene& scene() const { return *parts_->scene; }
    const std::vector<Body>& bodies() const { return parts_->bodies; }
    const std::vector<Piece>& pieces() const { return parts_->pieces; }
    /// Of its heaviest dynamic body to its lightest.
    double massRatio() const { return parts_->masses.high / parts_->masses.low; }
    int ground() const { return static_cast<int>(motion.size()) - 1; }

    bool mayCollide(int a, int b) const
    {
        return a != b && (bodies()[a].isDynamic() || bodies()[b].isDynamic()) &&
               !pinned_.contains(std::minmax(a, b));
    }
    double friction(int a, int b) const { return std::sqrt(bodies()[a].friction * bodies()[b].friction); }
    double pairRestitution(int a, int b) const
    {
        return restitution.value_or(std::max(bodies()[a].restitution, bodies()[b].restitution));
    }
    Verdict judge(int a, int b, Vec2 point, double speed) const;
    const std::vector<Neighbour>& neighboursOf(int piece) const { return parts_->neighbours[piece]; }
    /// From gravity and any push.
    Vec2 steadyAcceleration(int body) const;

    void add(const Pin& pin);

    /// The topmost body within `reach` of the point, or else the nearest that is.
    std::optional<int> bodyAt(Vec2 point, double reach = 0, std::optional<int> except = {}) const;

    /// The pointer holds a body by a stiff, damped spring. It takes hold if it has not yet.
    void hold(Vec2 point, double reach);
    void letGo();
    const Spring* hand() const { return held_ ? &springs.back() : nullptr; }

    struct Totals {
        double kinetic = 0;
        double gravitational = 0;
        double elastic = 0;
        double mass = 0;
        Vec2 moment; ///< Σ m·x
        Vec2 momentum;
        double angularMomentum = 0; ///< about the origin
        double jointGap = 0;

        double energy() const { return kinetic + gravitational + elastic; }
    };
    Totals totals() const;
    double kineticEnergy(int body) const;
    double deepestOverlap() const; ///< found afresh
    double magnitude() const;
    std::size_t bytes() const;

private:
    struct Parts {
        Shared<Scene> scene;
        std::vector<Body> bodies;
        std::vector<Piece> pieces;
        std::vector<std::vector<Neighbour>> neighbours; ///< of each piece
        Interval masses;
    };

    std::shared_ptr<const Parts> parts_;
    std::set<std::pair<int, int>> pinned_;
    bool held_ = false;
};

/// The median of its dynamic bodies'.
double typicalThickness(const World& world);

} // namespace timestep
