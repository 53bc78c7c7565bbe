#include "engine/rigid/exact/island.h"

namespace timestep {

Manifold Island::manifold(const NearPair& pair, const Motion& ofA, const Motion& ofB) const
{
    return manifoldOf(world->pieces()[pair.pieces.first].shape, body(pair.a).outlinePose(ofA),
                      world->pieces()[pair.pieces.second].shape, body(pair.b).outlinePose(ofB),
                      4 * touchingDistance);
}

void Island::measure()
{
    for (NearPair& pair : pairs) {
        pair.now = manifold(pair, motion[pair.a], motion[pair.b]);
        pair.passing = pair.passing && pair.now.separation < body(pair.a).thickness / 10;
    }
}

Vec2 Island::parting(const Touch& touch) const
{
    const Vec2 at = touch.place().at;
    const Vec2 relative = motion[touch.pair->b].velocityAt(at) - motion[touch.pair->a].velocityAt(at);
    return {dot(relative, touch.pair->now.normal), cross(touch.pair->now.normal, relative)};
}

bool Island::letCrusherThrough(const std::vector<Touch>& touches, const std::vector<double>& targets)
{
    const auto isDriven = [&](const Touch& touch) {
        return body(touch.pair->a).type == BodyType::Kinematic ||
               body(touch.pair->b).type == BodyType::Kinematic;
    };
    if (std::ranges::none_of(touches, isDriven)) {
        return false;
    }
    std::vector<Motion> trial = motion;
    Rows rows(trial, mobility);
    for (std::size_t i = 0; i < touches.size(); ++i) {
        const NearPair& pair = *touches[i].pair;
        rows.addContact(pair.a, pair.b, touches[i].place().at, pair.now.normal, 0, targets[i]);
    }
    for (const Pin& pin : pins) {
        rows.addPin(pin, 0);
    }
    // A problem that is merely hard goes on improving.
    const std::size_t effort = 200 * (rows.size() + 8);
    const double early = rows.solve(restingSpeed / 100, effort);
    if (early <= restingSpeed / 100 || rows.solve(restingSpeed / 100, effort) < 0.9 * early) {
        return false;
    }
    std::size_t hardest = 0;
    for (std::size_t i = 0; i < touches.size(); ++i) {
        hardest =
            isDriven(touches[i]) && (!isDriven(touches[hardest]) || rows[i].impulse > rows[hardest].impulse)
                ? i
                : hardest;
    }
    touches[hardest].pair->passing = true;
    return true;
}

double Island::energy() const
{
    double sum = 0;
    for (int i = 0; i < std::ssize(motion); ++i) {
        const Motion& now = motion[i];
        sum += body(i).mass * (dot(now.v, now.v) / 2 + world->gravity * now.x.y) +
               body(i).inertia * now.spin * now.spin / 2;
    }
    return sum;
}

Event Island::eventAt(Event::Type type, const Touch& touch) const
{
    return {
        type, t, members[touch.pair->a], members[touch.pair->b], touch.place().at, touch.pair->now.normal};
}

} // namespace timestep
