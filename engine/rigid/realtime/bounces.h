#pragma once

#include "engine/rigid/realtime/contact_set.h"
#include "engine/rigid/realtime/soft_joints.h"

namespace timestep {

/// The contacts that arrive during one realtime step. Contacts only stop things, so one that should bounce is
/// given its impulse just before it would be stopped, one pair of bodies at a time.
class Bounces {
public:
    Bounces(WorldState& world, ContactSet& contacts, SolverBodies& bodies, SoftJoints& joints, double t,
            double dt);

    /// Before the forces of a substep: bounces each arrival that would touch between t and t + dt.
    void bounce(double t, double dt);
    /// Whether an arrival has bounced in this substep, or is about to be stopped by its contact.
    bool isAnyLanding(double dt) const;
    /// Once the world has its new places: raises the events of the others, and welds those that stick.
    void finish();

private:
    struct Point {
        Jacobian normal;
        const float* gap;
    };

    /// A point, as a substep finds it.
    struct Approach {
        const Jacobian* normal;
        double closing;
        double gap;
        double due = 0; ///< how far into the substep it touches
    };

    struct Landing {
        const ContactSet::Arrival* arrival;
        ContactBlock* block;
        Index k;
        int a;
        int b;
        Vec2 normal;
        std::vector<Point> points;
        Jacobian tangent;
        bool hasBounced = false;
    };

    /// The speed at which a point of a jointed body should leave, whatever its joints take.
    struct Rebound {
        const Landing* landing;
        const Jacobian* row;
        double target;
    };

    double speed(const Landing& landing, const Jacobian& row) const;
    double inverseEffectiveMass(const Landing& landing, const Jacobian& row) const;
    double apply(const Landing& landing, const Jacobian& row, double impulse);
    void mergeLandings();
    std::vector<Approach> pointsDue(const Landing& landing, double dt) const;
    std::optional<std::array<double, 2>> impulsesToStop(const Landing& landing, const Approach& first,
                                                        const Approach& second) const;
    bool bounceIfDue(Landing& landing, double t, double dt);
    void reportStop(const Landing& landing);

    WorldState& world_;
    SolverBodies& bodies_;
    SoftJoints& joints_;
    double t_;
    double slowest_;
    bool hasJustBounced_ = false;
    std::vector<Landing> lively_; ///< with some restitution, in the order that they should arrive
    std::vector<Landing> dead_;
    std::vector<Rebound> jointed_;
};

} // namespace timestep
