#include "engine/rigid/realtime/bounces.h"

#include "engine/rigid/realtime/point_impact.h"

namespace timestep {

namespace {

constexpr int mostPasses = 4;       ///< over the arrivals, in a substep
constexpr int roundsWithJoints = 4; ///< each takes a jointed body's bounce about four times nearer to its due

Jacobian jacobianOf(const ContactBlock::Row& row, Index k, Vec2 direction)
{
    return {-direction, -row.armA[k], direction, row.armB[k]};
}

/// The fixtures of two compound bodies can arrive together, and a box can bounce on one corner and then the
/// other.
void mergeByPair(std::vector<Event>& events)
{
    std::ranges::stable_sort(events, {}, [](const Event& event) { return std::pair(event.a, event.b); });
    std::vector<Event> merged;
    for (const Event& event : events) {
        if (!merged.empty() && merged.back().a == event.a && merged.back().b == event.b) {
            merged.back().impulse += event.impulse;
            merged.back().energyLost += event.energyLost;
        } else {
            merged.push_back(event);
        }
    }
    events = std::move(merged);
}

} // namespace

Bounces::Bounces(WorldState& world, ContactSet& contacts, SolverBodies& bodies, SoftJoints& joints, double t,
                 double dt)
    : world_(world), bodies_(bodies), joints_(joints), t_(t), slowest_(slowestImpact(world, dt))
{
    lively_.reserve(contacts.arrivals().size());
    for (const ContactSet::Arrival& arrival : contacts.arrivals()) {
        const ContactSet::Pair& pair = contacts.pairs()[arrival.pair];
        ContactRows& list = contacts.lists()[pair.list];
        ContactBlock& block = list.blockOf(pair.slot);
        const Index k = pair.slot % blockSize;
        const Vec2 normal{block.normalX[k], block.normalY[k]};
        Landing landing{&arrival, &block, k,  pair.a,
                        pair.b,   normal, {}, jacobianOf(block.tangent, k, perpendicular(normal))};
        for (const ContactBlock::Point& point : std::span(block.points).first(list.points())) {
            landing.points.push_back({jacobianOf(point, k, normal), &point.gap[k]});
        }
        (world.pairRestitution(pair.a, pair.b) > 0 ? lively_ : dead_).push_back(std::move(landing));
    }
    mergeLandings();
    std::ranges::stable_sort(lively_, {}, [](const Landing& landing) { return landing.arrival->after; });
}

/// A box that lands across two tiles, or a table on two legs, bounces once.
void Bounces::mergeLandings()
{
    const auto bodies = [&](const Landing& landing) {
        const auto unlessStatic = [&](int body) {
            const int carrier = world_.carrierOf(body);
            return world_.bodies()[carrier].type == BodyType::Static ? -1 : carrier;
        };
        return std::pair(unlessStatic(landing.a), unlessStatic(landing.b));
    };
    std::ranges::stable_sort(lively_, {}, bodies);
    for (Landing& landing : std::exchange(lively_, {})) {
        if (lively_.empty() || bodies(lively_.back()) != bodies(landing) ||
            dot(lively_.back().normal, landing.normal) < 0.9999) {
            lively_.push_back(std::move(landing));
        } else {
            lively_.back().points.insert(lively_.back().points.end(), landing.points.begin(),
                                         landing.points.end());
            dead_.push_back(std::move(landing));
        }
    }
}

double Bounces::speed(const Landing& landing, const Jacobian& row) const
{
    return bodies_.speed(row, landing.a, landing.b);
}

double Bounces::inverseEffectiveMass(const Landing& landing, const Jacobian& row) const
{
    return bodies_.coupling(row, row, landing.a, landing.b);
}

/// Returns the kinetic energy that it takes away.
double Bounces::apply(const Landing& landing, const Jacobian& row, double impulse)
{
    const double before = speed(landing, row);
    bodies_.apply(row, impulse, landing.a, landing.b);
    return -impulse * (before + speed(landing, row)) / 2;
}

void Bounces::bounce(double t, double dt)
{
    hasJustBounced_ = false;
    bool any = true;
    for (int pass = 0; pass < mostPasses && std::exchange(any, false); ++pass) {
        for (Landing& landing : lively_) {
            any = bounceIfDue(landing, t, dt) || any;
        }
        for (int round = 1; round < roundsWithJoints && !jointed_.empty(); ++round) {
            joints_.passImpactOn();
            for (const Rebound& rebound : jointed_) {
                const double lacking = rebound.target - speed(*rebound.landing, *rebound.row);
                apply(*rebound.landing, *rebound.row,
                      std::max(0.0, lacking) / inverseEffectiveMass(*rebound.landing, *rebound.row));
            }
        }
        if (!jointed_.empty()) {
            joints_.passImpactOn();
            jointed_.clear();
        }
    }
}

bool Bounces::isAnyLanding(double dt) const
{
    const auto isDue = [&](const Landing& landing) {
        return std::ranges::any_of(landing.points, [&](const Point& point) {
            return -speed(landing, point.normal) - std::max(0.0F, *point.gap) / dt > slowest_;
        });
    };
    return hasJustBounced_ || std::ranges::any_of(dead_, isDue) || std::ranges::any_of(lively_, isDue);
}

std::vector<Bounces::Approach> Bounces::pointsDue(const Landing& landing, double dt) const
{
    std::vector<Approach> due;
    for (const Point& point : landing.points) {
        const double closing = -speed(landing, point.normal);
        const double gap = std::max(0.0F, *point.gap);
        // If one of them is held up, the other gains on it by as much as gravity gives.
        if (closing > slowest_ && gap < (closing + world_.gravityStrength() * dt) * dt) {
            due.push_back({&point.normal, closing, gap});
        }
    }
    if (due.empty()) {
        return due;
    }
    const double quickening = dot(world_.steadyAcceleration(world_.carrierOf(landing.a)) -
                                      world_.steadyAcceleration(world_.carrierOf(landing.b)),
                                  landing.normal);
    double wait = dt;
    for (Approach& point : due) {
        point.due = std::min(dt, point.gap / std::max(slowest_, point.closing + quickening * dt));
        wait = std::min(wait, point.due);
    }
    // A jointed body bounces at once, or it would leave its neighbours behind. The others wait for their
    // instant, which under semi-implicit Euler is a further half substep from that of their velocities.
    const bool isJointed = joints_.holds(landing.a) || joints_.holds(landing.b);
    for (Approach& point : due) {
        point.closing = std::max(0.0, point.closing + (isJointed ? 0 : quickening * (dt / 2 + wait)));
    }
    return due;
}

/// The impulses that stop two points at once, if both push.
std::optional<std::array<double, 2>> Bounces::impulsesToStop(const Landing& landing, const Approach& first,
                                                             const Approach& second) const
{
    const Jacobian& one = *first.normal;
    const Jacobian& other = *second.normal;
    const double own0 = inverseEffectiveMass(landing, one);
    const double own1 = inverseEffectiveMass(landing, other);
    const double mutual = bodies_.coupling(one, other, landing.a, landing.b);
    const double determinant = own0 * own1 - square(mutual);
    const std::array impulses{(own1 * first.closing - mutual * second.closing) / determinant,
                              (own0 * second.closing - mutual * first.closing) / determinant};
    return determinant > 1e-6 * own0 * own1 && impulses[0] >= 0 && impulses[1] >= 0 ? std::optional(impulses)
                                                                                    : std::nullopt;
}

/// Newton's law of restitution, with friction. It never makes energy.
bool Bounces::bounceIfDue(Landing& landing, double t, double dt)
{
    const std::vector<Approach> due = pointsDue(landing, dt);
    if (due.empty()) {
        return false;
    }
    const Approach first = std::ranges::min(due, {}, &Approach::due);
    const ImpactResponse response =
        world_.responseTo(landing.a, landing.b, landing.arrival->point, first.closing);
    if (response.restitution == 0) {
        return false;
    }
    const bool isJointed = joints_.holds(landing.a) || joints_.holds(landing.b);
    bodies_.delayChange(landing.a, isJointed ? 0 : first.due);
    bodies_.delayChange(landing.b, isJointed ? 0 : first.due);

    // At the two outermost points if both push, and otherwise at the first to touch.
    const auto [left, right] = std::ranges::minmax(due, {}, [&](const Approach& point) {
        return world_.isMovable(landing.a) ? point.normal->angularA : point.normal->angularB;
    });
    const double friction = landing.block->friction[landing.k];
    double impulse = 0;
    double lost = 0;
    const auto both = impulsesToStop(landing, left, right);
    if (both) {
        for (const auto& [point, stopping] : {std::pair{left, (*both)[0]}, {right, (*both)[1]}}) {
            apply(landing, *point.normal, (1 + response.restitution) * stopping);
            impulse += (1 + response.restitution) * stopping;
            lost += (1 - square(response.restitution)) * stopping * point.closing / 2;
        }
        const double sticking =
            -speed(landing, landing.tangent) / inverseEffectiveMass(landing, landing.tangent);
        lost +=
            apply(landing, landing.tangent, std::clamp(sticking, -friction * impulse, friction * impulse));
    } else {
        const PointImpact impact{
            {-first.closing, speed(landing, landing.tangent)},
            {inverseEffectiveMass(landing, *first.normal), inverseEffectiveMass(landing, landing.tangent)},
            bodies_.coupling(*first.normal, landing.tangent, landing.a, landing.b),
            friction};
        const Vec2 whole = impact.impulse(response.restitution);
        apply(landing, *first.normal, whole.x);
        apply(landing, landing.tangent, whole.y);
        impulse = whole.x;
        lost = -impact.energyMadeBy(whole);
    }
    for (int i = 0; isJointed && i < (both ? 2 : 1); ++i) {
        const Jacobian* normal = (!both ? first : i == 0 ? left : right).normal;
        jointed_.push_back({&landing, normal, speed(landing, *normal)});
    }

    landing.hasBounced = hasJustBounced_ = true;
    if (response.isReported) {
        world_.events.push_back({Event::Type::Impact, t + first.due, landing.a, landing.b,
                                 landing.arrival->point, landing.normal, impulse, first.closing,
                                 response.restitution, lost});
    }
    return true;
}

/// Of an arrival that its contact stopped. It may still be closing the last of its gap, and the rest of its
/// impulse is counted now.
void Bounces::reportStop(const Landing& landing)
{
    const ContactSet::Arrival& arrival = *landing.arrival;
    const ContactBlock& block = *landing.block;
    const ImpactResponse response = world_.responseTo(landing.a, landing.b, arrival.point, arrival.closing);
    if (response.isReported) {
        const double closing = std::max(0.0, -std::max(speed(landing, landing.points.front().normal),
                                                       speed(landing, landing.points.back().normal)));
        const double impulse =
            block.normalTotal[landing.k] + closing * block.points[0].effectiveMass[landing.k];
        const double sliding = (arrival.sliding + speed(landing, landing.tangent)) / 2;
        world_.events.push_back({Event::Type::Impact, t_ + arrival.after, landing.a, landing.b, arrival.point,
                                 landing.normal, impulse, arrival.closing, 0,
                                 impulse * arrival.closing / 2 - block.frictionTotal[landing.k] * sliding,
                                 response.sticks});
    }
    if (response.sticks && world_.mayCollide(landing.a, landing.b)) {
        const bool isASmaller =
            world_.bodies()[landing.a].inverseMass.angular > world_.bodies()[landing.b].inverseMass.angular;
        world_.add(Joint::weld(world_.motion[isASmaller ? landing.a : landing.b].x, landing.a,
                               world_.motion[landing.a], landing.b, world_.motion[landing.b]));
    }
}

void Bounces::finish()
{
    for (const std::vector<Landing>* landings : {&dead_, &lively_}) {
        for (const Landing& landing : *landings) {
            if (landing.hasBounced) { // whatever else it did, its next arrival is a fresh one
                landing.block->normalTotal[landing.k] = 0;
            } else if (landing.block->normalTotal[landing.k] > 0) {
                reportStop(landing);
            }
        }
    }
    if (!lively_.empty() || world_.hasCompounds()) {
        mergeByPair(world_.events);
    }
    std::ranges::stable_sort(world_.events, {}, &Event::t);
}

} // namespace timestep
