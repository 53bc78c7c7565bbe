#include "engine/rigid/exact/rattle.h"

namespace timestep {

namespace {

// The error that a substep may leave in a body's position is the sum of these two.
constexpr double errorPerRadius = 5e-10;
constexpr double errorPerDeflection = 2e-4; ///< × how far forces bend its path in the substep

/// A joint gives way by its load's acceleration times this: a picometre under gravity. Truly rigid ones have
/// no solution in a straight bridge, which could carry its weight only by an infinite tension.
constexpr double jointYield = 1e-13; // s²

/// What a substep may add to an overlap, and the widest that it may leave a joint, in metres.
constexpr double mostSinking = 2e-5;
constexpr double mostJointGap = 5e-6;

/// Shorter substeps tell forces no better than the solver's tolerance over dt.
constexpr double shortestForForces = 1e-5;

bool isHeld(const Island& island, const ContactPoint& touch, double dt)
{
    const double gap = touch.place().gap - touchingDistance;
    if (touch.isLoaded() || gap > (island.isCrowded ? 2 * gentleSpeed * dt : 0)) {
        return touch.isLoaded();
    }
    const double opening = island.parting(touch).x;
    const bool couldTouchGently = opening >= -gentleSpeed && gap <= (gentleSpeed / 2 - opening) * dt;
    return opening <= island.slowestImpact() && (gap <= 0 || couldTouchGently);
}

} // namespace

Rattle::Rattle(Island& island, double longest)
    : island_(island), start_(island.motion), joints_(island.joints), isTouched_(start_.size())
{
    held_ = island.touchesWhere([&](const ContactPoint& touch) { return isHeld(island, touch, longest); });
    for (const ContactPoint& touch : held_) {
        forces_.push_back(touch.force());
        settling_ = std::max(settling_, std::abs(island.parting(touch).x) +
                                            (island.isCrowded ? touch.place().gap / longest : 0));
        isTouched_[touch.pair->a] = isTouched_[touch.pair->b] = true;
    }
    std::vector<bool> isLinked = isTouched_;
    for (const Joint& joint : joints_) {
        isLinked[joint.a] = isLinked[joint.b] = true;
        const JointRows& rows = startRows_.emplace_back(rowsOf(joint, start_, island.poses));
        for (int i = 0; i < rows.count; ++i) {
            if (isEngaged(rows[i], joint.reaction[i])) {
                const double closing = -rows[i].jacobian.speed(start_[joint.a], start_[joint.b]);
                settling_ = std::max(settling_, closing);
            }
        }
    }
    // A crowd is chaotic: its laws can be kept, but no accuracy would keep its path. So it is allowed more
    // error.
    double linked = 0;
    for (int i = 0; i < std::ssize(start_); ++i) {
        linked += isLinked[i] && island.body(i).isDynamic() ? 1 : 0;
    }
    looseness_ = std::clamp(linked, 1.0, 100.0);
    speedTolerance_ = std::max(island.speedTolerance(held_.size()), 1e-12 * square(looseness_));
    typicalSpeed_ = std::sqrt(2 * island.kineticEnergy() / island.mass);
    isAtRest_ = typicalSpeed_ < restingSpeed;
    jointGap_ = widestGap(joints_, start_, island.poses);
}

double Rattle::longestSubstep() const
{
    constexpr double mostTurn = 0.1;   // radians
    constexpr double mostSwing = 0.25; // radians of a spring's oscillation, or e-foldings of a damper
    double rate = 1e-300;
    const auto noteTurning = [&](int body) { rate = std::max(rate, std::abs(start_[body].spin) / mostTurn); };
    for (const ContactPoint& touch : held_) {
        for (const int body : {touch.pair->a, touch.pair->b}) {
            if (island_.body(body).swing > 0) {
                noteTurning(body);
            }
        }
    }
    for (const Joint& joint : joints_) {
        rate = std::max(rate, joint.whirl(start_[joint.a], start_[joint.b]) / mostTurn);
    }
    for (const Spring& spring : island_.springs) {
        const double inverseMass =
            spring.inverseEffectiveMass(island_.inverseMass[spring.a], island_.inverseMass[spring.b]);
        rate = std::max(rate, (std::sqrt(spring.stiffness * inverseMass) + spring.damping * inverseMass) /
                                  mostSwing);
    }
    for (int i = 0; i < std::ssize(start_); ++i) {
        rate = std::max(rate,
                        std::max(island_.body(i).linearDamping, island_.body(i).angularDamping) / mostSwing);
    }
    return 1 / rate;
}

/// v += dt/2·M⁻¹·F, with F as it is `at` these places and velocities.
void Rattle::applyForces(const std::vector<Motion>& at, const std::vector<Pose>& poses)
{
    std::vector<Motion>& motion = island_.motion;
    for (int i = 0; i < std::ssize(motion); ++i) {
        const Body& body = island_.body(i);
        motion[i].v = motion[i].v + (island_.acceleration[i] - at[i].v * body.linearDamping) * (dt_ / 2);
        motion[i].spin -= (at[i].spin * body.angularDamping - island_.angularAcceleration[i]) * (dt_ / 2);
    }
    for (const Spring& spring : island_.springs) {
        const Spring::Pull pull = spring.pull(at[spring.a], poses[spring.a], at[spring.b], poses[spring.b]);
        island_.inverseMass[spring.a].applyImpulse(motion[spring.a], pull.force * (dt_ / 2), pull.from);
        island_.inverseMass[spring.b].applyImpulse(motion[spring.b], pull.force * (-dt_ / 2), pull.to);
    }
}

Rattle::Half Rattle::withJoints(const std::vector<Pose>& poses)
{
    Half half{{island_.motion, island_.inverseMass}};
    half.problem.rows.reserve(JointRows::most * joints_.size() + 2 * held_.size());
    half.joints.reserve(joints_.size());
    half.contacts.reserve(held_.size());
    for (const Joint& joint : joints_) {
        half.joints.push_back(half.problem.addJoint(joint, rowsOf(joint, island_.motion, poses), dt_ / 2));
    }
    return half;
}

void Rattle::keepReactions(const Half& half)
{
    if (dt_ < shortestForForces) {
        return;
    }
    for (std::size_t i = 0; i < held_.size(); ++i) {
        forces_[i] = half.contacts[i] < half.problem.rows.size()
                         ? half.problem.contactImpulse(half.contacts[i]) * (2 / dt_)
                         : Vec2{};
    }
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        half.problem.keepReaction(joints_[i], half.joints[i], 2 / dt_);
    }
}

/// A motor's work is its mean force times how far it has moved.
void Rattle::keepWork(const Half& second)
{
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        if (Joint& joint = joints_[i]; joint.motor) {
            const int last = joint.rowCount() - 1;
            const std::size_t row = second.joints[i] + last;
            joint.work += (firstRows_[row].impulse + second.problem.rows[row].impulse) / dt_ *
                          (rowsOf(joint, end_, endPoses_)[last].value - startRows_[i][last].value);
        }
    }
}

/// Which point of the pair's manifold at the end of the substep is this one, if any.
std::optional<int> Rattle::follow(const ContactPoint& touch, const Manifold& later) const
{
    if (later.count < 2) {
        return later.count == 1 ? std::optional(0) : std::nullopt;
    }
    const Vec2 at = touch.place().at;
    const Vec2 ofA = island_.motion[touch.pair->a].velocityAt(at) * dt_;
    const Vec2 ofB = island_.motion[touch.pair->b].velocityAt(at) * dt_;
    const auto squaredMiss = [&](int i) {
        const Vec2 miss = later.points[i].at - at - (ofA + ofB) / 2;
        return dot(miss, miss);
    };
    // The two corners of a thin end can be nearer together than it slides in a substep. Their gaps tell them
    // apart.
    const auto unlikeness = [&](int i) {
        return squaredMiss(i) + square(10 * (later.points[i].gap - touch.place().gap));
    };
    const int nearer = unlikeness(0) <= unlikeness(1) ? 0 : 1;
    const double slack =
        0.1 * std::min(island_.body(touch.pair->a).thickness, island_.body(touch.pair->b).thickness);
    const bool isNear = squaredMiss(nearer) < square(slack) ||
                        squaredMiss(nearer) < square(length(ofA) + length(ofB) + slack);
    return isNear && dot(later.normal, touch.pair->now.normal) > 0.9 ? std::optional(nearer) : std::nullopt;
}

/// A contact keeps the hair of gap or overlap that it has, since closing that in a short substep would take
/// speed. One that has drifted open closes too slowly for the solver to notice. In a crowd, a gap may close.
double Rattle::keptGap(double gap) const
{
    return island_.isCrowded ? std::min(0.0, gap)
                             : gap - std::clamp(gap - touchingDistance / 2, 0.0, speedTolerance_ * dt_);
}

/// The rows are straight lines, and the paths that they stand for are curved. So each target is corrected by
/// how far C(x₁) really is from 0, as in SHAKE. Returns the largest correction that matters, in metres.
double Rattle::retarget(Half& half)
{
    double largest = 0;
    const auto correct = [&](ConstraintRow& row, double error) {
        const double target = half.problem.speed(row) - error / dt_;
        const bool matters = row.isEquality() || row.impulse > 0 || error < 0;
        largest = std::max(largest, matters ? std::abs(target - row.target) * dt_ : 0);
        row.target = target;
    };
    island_.coast(dt_, end_, endPoses_);
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        const JointRows later = rowsOf(joints_[i], end_, endPoses_);
        for (int row = 0; row < later.count; ++row) {
            ConstraintRow& own = half.problem.rows[half.joints[i] + row];
            if (own.bounds.high == ConstraintRow::unbounded) {
                correct(own, later[row].value - (own.isEquality() ? 0 : keptGap(startRows_[i][row].value)));
            }
        }
    }
    Manifold later;
    for (std::size_t i = 0; i < held_.size(); ++i) {
        const NearPair& pair = *held_[i].pair;
        later = i > 0 && held_[i - 1].pair == &pair ? later : island_.manifold(pair, endPoses_);
        if (const auto point = follow(held_[i], later)) {
            correct(half.problem.rows[half.contacts[i]],
                    later.points[*point].gap - keptGap(held_[i].place().gap));
        }
    }
    island_.solver.work += 10 * (half.problem.rows.size() + end_.size());
    return largest;
}

double Rattle::closeEnough() const
{
    return std::max({1e-13 * square(looseness_), speedTolerance_ * dt_, island_.rounding});
}

/// A body that friction has wedged can hold any stress within itself. Carried from guess to guess, that would
/// grow until its rounding did work. So forces far beyond what could move the island are found afresh.
void Rattle::forgetSelfStress()
{
    const double most = 30 * island_.mass * (typicalSpeed_ / dt_ + island_.world->gravityStrength());
    if (std::ranges::any_of(forces_, [&](Vec2 force) { return force.x > most; })) {
        std::ranges::fill(forces_, Vec2{});
    }
}

bool Rattle::tryPositions()
{
    forgetSelfStress();
    island_.motion = start_;
    applyForces(start_, island_.poses);
    miss_ = 0;
    if (joints_.empty() && held_.empty()) {
        return true;
    }
    Half half = withJoints(island_.poses);
    for (ConstraintRow& row : half.problem.rows) { // C + yield·force/mass = 0, where the force is 2λ/dt
        row.compliance = row.jacobian.linearB == Vec2{} || row.bounds.high < ConstraintRow::unbounded
                             ? 0
                             : 2 * jointYield / (island_.mass * dt_ * dt_);
    }
    for (std::size_t i = 0; i < held_.size(); ++i) {
        const NearPair& pair = *held_[i].pair;
        half.contacts.push_back(half.problem.addContact(
            pair.a, pair.b, held_[i].place().at, pair.now.normal, pair.friction,
            (keptGap(held_[i].place().gap) - held_[i].place().gap) / dt_, forces_[i] * (dt_ / 2)));
    }
    double residual = 0;
    for (int pass = 0; pass < 8 && residual < island_.slowestImpact(); ++pass) {
        // A substep too short for its paths to curve would only be correcting rounding.
        const double last = std::exchange(miss_, dt_ > 1e-7 ? retarget(half) : 0);
        if (pass > 0 && (miss_ <= closeEnough() || (pass > 1 && miss_ > last / 2))) {
            break;
        }
        residual = island_.solver.solve(half.problem, speedTolerance_, isAtRest_);
    }
    keepReactions(half);
    firstRows_ = std::move(half.problem.rows);
    return residual < island_.slowestImpact();
}

bool Rattle::solvePositions(double dt)
{
    dt_ = dt;
    while (!tryPositions()) {
        abandon();
        const std::optional<ContactPoint> crushed = island_.letCrusherThrough(held_);
        if (!crushed) {
            return false;
        }
        island_.events.push_back(island_.eventAt(Event::Type::Collapse, *crushed));
        std::erase_if(held_, [](const ContactPoint& touch) { return !touch.pair->acts(); });
        forces_.assign(held_.size(), {});
    }
    return true;
}

void Rattle::abandon()
{
    island_.motion = start_;
    joints_ = island_.joints;
    std::ranges::transform(held_, forces_.begin(), [](const ContactPoint& touch) { return touch.force(); });
}

/// For each body, the fastest slip that friction stopped or turned round in the first half. Friction then
/// acts one way for the whole of both halves, which makes no jerk, but is wrong by about this speed.
std::vector<double> Rattle::slipsEnded(const std::vector<Motion>& middle) const
{
    std::vector<double> ended(start_.size());
    for (std::size_t i = 0; i < held_.size(); ++i) {
        const NearPair& pair = *held_[i].pair;
        const auto slipIn = [&, at = held_[i].place().at](const std::vector<Motion>& motion) {
            return cross(pair.now.normal, motion[pair.b].velocityAt(at) - motion[pair.a].velocityAt(at));
        };
        if (const double slip = slipIn(start_);
            forces_[i].y != 0 && slip * slipIn(middle) < 1e-3 * slip * slip) {
            for (const int body : {pair.a, pair.b}) {
                ended[body] = island_.body(body).isDynamic() ? std::max(ended[body], std::abs(slip)) : 0;
            }
        }
    }
    return ended;
}

/// The first term that the method leaves out of x₁ is dt³/6·x‴, which is dt/3·(v₁ − 2v½ + v₀). Returns the
/// root mean square of that over the bodies, as a share of what is allowed.
double Rattle::localError(const std::vector<Motion>& middle) const
{
    const std::vector<double> slips = slipsEnded(middle);
    double sum = 0;
    double count = 0;
    for (int i = 0; i < std::ssize(start_); ++i) {
        const double radius = island_.body(i).radius;
        const Motion& end = island_.motion[i];
        const auto size = [&](Vec2 v, double spin) { return std::sqrt(dot(v, v) + square(spin * radius)); };
        const double jerk = std::max(slips[i], size(end.v - middle[i].v * 2 + start_[i].v,
                                                    end.spin - 2 * middle[i].spin + start_[i].spin));
        if (!(jerk <= 1e-14 * length(end.v))) { // those in free flight must not water it down
            // Contacts that come to rest, and joints that close, make a jerk that is no error.
            const double noise = 4 * ((isTouched_[i] ? settling_ : std::min(settling_, restingSpeed)) +
                                      speedTolerance_ + jointGap_ / dt_);
            const double deflection = dt_ * size(end.v - start_[i].v, end.spin - start_[i].spin) / 2;
            const double allowed =
                looseness_ * (looseness_ * errorPerRadius * radius + errorPerDeflection * deflection) +
                island_.rounding;
            sum += square(dt_ / 3 * std::max(0.0, jerk - noise) / allowed);
            ++count;
        }
    }
    return std::sqrt(sum / std::max(1.0, count));
}

/// How far the substep would open a joint or deepen an overlap, as a share of what is allowed.
double Rattle::violation(const std::vector<Manifold>& manifolds) const
{
    double worst = 0;
    for (std::size_t i = 0; i < manifolds.size(); ++i) {
        const NearPair& pair = island_.pairs[i];
        const double sinking = std::min(0.0, pair.now.separation) - manifolds[i].separation;
        worst = std::max(
            worst, pair.acts() ? sinking / (mostSinking + 4 * speedTolerance_ * dt_ + island_.rounding) : 0);
    }
    const double gap = widestGap(joints_, end_, endPoses_);
    return std::max({worst, gap / (mostJointGap + island_.rounding), miss_ / (1000 * closeEnough())});
}

double Rattle::solveVelocities()
{
    island_.coast(dt_, end_, endPoses_);
    std::vector<Manifold> manifolds;
    manifolds.reserve(island_.pairs.size());
    for (const NearPair& pair : island_.pairs) {
        manifolds.push_back(island_.manifold(pair, endPoses_));
    }
    island_.solver.work += 10 * (manifolds.size() + end_.size()) + 100;
    if (const double worst = violation(manifolds); !(worst <= 1)) {
        abandon();
        return 8 * worst;
    }
    const auto laterOf = [&](const ContactPoint& touch) -> const Manifold& {
        return manifolds[touch.pair - island_.pairs.data()];
    };
    std::vector<std::optional<int>> points;
    points.reserve(held_.size());
    for (const ContactPoint& touch : held_) {
        const auto point = follow(touch, laterOf(touch));
        const double reach = forces_[points.size()].x > 0 ? loadedDistance : touchingDistance;
        points.push_back(point && laterOf(touch).points[*point].gap <= reach ? point : std::nullopt);
    }

    // Dampers need v₁, and 2v½ − v₀ is that to second order.
    const std::vector<Motion> middle = std::exchange(island_.motion, end_);
    std::vector<Motion> predicted = end_;
    for (std::size_t i = 0; i < predicted.size(); ++i) {
        predicted[i].v = middle[i].v * 2 - start_[i].v;
        predicted[i].spin = 2 * middle[i].spin - start_[i].spin;
    }
    applyForces(predicted, endPoses_);
    Half half = withJoints(endPoses_);
    for (std::size_t i = 0; i < half.problem.rows.size();
         ++i) { // a stop that has just been reached is an impact
        if (ConstraintRow& row = half.problem.rows[i]; firstRows_[i].bounds.high == 0) {
            half.problem.apply(row, -row.impulse);
            row.bounds.high = 0;
        }
    }
    for (std::size_t i = 0; i < held_.size(); ++i) {
        const NearPair& pair = *held_[i].pair;
        const Manifold& later = laterOf(held_[i]);
        half.contacts.push_back(points[i] ? half.problem.addContact(pair.a, pair.b,
                                                                    later.points[*points[i]].at, later.normal,
                                                                    pair.friction, 0, forces_[i] * (dt_ / 2))
                                          : std::numeric_limits<std::size_t>::max());
    }
    if (!half.problem.rows.empty()) {
        island_.solver.solve(half.problem, speedTolerance_, isAtRest_);
    }
    const double error = localError(middle);
    if (!(error <= 1)) {
        abandon();
        return error;
    }

    keepReactions(half);
    keepWork(half);
    island_.joints = joints_;
    for (std::size_t i = 0; i < manifolds.size(); ++i) {
        island_.pairs[i].now = manifolds[i];
        island_.pairs[i].force = {};
    }
    for (std::size_t i = 0; i < held_.size(); ++i) {
        if (points[i]) {
            Vec2& force = held_[i].pair->force[*points[i]];
            force = force + forces_[i];
        }
    }
    // A parabola stays inside the triangle of its ends and tangents.
    for (int i = 0; i < std::ssize(start_); ++i) {
        island_.noteVisit(i, start_[i].after(dt_ / 2));
        island_.noteVisit(i, end_[i]);
    }
    island_.poses = endPoses_;
    island_.t += dt_;
    return error;
}

} // namespace timestep
