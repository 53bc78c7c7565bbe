#include "engine/rigid/exact/glide.h"

namespace timestep {

namespace {

/// A loaded contact is still resting if a solve that was cut short has left it this far open.
constexpr double loadedDistance = 1e-4;

} // namespace

std::vector<Touch> Glide::restingIn(Island& island)
{
    return island.touchesWhere([&](const Touch& touch) {
        return touch.isLoaded() ||
               (touch.place().gap <= touchingDistance && island.parting(touch).x <= restingSpeed);
    });
}

/// The error goes as the square of the angle that anything turns through in a move.
double Glide::longestMove() const
{
    double rate = 0; // moves a second
    for (const Pin& pin : island_.pins) {
        for (const auto& [body, arm] : {std::pair{pin.a, length(pin.onA)}, {pin.b, length(pin.onB)}}) {
            const double swaying =
                island_.body(body).isDynamic() && !pin.angle
                    ? std::sqrt(island_.world->gravity / (arm + island_.body(body).thickness))
                    : 0;
            rate = std::max(rate, (std::abs(start_[body].spin) + swaying) / (pin.angle ? 0.01 : 0.002));
        }
    }
    for (const Touch& touch : held_) {
        const int a = touch.pair->a;
        const int b = touch.pair->b;
        const auto turning = [&](int body) {
            return island_.body(body).swing > 0 ? std::abs(start_[body].spin) : 0;
        };
        const Vec2 between = start_[b].x - start_[a].x;
        const double circling =
            touch.pair->now.count == 1
                ? std::abs(cross(between, start_[b].v - start_[a].v)) / (dot(between, between) + 1e-300)
                : 0;
        rate = std::max(rate, (turning(a) + turning(b) + circling) / 0.004);
    }
    for (const Spring& spring : island_.springs) {
        const double mobility = spring.mobility(island_.mobility[spring.a], island_.mobility[spring.b]);
        rate = std::max(rate, (std::sqrt(spring.stiffness * mobility) + spring.damping * mobility) / 0.004);
    }
    for (int i = 0; i < std::ssize(start_); ++i) {
        rate =
            std::max(rate, std::max(island_.body(i).linearDamping, island_.body(i).angularDamping) / 0.002);
    }
    // A large island gives up some accuracy to keep time.
    const auto size = static_cast<double>(held_.size() + 2 * island_.pins.size() + island_.springs.size());
    return std::max(1 / (rate + 1e-300), 6e-5 * size);
}

void Glide::kick()
{
    std::vector<Motion>& motion = island_.motion;
    for (int i = 0; i < std::ssize(motion); ++i) {
        const Body& body = island_.body(i);
        motion[i].v = motion[i].v + island_.world->steadyAcceleration(island_.members[i]) * (h_ / 2);
        if (body.linearDamping + body.angularDamping > 0) {
            motion[i].v = motion[i].v * portable::exp(-body.linearDamping * h_ / 2);
            motion[i].spin *= portable::exp(-body.angularDamping * h_ / 2);
        }
    }
    for (const Spring& spring : island_.springs) {
        spring.kick(motion[spring.a], island_.mobility[spring.a], motion[spring.b],
                    island_.mobility[spring.b], h_ / 2);
    }
}

Rows Glide::rowsFor(const std::vector<Touch>& touches)
{
    Rows rows(island_.motion, island_.mobility);
    heldRows_.clear();
    pinRows_.clear();
    for (const Pin& pin : island_.pins) {
        pinRows_.push_back(rows.addPin(pin, h_ / 2));
    }
    for (const Touch& touch : touches) {
        const NearPair& pair = *touch.pair;
        heldRows_.push_back(rows.addContact(pair.a, pair.b, touch.place().at, pair.now.normal, pair.friction,
                                            0, touch.force() * (h_ / 2)));
    }
    return rows;
}

double Glide::solve(Rows& rows)
{
    const bool isSmall = rows.size() <= 24;
    const std::size_t before = rows.work();
    const double left = rows.solve(isSmall || held_.empty() ? 1e-12 : 1e-6, held_.empty() ? 30'000 : 15'000);
    island_.work += rows.work() - before;
    return left;
}

void Glide::keepForces(Rows& rows)
{
    for (std::size_t i = 0; i < held_.size(); ++i) {
        held_[i].force() = rows.impulseFrom(heldRows_[i]) * (2 / h_);
    }
    for (std::size_t i = 0; i < pinRows_.size(); ++i) {
        Pin& pin = island_.pins[i];
        pin.force = rows.impulseFrom(pinRows_[i]) * (2 / h_);
        pin.torque = pin.angle ? rows[pinRows_[i] + 2].impulse * (2 / h_) : 0;
    }
}

/// Which point of the pair's manifold at the end of the move is this one, if any.
std::optional<int> Glide::follow(const Touch& touch, const Manifold& later) const
{
    if (later.count < 2) {
        return later.count == 1 ? std::optional(0) : std::nullopt;
    }
    const Vec2 at = touch.place().at;
    const Vec2 ofA = island_.motion[touch.pair->a].velocityAt(at) * h_;
    const Vec2 ofB = island_.motion[touch.pair->b].velocityAt(at) * h_;
    const auto miss = [&](int i) { return length(later.points[i].at - at - (ofA + ofB) / 2); };
    const int nearer = miss(0) <= miss(1) ? 0 : 1;
    const double allowed =
        length(ofA) + length(ofB) +
        0.1 * std::min(island_.body(touch.pair->a).thickness, island_.body(touch.pair->b).thickness);
    return dot(later.normal, touch.pair->now.normal) > 0.9 && miss(nearer) < allowed ? std::optional(nearer)
                                                                                     : std::nullopt;
}

/// The rows are straight lines, and the paths that they stand for are curved. So each target is corrected by
/// how far the move would really miss. Returns the largest correction that matters, in metres.
double Glide::retarget(Rows& rows)
{
    double largest = 0;
    const auto correct = [&](std::size_t row, double miss) {
        const double target = rows.speed(row) - miss / h_;
        const bool matters = rows[row].kind == Rows::Row::Kind::Joint || rows[row].impulse > 0 || miss < 0;
        largest = std::max(largest, matters ? std::abs(target - rows[row].target) * h_ : 0);
        rows[row].target = target;
    };
    const auto later = [&](int body) { return island_.motion[body].after(h_); };
    for (std::size_t i = 0; i < pinRows_.size(); ++i) {
        const Pin& pin = island_.pins[i];
        // What was already open is closed by `easeApart`, since closing it in a short move would take speed.
        const Vec2 gap = pin.gap(later(pin.a), later(pin.b)) - pin.gap(start_[pin.a], start_[pin.b]);
        correct(pinRows_[i], gap.x);
        correct(pinRows_[i] + 1, gap.y);
    }
    Manifold manifold;
    for (std::size_t i = 0; i < held_.size(); ++i) {
        const NearPair& pair = *held_[i].pair;
        manifold = i > 0 && held_[i - 1].pair == &pair ? manifold
                                                       : island_.manifold(pair, later(pair.a), later(pair.b));
        if (const auto point = follow(held_[i], manifold)) {
            correct(heldRows_[i], manifold.points[*point].gap - std::min(0.0, held_[i].place().gap));
        }
    }
    return largest;
}

bool Glide::aim(double h)
{
    h_ = h;
    island_.motion = start_;
    kick();
    Rows rows = rowsFor(held_);
    for (std::size_t i = 0; i < held_.size(); ++i) {
        rows[heldRows_[i]].target = -std::max(0.0, held_[i].place().gap) / h;
    }
    const bool isFine = rows.size() <= 24 || held_.empty();
    double left = 0;
    for (int pass = 0; rows.size() > 0 && pass < (isFine ? 8 : 2); ++pass) {
        // A move too short for its paths to curve would only be correcting rounding.
        if (const double correction = h > 1e-7 ? retarget(rows) : 0;
            pass > 0 && correction < (isFine ? 1e-14 : 1e-7)) {
            break;
        }
        left = solve(rows);
    }
    if (h > 1e-5) {
        keepForces(rows);
    }
    return left < restingSpeed;
}

bool Glide::stopsASlide() const
{
    return held_.size() <= 12 && std::ranges::any_of(held_, [&](const Touch& touch) {
               const Vec2 at = touch.place().at;
               const double before = cross(touch.pair->now.normal, start_[touch.pair->b].velocityAt(at) -
                                                                       start_[touch.pair->a].velocityAt(at));
               return touch.isLoaded() && touch.pair->friction > 0 && std::abs(before) > restingSpeed &&
                      island_.parting(touch).y / before < 0.5;
           });
}

void Glide::finish()
{
    struct Carried {
        Touch touch;
        Vec2 force;
    };
    std::vector<Manifold> later;
    later.reserve(island_.pairs.size());
    for (const NearPair& pair : island_.pairs) {
        later.push_back(
            island_.manifold(pair, island_.motion[pair.a].after(h_), island_.motion[pair.b].after(h_)));
    }
    std::vector<Carried> carried;
    for (const Touch& touch : held_) {
        const Manifold& manifold = later[touch.pair - island_.pairs.data()];
        const auto point = follow(touch, manifold);
        if (point && manifold.points[*point].gap <= (touch.isLoaded() ? loadedDistance : touchingDistance)) {
            carried.push_back({{touch.pair, *point}, touch.force()});
        }
    }
    for (std::size_t i = 0; i < later.size(); ++i) {
        island_.pairs[i].now = later[i];
        island_.pairs[i].force = {};
    }
    held_.clear();
    for (const Carried& one : carried) {
        held_.push_back(one.touch);
        one.touch.force() = one.force;
    }

    for (Motion& motion : island_.motion) {
        motion = motion.after(h_);
    }
    island_.t += h_;
    kick();
    if (Rows rows = rowsFor(held_); rows.size() > 0) {
        solve(rows);
        if (h_ > 1e-5) {
            keepForces(rows);
        }
    }
}

void easeApart(Island& island, double furthest)
{
    const auto isSunk = [](const Touch& touch) { return touch.place().gap < -5 * touchingDistance; };
    const auto twist = [&](const Pin& pin) {
        return pin.angle ? island.motion[pin.b].angle - island.motion[pin.a].angle - *pin.angle : 0;
    };
    const auto isOpen = [&](const Pin& pin) {
        return length(pin.gap(island.motion[pin.a], island.motion[pin.b])) + std::abs(twist(pin)) > 1e-10;
    };
    if (island.touchesWhere(isSunk).empty() && std::ranges::none_of(island.pins, isOpen)) {
        return;
    }
    // The rows are solved for moves, as if they were velocities that last one second.
    std::vector<Motion> moves = island.motion;
    for (Motion& move : moves) {
        move = {move.x, move.angle};
    }
    Rows rows(moves, island.mobility);
    for (const Touch& touch :
         island.touchesWhere([&](const Touch& near) { return near.place().gap < 2 * furthest; })) {
        rows.addContact(touch.pair->a, touch.pair->b, touch.place().at, touch.pair->now.normal, 0,
                        std::min(-touch.place().gap, furthest));
    }
    for (const Pin& pin : island.pins) {
        const std::size_t row = rows.addPin(pin, 0);
        const Vec2 gap = pin.gap(moves[pin.a], moves[pin.b]);
        rows[row].target = -gap.x;
        rows[row + 1].target = -gap.y;
        if (pin.angle) {
            rows[row + 2].target = -twist(pin);
        }
    }
    rows.solve(island.pins.empty() ? touchingDistance / 10 : 1e-13, 10'000);
    double longest = furthest;
    for (int i = 0; i < std::ssize(moves); ++i) {
        longest =
            std::max(longest, (length(moves[i].v) + std::abs(moves[i].spin) * island.body(i).swing) / 4);
    }
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const Motion moved = moves[i].after(furthest / longest);
        island.motion[i].x = moved.x;
        island.motion[i].angle = moved.angle;
    }
    island.measure();
}

} // namespace timestep
