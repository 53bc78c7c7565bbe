#include "engine/rigid/exact/time_of_impact.h"

namespace timestep {

namespace {

struct Flight {
    Motion start;
    Vec2 acceleration;
    double turning; ///< rad/s²

    Flight(const Motion& from, const Motion& middle, double dt)
        : start(from), acceleration((middle.v - from.v) * (2 / dt)),
          turning((middle.spin - from.spin) * (2 / dt))
    {
    }

    Motion at(double t) const
    {
        return {start.x + (start.v + acceleration * (t / 2)) * t,
                start.angle + (start.spin + turning * (t / 2)) * t, start.v + acceleration * t,
                start.spin + turning * t};
    }
};

/// Follows one pair of fixtures along their flights, by conservative advancement (Mirtich, 1996): it steps on
/// by a time in which they cannot meet, until they have, and then bisects.
class Approach {
public:
    Approach(Island& island, const NearPair& pair, const Flight& a, const Flight& b, double dt,
             std::optional<int> heldPoint)
        : island_(island), pair_(pair), a_(a), b_(b), dt_(dt), heldPoint_(heldPoint)
    {
        const auto fastestSpin = [&](int body, const Flight& flight) {
            return island.body(body).swing > 0 ? std::abs(flight.start.spin) + std::abs(flight.turning) * dt
                                               : 0;
        };
        const double swingA = island.body(pair.a).swing;
        const double swingB = island.body(pair.b).swing;
        const double spinA = fastestSpin(pair.a, a);
        const double spinB = fastestSpin(pair.b, b);
        const double speed = length(b.start.v - a.start.v) + length(b.acceleration - a.acceleration) * dt;
        const double apart = length(b.start.x - a.start.x) + speed * dt;
        const double spin = spinA + spinB;
        const double lever = (spinA > 0 ? apart + swingB : 0) + (spinB > 0 ? apart + swingA : 0);
        swingSpeed_ = spinA * swingA + spinB * swingB;
        bend_ = spin > 0
                    ? (spin * spin + std::abs(a.turning) + std::abs(b.turning)) * lever + 3 * spin * speed
                    : 0;
        sliver_ = 0.1 * std::min(island.body(pair.a).thickness, island.body(pair.b).thickness);
        leastStride_ = std::min(dt / 50, sliver_ / (speed + swingSpeed_ + 1e-300));
    }

    std::optional<double> impactBefore(double end) const
    {
        Interval time{0, 0};
        for (Look now = look(0, pair_.now); time.high == 0 || !now.hasImpact; now = look(time.high)) {
            time = {time.high, std::min(end, time.high + std::max(now.clearFor, leastStride_))};
            if (time.low + now.clearFor >= end || time.size() <= 0) {
                return std::nullopt;
            }
            if (island_.isOverBudget()) { // it is known to be clear only this far
                return time.low;
            }
        }
        for (int halvings = 0; halvings < 60 && time.size() > 1e-14 * dt_; ++halvings) {
            (look(time.middle()).hasImpact ? time.high : time.low) = time.middle();
        }
        return time.high;
    }

private:
    struct Look {
        bool hasImpact;
        double clearFor; ///< no impact can come sooner
    };

    Look look(double t) const
    {
        island_.solver.work += 30;
        return look(t, island_.manifold(pair_, island_.body(pair_.a).outlinePose(a_.at(t)),
                                        island_.body(pair_.b).outlinePose(b_.at(t))));
    }

    Look look(double t, const Manifold& manifold) const
    {
        const Motion a = a_.at(t);
        const Motion b = b_.at(t);
        // The gap stays above gap − closing·s − ½·pull·s². A corner that is not yet in the manifold can come
        // round only by turning.
        const double pull = std::max(0.0, -dot(b_.acceleration - a_.acceleration, manifold.normal)) + bend_;
        Look result{false, (std::max(0.0, manifold.separation) + sliver_) / (swingSpeed_ + 1e-300)};
        const int lowest = manifold.count == 2 && manifold.points[1].gap < manifold.points[0].gap ? 1 : 0;
        for (int i = 0; i < std::max(1, manifold.count); ++i) {
            const Manifold::Point& point = manifold.points[i];
            if (isHeld(manifold, i, (a.x - a_.start.x + b.x - b_.start.x) / 2)) {
                continue;
            }
            const double closing = dot(a.velocityAt(point.at) - b.velocityAt(point.at), manifold.normal);
            const double gap = std::max(0.0, i == lowest && !heldPoint_ ? manifold.separation : point.gap);
            const double root = std::sqrt(closing * closing + 2 * pull * gap);
            const double clear =
                closing > 0 ? 2 * gap / (closing + root) : (root - closing + 1e-100) / (pull + 1e-200);
            result = {result.hasImpact || (i < manifold.count && point.gap < 0 && closing > restingSpeed),
                      std::min(result.clearFor, clear)};
        }
        return result;
    }

    /// Of two points, the held one is whichever is nearer to where it was.
    bool isHeld(const Manifold& manifold, int i, Vec2 drift) const
    {
        if (!heldPoint_ || manifold.count < 2) {
            return heldPoint_.has_value();
        }
        const Vec2 was = pair_.now.points[*heldPoint_].at + drift;
        return length(manifold.points[i].at - was) < length(manifold.points[1 - i].at - was);
    }

    Island& island_;
    const NearPair& pair_;
    const Flight& a_;
    const Flight& b_;
    double dt_;
    std::optional<int> heldPoint_;
    double swingSpeed_;
    double bend_; ///< the most that turning can add to the gap's acceleration
    double sliver_;
    double leastStride_;
};

/// A quick test, by the furthest that the two outlines could move toward each other in a time dt.
bool couldTouch(const Island& island, const NearPair& pair, const std::vector<Flight>& flights, double dt)
{
    const Flight& a = flights[pair.a];
    const Flight& b = flights[pair.b];
    const auto size = [](Vec2 v) { return std::abs(v.x) + std::abs(v.y); };
    const auto swing = [&](int body, const Flight& flight) {
        return (std::abs(flight.start.spin) + std::abs(flight.turning) * dt / 2) * island.body(body).swing;
    };
    return pair.now.separation <=
           dt * (size(b.start.v - a.start.v) + size(b.acceleration - a.acceleration) * dt / 2 +
                 swing(pair.a, a) + swing(pair.b, b));
}

/// When the first of a joint's stops that are not engaged is reached, if one is before `end`. A substep turns
/// nothing far, so a few looks along it miss no more than a graze.
std::optional<double> timeOfStop(const Joint& joint, const Flight& a, const Flight& b, double end)
{
    const JointRows atStart = joint.rows(a.start, b.start);
    const auto isReached = [&](double t) {
        const JointRows rows = joint.rows(a.at(t), b.at(t));
        for (int i = 0; i < rows.count; ++i) {
            if (rows[i].type == JointRow::Type::Stop && rows[i].value < 0 &&
                !isEngaged(atStart[i], joint.reaction[i])) {
                return true;
            }
        }
        return false;
    };
    constexpr int looks = 4;
    for (int look = 0; look < looks; ++look) {
        if (Interval time{end * look / looks, end * (look + 1) / looks}; isReached(time.high)) {
            for (int halvings = 0; halvings < 45; ++halvings) {
                (isReached(time.middle()) ? time.high : time.low) = time.middle();
            }
            return time.high;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<double> timeOfImpact(Island& island, const std::vector<Motion>& start,
                                   const std::vector<ContactPoint>& held, double dt)
{
    std::vector<Flight> flights;
    flights.reserve(start.size());
    for (std::size_t i = 0; i < start.size(); ++i) {
        flights.emplace_back(start[i], island.motion[i], dt);
    }
    std::optional<double> first;
    auto next = held.begin(); // they are in the order of their pairs
    for (const NearPair& pair : island.pairs) {
        int heldCount = 0;
        std::optional<int> heldPoint;
        for (; next != held.end() && next->pair == &pair; ++next, ++heldCount) {
            heldPoint = next->point;
        }
        if (pair.acts() && heldCount < std::max(1, pair.now.count) &&
            couldTouch(island, pair, flights, first.value_or(dt))) {
            const auto impact = Approach(island, pair, flights[pair.a], flights[pair.b], dt, heldPoint)
                                    .impactBefore(first.value_or(dt));
            first = impact ? impact : first;
        }
    }
    for (const Joint& joint : island.joints) {
        if (joint.hasStops()) {
            const auto stop = timeOfStop(joint, flights[joint.a], flights[joint.b], first.value_or(dt));
            first = stop ? stop : first;
            island.solver.work += 40;
        }
    }
    return first;
}

} // namespace timestep
