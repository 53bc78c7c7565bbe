#include "engine/rigid/realtime/contact_rows.h"
#include "engine/rigid/realtime/packing.h"

namespace timestep {

namespace {

/// One contact of a block, with its two bodies.
struct PackedContact {
    ContactBlock& block;
    Index k;
    PackedEnds& ends;

    ContactAxis normalAt(const ContactBlock::Point& point) const
    {
        return {block.normalX[k], block.normalY[k], point.armA[k], point.armB[k]};
    }
    ContactAxis tangent() const
    {
        return {-block.normalY[k], block.normalX[k], block.tangent.armA[k], block.tangent.armB[k]};
    }
    void apply(const ContactAxis& axis, float impulse)
    {
        applyImpulse(axis, impulse, ends.a, block.inverseInertiaA[k], ends.b, block.inverseInertiaB[k]);
    }

    /// Calls `work` with each of its points, with no loop left to get in the way of vectorising.
    template <bool hasTwo, class Work>
    void forEachPoint(std::bool_constant<hasTwo> /*tag*/, const Work& work)
    {
        work(block.points[0]);
        if constexpr (hasTwo) {
            work(block.points[1]);
        }
    }
};

/// Returns the accumulated impulse.
inline float solveNormal(PackedContact& contact, ContactBlock::Point& point, float inverseDt,
                         Softness softness)
{
    const Index k = contact.k;
    const ContactAxis normal = contact.normalAt(point);
    const float before = point.impulse[k];
    const float after =
        normalImpulse(before, point.effectiveMass[k], relativeSpeed(normal, contact.ends.a, contact.ends.b),
                      point.gap[k], inverseDt, softness);
    point.impulse[k] = after;
    contact.apply(normal, after - before);
    return after;
}

inline float solveFriction(PackedContact& contact, float normal)
{
    const Index k = contact.k;
    ContactBlock::Row& row = contact.block.tangent;
    const ContactAxis tangent = contact.tangent();
    const float before = row.impulse[k];
    const float after =
        frictionImpulse(before, row.effectiveMass[k], relativeSpeed(tangent, contact.ends.a, contact.ends.b),
                        contact.block.friction[k], normal);
    row.impulse[k] = after;
    contact.apply(tangent, after - before);
    return after;
}

} // namespace

template <class Work>
void ContactRows::forEachContact(PackedMotion* velocities, const PackedMotion* moves, const Work& work)
{
    const auto withPoints = [&](auto hasTwo) {
        forEachLink(std::span(blocks_), spacing_ == 1 ? mostBlocksAtOnce : 1, velocities, moves,
                    [&](ContactBlock& block, Index k, PackedEnds& ends) {
                        PackedContact contact{block, k, ends};
                        work(contact, hasTwo);
                    });
    };
    points_ == 2 ? withPoints(std::true_type()) : withPoints(std::false_type());
}

void ContactRows::warmStart(PackedMotion* velocities)
{
    forEachContact(velocities, nullptr, [](PackedContact& contact, auto hasTwo) {
        const Index k = contact.k;
        contact.forEachPoint(hasTwo, [&](ContactBlock::Point& point) {
            contact.apply(contact.normalAt(point), point.impulse[k]);
        });
        contact.apply(contact.tangent(), contact.block.tangent.impulse[k]);
        contact.block.normalTotal[k] = 0;
        contact.block.frictionTotal[k] = 0;
    });
}

void ContactRows::solve(PackedMotion* velocities, float dt, Softness softness)
{
    forEachContact(velocities, nullptr, [softness, inverseDt = 1 / dt](PackedContact& contact, auto hasTwo) {
        contact.forEachPoint(
            hasTwo, [&](ContactBlock::Point& point) { solveNormal(contact, point, inverseDt, softness); });
    });
}

void ContactRows::relax(PackedMotion* velocities, const PackedMotion* moves, float dt)
{
    forEachContact(velocities, moves, [inverseDt = 1 / dt](PackedContact& contact, auto hasTwo) {
        const Index k = contact.k;
        float normal = 0;
        contact.forEachPoint(hasTwo, [&](ContactBlock::Point& point) {
            point.gap[k] += relativeSpeed(contact.normalAt(point), contact.ends.movedA, contact.ends.movedB);
            // One that has no impulse yet may close at any speed, since it may be about to bounce. Written as
            // a condition, this would not be vectorised.
            const float closingRate = std::max(inverseDt, 1e15F - point.impulse[k] * 1e30F);
            normal += solveNormal(contact, point, closingRate, {});
        });
        contact.block.frictionTotal[k] += solveFriction(contact, normal);
        contact.block.normalTotal[k] += normal;
    });
}

} // namespace timestep
