#pragma once

#include "engine/particles/hand.h"
#include "engine/particles/obstacles.h"

#include <optional>

namespace timestep {

/// Extended position-based dynamics (Macklin, Müller and Chentanez, 2016), in substeps. Each substep lets the
/// particles fly, and then projects the constraints: it moves the particles until their links have their
/// lengths back. The velocity is whatever that comes to.
///
/// Games project one link at a time, which passes a load on by one link a substep. Here each row and column
/// is projected whole, so far fewer substeps hold it.
class Xpbd {
public:
    static constexpr int mostSubsteps = 128;

    double compliance = 0;      ///< metres of stretch per newton
    double braceCompliance = 0; ///< added to that for braces
    int fixedSubsteps = 0;      ///< 0 for as many as the load needs
    double thickness = 0;       ///< for a grid that collides with itself: a little under the length of a link
    double selfFriction = 0.3;

    void step(Net& net, double dt, const Surroundings& around = {}, const Obstacles& obstacles = {},
              const std::optional<Hand>& hand = {});

    int substeps() const { return substeps_; }
    std::size_t pairsMeasured() const { return pairsMeasured_; } ///< by the last search for self-collisions

    /// Rigid links hold some too, under a hard jerk. Theirs is found from their tension, since most of their
    /// little stretch is the solver's error.
    double elasticEnergy(const Net& net) const;

private:
    bool tryStep(Net& net, const Surroundings& around, Obstacles obstacles, const std::optional<Hand>& hand,
                 double dt);
    void projectLinks(Net& net, int substep, double subDt);
    double strainLeft(const Net& net, double subDt) const;
    double softnessOf(const Net& net, const LinkSet& set, double subDt) const;
    double complianceOf(const Net& net, const LinkSet& set) const;
    bool isRigid(const LinkSet& set) const { return compliance == 0 && !(set.brace && braceCompliance > 0); }

    int substeps_ = 0;
    double needed_ = 0;
    double spare_ = 0;

    double largestMultiplier_ = 0; ///< in the last step
    double error_ = 0;
    double rigidEnergy_ = 0;
    double risk_ = 0; ///< of passing through itself
    std::size_t pairsMeasured_ = 0;
};

} // namespace timestep
