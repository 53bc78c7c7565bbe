#pragma once

#include "engine/rigid/realtime/packing.h"
#include "engine/rigid/realtime/pin_blocks.h"

#include <utility>

namespace timestep {

// The physics of one pin under sequential impulses, written so that a compiler can work on sixteen at once.

/// One pin of a block, with its two bodies.
struct PackedPin {
    PinBlock& block;
    Index k;
    PackedEnds& ends;

    /// Δv = λ/m and Δω = (r × λ)/I for b, and the opposite for a.
    void apply(float x, float y) const
    {
        ends.a.x -= x * ends.a.inverseMass;
        ends.a.y -= y * ends.a.inverseMass;
        ends.a.angular -= (block.armA.x[k] * y - block.armA.y[k] * x) * block.inverseInertiaA[k];
        ends.b.x += x * ends.b.inverseMass;
        ends.b.y += y * ends.b.inverseMass;
        ends.b.angular += (block.armB.x[k] * y - block.armB.y[k] * x) * block.inverseInertiaB[k];
    }

    /// Turns an arm with its body, and adds the move of its tip to the gap. The rotation is made from
    /// tan(θ/2), so that it keeps the arm's length however good that is.
    void follow(PinBlock::Vectors& arm, const PackedMotion& moved, float sign) const
    {
        const float half = std::min(std::max(moved.angular / 2, -2.0F), 2.0F);
        const float tangent = half * (1 + half * half * (1.0F / 3 + half * half * (2.0F / 15)));
        const float sine = 2 * tangent / (1 + tangent * tangent);
        const float x = -sine * (arm.y[k] + tangent * arm.x[k]);
        const float y = sine * (arm.x[k] - tangent * arm.y[k]);
        arm.x[k] += x;
        arm.y[k] += y;
        block.gap.x[k] += sign * (moved.x + x);
        block.gap.y[k] += sign * (moved.y + y);
    }

    /// Finds the effective mass and the centripetal acceleration, for the arms as they are.
    void measure(float dt) const
    {
        const float ax = block.armA.x[k];
        const float ay = block.armA.y[k];
        const float bx = block.armB.x[k];
        const float by = block.armB.y[k];
        const float ofA = block.inverseInertiaA[k];
        const float ofB = block.inverseInertiaB[k];
        const float linear = ends.a.inverseMass + ends.b.inverseMass;
        const float xx = linear + ofA * ay * ay + ofB * by * by;
        const float yy = linear + ofA * ax * ax + ofB * bx * bx;
        const float perDeterminant =
            1 / (xx * yy - (ofA * ax * ay + ofB * bx * by) * (ofA * ax * ay + ofB * bx * by) + 1e-36F);
        block.massXX[k] = yy * perDeterminant;
        block.massXY[k] = (ofA * ax * ay + ofB * bx * by) * perDeterminant;
        block.massYY[k] = xx * perDeterminant;

        const float whirlA = std::min(ends.a.angular * ends.a.angular, 0.25F / (dt * dt));
        const float whirlB = std::min(ends.b.angular * ends.b.angular, 0.25F / (dt * dt));
        block.centripetal.x[k] = ax * whirlA - bx * whirlB;
        block.centripetal.y[k] = ay * whirlA - by * whirlB;
    }

    /// How fast the two points will be parting a time `ahead`, and what closing their gap adds.
    std::pair<float, float> slip(Softness softness, float ahead) const
    {
        const PackedMotion& a = ends.a;
        const PackedMotion& b = ends.b;
        const float slipX = b.x - a.x - block.armB.y[k] * b.angular + block.armA.y[k] * a.angular +
                            block.centripetal.x[k] * ahead + block.gap.x[k] * softness.biasRate;
        const float slipY = b.y - a.y + block.armB.x[k] * b.angular - block.armA.x[k] * a.angular +
                            block.centripetal.y[k] * ahead + block.gap.y[k] * softness.biasRate;
        return {slipX, slipY};
    }

    void accumulate(float x, float y, float kept) const
    {
        block.impulse.x[k] += x * kept;
        block.impulse.y[k] += y * kept;
        apply(x, y);
    }

    /// Takes the slip away. A share `kept` of the impulse is remembered. It yields to all but `carried` of
    /// its load.
    void solve(Softness softness, float ahead, float kept, float carriedX = 0, float carriedY = 0) const
    {
        const auto [slipX, slipY] = slip(softness, ahead);
        const float x = -(block.massXX[k] * slipX + block.massXY[k] * slipY) * softness.massScale -
                        (block.impulse.x[k] - carriedX) * softness.impulseScale;
        const float y = -(block.massXY[k] * slipX + block.massYY[k] * slipY) * softness.massScale -
                        (block.impulse.y[k] - carriedY) * softness.impulseScale;
        accumulate(x, y, kept);
    }

    void warmStart(float kept) const
    {
        block.impulse.x[k] *= kept;
        block.impulse.y[k] *= kept;
        apply(block.impulse.x[k], block.impulse.y[k]);
    }

    void follow() const
    {
        follow(block.armA, ends.movedA, -1);
        follow(block.armB, ends.movedB, 1);
    }
};

/// The same with limits and a motor, which are solved as `SoftJoint` solves them.
struct PackedDrivenPin {
    PackedPin pin;
    DrivenPinBlock& block;
    Index k;

    float spin() const { return pin.ends.a.angular - pin.ends.b.angular; }
    float turningImpulse() const
    {
        return block.motorImpulse[k] + block.lowImpulse[k] - block.highImpulse[k];
    }

    void turn(float impulse) const
    {
        pin.ends.a.angular += impulse * block.inverseInertiaA[k];
        pin.ends.b.angular -= impulse * block.inverseInertiaB[k];
    }

    void warmStart(float kept) const
    {
        block.motorImpulse[k] *= kept;
        block.lowImpulse[k] *= kept;
        block.highImpulse[k] *= kept;
        turn(turningImpulse());
        pin.warmStart(kept);
    }

    void follow() const
    {
        pin.follow();
        block.aboveLow[k] += pin.ends.movedA.angular - pin.ends.movedB.angular;
        block.belowHigh[k] -= pin.ends.movedA.angular - pin.ends.movedB.angular;
    }

    void measure(float dt) const
    {
        pin.measure(dt);
        const float ofA = block.inverseInertiaA[k];
        const float ofB = block.inverseInertiaB[k];
        const float x =
            block.armA.y[k] * ofA + block.armB.y[k] * ofB; // the slip that a turning impulse makes
        const float y = -block.armA.x[k] * ofA - block.armB.x[k] * ofB;
        block.lever.x[k] = -(block.massXX[k] * x + block.massXY[k] * y);
        block.lever.y[k] = -(block.massXY[k] * x + block.massYY[k] * y);
        const float inverseMass = ofA + ofB + x * block.lever.x[k] + y * block.lever.y[k];
        block.turningMass[k] = 1 / std::max(inverseMass, 1e-6F * (ofA + ofB) + 1e-20F);
    }

    void solve(Softness softness, float ahead, float kept) const
    {
        const auto [slipX, slipY] = pin.slip(softness, ahead);
        const float inverseDt = 0.5F / std::abs(ahead);
        const float mass = block.turningMass[k];
        float speed = spin() + block.lever.x[k] * slipX + block.lever.y[k] * slipY;
        float sum = 0;
        const auto take = [&](float& accumulated, float wanted, float sign) {
            const float change = std::max(wanted - accumulated, -kept * 1e30F); // an impact can only push
            accumulated += change * kept;
            sum += sign * change;
            speed += sign * change / mass;
        };

        take(block.motorImpulse[k],
             motorImpulse(block.motorImpulse[k] - kept * mass * speed, kept * mass, block.motorSpeed[k],
                          -block.aboveLow[k] * inverseDt, block.belowHigh[k] * inverseDt,
                          block.mostMotorImpulse[k]),
             1);
        take(block.lowImpulse[k],
             normalImpulse(block.lowImpulse[k], mass, speed, block.aboveLow[k], inverseDt, softness), 1);
        take(block.highImpulse[k],
             normalImpulse(block.highImpulse[k], mass, -speed, block.belowHigh[k], inverseDt, softness), -1);

        turn(sum);
        pin.accumulate(block.lever.x[k] * sum, block.lever.y[k] * sum, kept);
        pin.solve(softness, ahead, kept, block.lever.x[k] * turningImpulse(),
                  block.lever.y[k] * turningImpulse());
    }

    void endSubstep(float slowestImpact) const
    {
        const float before = block.lastSpin[k];
        const float mean = (before + spin()) / 2;
        const float stopping = (block.highImpulse[k] - block.lowImpulse[k]) * mean;
        const float lost = std::abs(before) > slowestImpact ? stopping : 0;
        block.lastSpin[k] = spin();
        block.work[k] += block.motorImpulse[k] * mean;
        block.lostAtLimits[k] += std::max(0.0F, lost);
        block.fastestStop[k] = std::max(block.fastestStop[k], lost > 0 ? std::abs(before) : 0);
    }
};

inline PackedPin packedPin(PinBlock& block, Index k, PackedEnds& ends)
{
    return {block, k, ends};
}

inline PackedDrivenPin packedPin(DrivenPinBlock& block, Index k, PackedEnds& ends)
{
    return {{block, k, ends}, block, k};
}

} // namespace timestep
