#include "engine/rigid/realtime/bounces.h"

#include "engine/collide/broad_phase.h"
#include "engine/collide/sweep.h"

namespace timestep {

namespace {

/// An arrival that pushed during the step.
struct Landing {
    const ContactSet::Arrival& arrival;
    const ContactSet::Pair& pair;
    ContactBlock& c;
    Index k;
    int points;
    Verdict verdict;
    std::array<double, 2> bounce{}; ///< the impulse added at each point

    Vec2 normal() const { return {c.normalX[k], c.normalY[k]}; }

    double speed(const World& world, const ContactBlock::Row& row, Vec2 way) const
    {
        const Motion& a = world.motion[pair.a];
        const Motion& b = world.motion[pair.b];
        return dot(b.v - a.v, way) + b.spin * row.armB[k] - a.spin * row.armA[k];
    }

    void apply(World& world, const ContactBlock::Row& row, Vec2 way, double impulse) const
    {
        Motion& a = world.motion[pair.a];
        Motion& b = world.motion[pair.b];
        a.v = a.v - way * (impulse * world.bodies()[pair.a].mobility.linear);
        b.v = b.v + way * (impulse * world.bodies()[pair.b].mobility.linear);
        a.spin -= impulse * row.armA[k] * c.turnA[k];
        b.spin += impulse * row.armB[k] * c.turnB[k];
    }

    /// One pass of Newton's rule over the points that have met.
    void rebound(World& world, double dt)
    {
        const float lowest = std::min(c.points[0].gap[k], c.points[points - 1].gap[k]);
        for (int i = 0; i < points; ++i) {
            const ContactBlock::Point& point = c.points[i];
            const double wanted = verdict.restitution * arrival.closing - speed(world, point, normal());
            const bool hasMet = point.gap[k] < lowest + 0.05 * arrival.closing * dt;
            const double change = hasMet ? std::max(wanted * point.mass[k], -bounce[i]) : 0;
            bounce[i] += change;
            apply(world, point, normal(), change);
        }
    }

    void rub(World& world) const
    {
        const double most =
            std::max(0.0, c.friction[k] * (c.pushed[k] + bounce[0] + bounce[1]) - std::abs(c.rubbed[k]));
        const double impulse =
            std::clamp(-speed(world, c.rub, perpendicular(normal())) * c.rub.mass[k], -most, most);
        c.rubbed[k] += static_cast<float>(impulse);
        apply(world, c.rub, perpendicular(normal()), impulse);
    }

    /// A dead hit may still be closing the last of its gap. The rest of its impulse is counted now.
    Event event(const World& world, double t) const
    {
        const double closing = std::max(0.0, -std::max(speed(world, c.points[0], normal()),
                                                       speed(world, c.points[points - 1], normal())));
        const double impulse = c.pushed[k] + bounce[0] + bounce[1] + closing * c.points[0].mass[k];
        const double sliding = (arrival.sliding + speed(world, c.rub, perpendicular(normal()))) / 2;
        const double lost = impulse * arrival.closing * (1 - verdict.restitution) / 2 - c.rubbed[k] * sliding;
        return {
            Event::Type::Impact, t + arrival.after,   pair.a, pair.b,        arrival.point, normal(), impulse,
            arrival.closing,     verdict.restitution, lost,   verdict.sticks};
    }
};

/// The pieces of two compound bodies can arrive together.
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

void stopAt(World& world, ContactSet& contacts, const Piece& piece, const Piece& wall, Vec2 before)
{
    Motion& now = world.motion[piece.body];
    const Motion& fixed = world.motion[wall.body];
    const Vec2 move = now.x - before;
    const Vec2 middle = world.bodies()[piece.body].outlinePose(now).toWorld(piece.shape.centre);
    if (const auto hit = sweep(Hull::circle(middle - move, piece.shape.inner / 4), move,
                               wall.shape.hull.placed(fixed.x, fixed.angle))) {
        const double bounce =
            world.judge(piece.body, wall.body, middle, -dot(now.v, hit->normal)).restitution;
        now.x = before + move * hit->fraction;
        now.v = now.v -
                hit->normal * std::min(0.0, (hit->fraction > 0 ? 1 + bounce : 1) * dot(now.v, hit->normal));
        contacts.noteJump(piece.body);
    }
}

} // namespace

void bounceArrivals(World& world, ContactSet& contacts, double t, double dt)
{
    std::vector<Landing> landings;
    for (const ContactSet::Arrival& arrival : contacts.arrivals()) {
        const ContactSet::Pair& pair = contacts.pairs()[arrival.pair];
        ContactRows& list = contacts.lists()[pair.list];
        if (list.blockOf(pair.slot).pushed[pair.slot % blockSize] > 0) {
            landings.push_back({arrival, pair, list.blockOf(pair.slot), pair.slot % blockSize, list.points(),
                                world.judge(pair.a, pair.b, arrival.point, arrival.closing)});
        }
    }
    for (int pass = 0; pass < 6; ++pass) {
        for (Landing& landing : landings) {
            if (landing.verdict.restitution > 0) {
                landing.rebound(world, dt);
            }
        }
    }
    world.events.clear();
    for (Landing& landing : landings) {
        const ContactSet::Pair& pair = landing.pair;
        if (landing.verdict.restitution > 0) {
            landing.rub(world);
        }
        if (landing.verdict.isReported) {
            world.events.push_back(landing.event(world, t));
        }
        if (landing.verdict.sticks && world.mayCollide(pair.a, pair.b)) {
            const Motion& smaller =
                world.motion[world.bodies()[pair.a].mobility.angular > world.bodies()[pair.b].mobility.angular
                                 ? pair.a
                                 : pair.b];
            world.add(Pin::weld(smaller.x, pair.a, world.motion[pair.a], pair.b, world.motion[pair.b]));
        }
        if (landing.verdict.restitution > 0) { // it has left, so its impulses are no guide to the next step
            ContactBlock& c = landing.c;
            c.pushed[landing.k] = c.rub.impulse[landing.k] = c.points[0].impulse[landing.k] =
                c.points[1].impulse[landing.k] = 0;
        }
    }
    if (std::ssize(world.pieces()) > world.ground()) {
        mergeByPair(world.events);
    }
    std::ranges::stable_sort(world.events, {}, &Event::t);
}

void stopAtWalls(World& world, ContactSet& contacts, const std::vector<Vec2>& before)
{
    const std::vector<Piece>& pieces = world.pieces();
    const auto moveOf = [&](const Piece& piece) {
        return length(world.motion[piece.body].x - before[piece.body]);
    };
    for (const int number : contacts.pairsAtWalls()) {
        const ContactSet::Pair& pair = contacts.pairs()[number];
        const bool wallIsA = world.bodies()[pair.a].type == BodyType::Static;
        const Piece& piece = pieces[wallIsA ? pair.pieceB : pair.pieceA];
        double depth = moveOf(piece); // the most that it could be in by, if there is no contact to say
        if (pair.list >= 0) {
            const ContactBlock& c = contacts.lists()[pair.list].blockOf(pair.slot);
            depth = std::max<double>(depth / 2, -std::min(c.points[0].gap[pair.slot % blockSize],
                                                          c.points[1].gap[pair.slot % blockSize]));
        }
        if (depth > piece.shape.inner / 2) {
            stopAt(world, contacts, piece, pieces[wallIsA ? pair.pieceA : pair.pieceB], before[piece.body]);
        }
    }

    // One that a hit has knocked out of its box may have met a wall that it was not paired with.
    for (int i = 0; i < std::ssize(pieces); ++i) {
        const Piece& piece = pieces[i];
        const Vec2 move = world.motion[piece.body].x - before[piece.body];
        if (dot(move, move) < piece.shape.inner * piece.shape.inner / 4 ||
            !world.bodies()[piece.body].isDynamic()) {
            continue;
        }
        const Vec2 middle =
            world.bodies()[piece.body].outlinePose(world.motion[piece.body]).toWorld(piece.shape.centre);
        Bounds path;
        path.include(middle);
        path.include(middle - move);
        if (contacts.boxes()[i].grown(-piece.shape.inner / 4).contains(middle)) {
            continue;
        }
        for (const int wall : contacts.walls()) {
            if (overlap(path.grown(piece.shape.inner), contacts.boxes()[wall]) &&
                world.mayCollide(piece.body, pieces[wall].body)) {
                stopAt(world, contacts, piece, pieces[wall], before[piece.body]);
            }
        }
    }
}

} // namespace timestep
