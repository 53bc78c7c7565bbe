#include "engine/rigid/realtime/pin_blocks.h"

#include "engine/rigid/realtime/pin_equations.h"

#include <bit>

namespace timestep {

namespace {

void store(PinBlock::Vectors& vectors, Index k, Vec2 value)
{
    vectors.x[k] = static_cast<float>(value.x);
    vectors.y[k] = static_cast<float>(value.y);
}

void sortOut(std::vector<int>& numbers)
{
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

/// Calls `work` with each place in use, and its joint.
template <class Blocks, class World, class Work>
void forEachJoint(Blocks& blocks, World& world, const Work& work)
{
    for (auto& block : blocks) {
        for (Index k = 0; k < blockSize && block.joint[k] >= 0; ++k) {
            work(block, k, world.joints[block.joint[k]]);
        }
    }
}

void loadDrive(DrivenPinBlock& block, Index k, const Joint& pin, const WorldState& world, double dt)
{
    const Motion& a = world.motion[pin.a];
    const Motion& b = world.motion[pin.b];
    const double travel = pin.angle - (b.angle - a.angle);
    const Interval limits = pin.limits.value_or(Interval{travel - 1e9, travel + 1e9});
    const Motor motor = pin.motor.value_or(Motor());
    const auto put = [k](Each<float>& numbers, double value) { numbers[k] = static_cast<float>(value); };
    put(block.aboveLow, travel - limits.low);
    put(block.belowHigh, limits.high - travel);
    put(block.lowImpulse, pin.limits ? pin.reaction[2] * dt : 0);
    put(block.highImpulse, pin.limits ? pin.reaction[3] * dt : 0);
    put(block.motorSpeed, motor.speed);
    put(block.mostMotorImpulse, motor.strongest * dt);
    put(block.motorImpulse, pin.motor ? pin.reaction[pin.rowCount() - 1] * dt : 0);
    put(block.lastSpin, a.spin - b.spin);
    block.work[k] = block.lostAtLimits[k] = block.fastestStop[k] = 0;
}

} // namespace

bool PinBlocks::suits(const Joint& joint, const WorldState& world, const Welded& welded)
{
    constexpr double mostConditioning = 1000; // a small body on a long arm has more
    const InverseMass& a = welded.wholeOf(world, joint.a).inverseMass;
    const InverseMass& b = welded.wholeOf(world, joint.b).inverseMass;
    const double worst = a.along(length(joint.onA) + length(welded.offsetOf(joint.a))) +
                         b.along(length(joint.onB) + length(welded.offsetOf(joint.b)));
    return joint.kind == JointKind::Pin && worst < mostConditioning * (a.linear + b.linear);
}

/// Each takes the first colour that neither body has yet, or else one of its own.
template <class Block>
void PinBlocks::Colours<Block>::fill(const WorldState& world, const Welded& welded,
                                     const std::vector<int>& numbers)
{
    constexpr int sharedColours = 64;
    std::vector<std::uint64_t> taken(numbers.empty() ? 0 : world.motion.size());
    std::vector<std::vector<int>> colours(sharedColours);
    for (const int number : numbers) {
        const int a = world.carrierOf(world.joints[number].a);
        const int b = world.carrierOf(world.joints[number].b);
        const int colour = std::countr_one(taken[a] | taken[b]);
        (colour < sharedColours ? colours[colour] : colours.emplace_back()).push_back(number);
        for (const int carrier : {a, b}) {
            taken[carrier] |= colour < sharedColours && world.isMovable(carrier) ? 1ULL << colour : 0;
        }
    }
    std::erase(colours, std::vector<int>());

    for (const std::vector<int>& colour : colours) {
        for (Index place = 0; place < std::ssize(colour); ++place) {
            const Index k = place % blockSize;
            Block& block = k == 0 ? blocks.emplace_back() : blocks.back();
            if (k == 0) {
                block.a.fill(world.ground());
                block.b.fill(world.ground());
                block.joint.fill(-1);
            }
            const Joint& pin = world.joints[block.joint[k] = colour[place]];
            block.a[k] = world.carrierOf(pin.a);
            block.b[k] = world.carrierOf(pin.b);
            block.inverseInertiaA[k] = static_cast<float>(welded.wholeOf(world, pin.a).inverseMass.angular);
            block.inverseInertiaB[k] = static_cast<float>(welded.wholeOf(world, pin.b).inverseMass.angular);
        }
        ends.push_back(blocks.size());
    }
}

void PinBlocks::colour(const WorldState& world, const Welded& welded, const std::vector<int>& numbers)
{
    *this = {};
    std::vector<int> plain;
    std::vector<int> driven;
    for (const int number : numbers) {
        const Joint& pin = world.joints[number];
        (pin.limits || pin.motor ? driven : plain).push_back(number);
        for (const int body : {pin.a, pin.b}) {
            bodies_.push_back(body);
            carriers_.push_back(world.carrierOf(body));
        }
    }
    sortOut(bodies_);
    sortOut(carriers_);
    plain_.fill(world, welded, plain);
    driven_.fill(world, welded, driven);
}

template <class Work>
void PinBlocks::forEachPin(SolverBodies& bodies, const PackedMotion* moves, const Work& work)
{
    const auto visit = [&](auto& colours) {
        for (std::size_t first = 0; const std::size_t end : colours.ends) {
            forEachLink(std::span(colours.blocks).subspan(first, end - first), mostBlocksAtOnce,
                        bodies.velocities(), moves,
                        [work](auto& block, Index k, PackedEnds& ends) { work(packedPin(block, k, ends)); });
            first = end;
        }
    };
    bodies.apartFromContacts(carriers_, [&] {
        visit(plain_);
        visit(driven_);
    });
}

void PinBlocks::load(const WorldState& world, const Welded& welded, SolverBodies& bodies, double dt)
{
    thread_local std::vector<Vec2> rotations;
    rotations.resize(bodies_.empty() ? 0 : world.motion.size());
    for (const int body : bodies_) {
        rotations[body] = heading(world.motion[body].angle);
    }
    const auto loadPoint = [&, turns = rotations.data()](PinBlock& block, Index k, const Joint& pin) {
        const Vec2 armA = turned(pin.onA, turns[pin.a]);
        const Vec2 armB = turned(pin.onB, turns[pin.b]);
        store(block.armA, k, armA + welded.offsetOf(pin.a));
        store(block.armB, k, armB + welded.offsetOf(pin.b));
        store(block.gap, k, (world.motion[pin.b].x - world.motion[pin.a].x) + (armB - armA));
        store(block.impulse, k, Vec2{pin.reaction[0], pin.reaction[1]} * dt);
    };
    forEachJoint(plain_.blocks, world, loadPoint);
    forEachJoint(driven_.blocks, world, [&](DrivenPinBlock& block, Index k, const Joint& pin) {
        loadPoint(block, k, pin);
        loadDrive(block, k, pin, world, dt);
    });
    forEachPin(bodies, nullptr, [dt = static_cast<float>(dt)](const auto& pin) { pin.measure(dt); });
}

void PinBlocks::finish(WorldState& world, double t, double dt, std::vector<Event>& stops) const
{
    const double perTime = 1 / dt;
    const auto keepPoint = [&](const PinBlock& block, Index k, Joint& pin) {
        pin.reaction[0] = block.impulse.x[k] * perTime;
        pin.reaction[1] = block.impulse.y[k] * perTime;
    };
    forEachJoint(plain_.blocks, world, keepPoint);
    forEachJoint(driven_.blocks, world, [&](const DrivenPinBlock& block, Index k, Joint& pin) {
        keepPoint(block, k, pin);
        pin.reaction[2] = block.lowImpulse[k] * perTime;
        pin.reaction[3] = block.highImpulse[k] * perTime;
        if (pin.motor) {
            pin.reaction[pin.rowCount() - 1] = block.motorImpulse[k] * perTime;
            pin.work += block.work[k];
        }
        if (block.lostAtLimits[k] > 0) {
            Event& stop = stops.emplace_back(
                stopEvent(world, t, pin.a, pin.b, world.motion[pin.a].pose().toWorld(pin.onA)));
            stop.speed = block.fastestStop[k];
            stop.energyLost = block.lostAtLimits[k];
        }
    });
}

void PinBlocks::warmStart(SolverBodies& bodies, bool isWanted)
{
    forEachPin(bodies, nullptr, [kept = isWanted ? 1.0F : 0.0F](const auto& pin) { pin.warmStart(kept); });
}

void PinBlocks::solve(SolverBodies& bodies, float dt, Softness softness, bool accumulates)
{
    forEachPin(bodies, nullptr,
               [=, kept = accumulates ? 1.0F : 0.0F](const auto& pin) { pin.solve(softness, dt / 2, kept); });
}

void PinBlocks::relax(SolverBodies& bodies, float dt, float slowestImpact)
{
    forEachPin(bodies, bodies.lastMoves(), [=](const auto& pin) {
        pin.follow();
        pin.measure(dt);
        pin.solve({}, -dt / 2, 1);
        if constexpr (requires { pin.endSubstep(slowestImpact); }) {
            pin.endSubstep(slowestImpact);
        }
    });
}

} // namespace timestep
