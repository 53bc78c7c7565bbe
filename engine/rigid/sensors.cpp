#include "engine/rigid/sensors.h"

#include "engine/collide/broad_phase.h"
#include "engine/collide/sweep.h"

namespace timestep {

namespace {

/// Whether they met on the way, which a fast body can do with a thin sensor and be clear of it at both ends.
/// The visitor is taken to go straight, as the sensor sees it.
bool metOnTheWay(const WorldState& world, const std::vector<Motion>& before, const Fixture& sensor,
                 const Fixture& visitor)
{
    const Vec2 from = before[sensor.body].pose().toLocal(before[visitor.body].x);
    const Vec2 to = world.motion[sensor.body].pose().toLocal(world.motion[visitor.body].x);
    const double angle = before[visitor.body].angle - before[sensor.body].angle;
    return sweep(visitor.shape.hull.placed(from, angle), to - from, sensor.shape.hull).has_value();
}

/// Each pair is of a sensor's fixture and a visitor's.
std::vector<std::pair<int, int>> pairsAtSensors(const WorldState& world, const std::vector<Motion>& before)
{
    std::vector<Bounds> boxes;
    std::vector<std::uint8_t> senses;
    for (const Fixture& fixture : world.fixtures()) {
        const Body& body = world.bodies()[fixture.body];
        Bounds& path = boxes.emplace_back();
        if (body.isSensor || body.type != BodyType::Static) {
            path = fixture.shape.boundsAt(body.outlinePose(before[fixture.body]));
            path.include(fixture.shape.boundsAt(body.outlinePose(world.motion[fixture.body])));
        }
        senses.push_back(body.isSensor ? 1 : 0);
    }
    std::vector<std::pair<int, int>> pairs;
    for (const auto& [one, other] : overlappingPairs(boxes, senses)) {
        if (senses[one] != senses[other]) {
            pairs.push_back(senses[one] != 0 ? std::pair(one, other) : std::pair(other, one));
        }
    }
    return pairs;
}

} // namespace

void Sensors::update(const WorldState& world, const std::vector<Motion>& before)
{
    Visits now;
    Visits seen = inside_; // at any time in the step
    for (const auto& [first, second] :
         world.hasSensors() ? pairsAtSensors(world, before) : std::vector<std::pair<int, int>>()) {
        const Fixture& sensor = world.fixtures()[first];
        const Fixture& visitor = world.fixtures()[second];
        if (!world.bodies()[sensor.body].filter.accepts(world.bodies()[visitor.body].filter)) {
            continue;
        }
        const std::pair visit{world.idOf(sensor.body), world.idOf(visitor.body)};
        if (manifoldOf(sensor.shape, world.motion[sensor.body].pose(), visitor.shape,
                       world.motion[visitor.body].pose(), 0)
                .separation <= 0) {
            now.insert(visit);
        }
        if (now.contains(visit) || metOnTheWay(world, before, sensor, visitor)) {
            seen.insert(visit);
        }
    }

    events_.clear();
    for (const auto& visit : seen) {
        if (!inside_.contains(visit)) {
            events_.push_back({visit.first, visit.second, true});
        }
        if (!now.contains(visit)) {
            events_.push_back({visit.first, visit.second, false});
        }
    }
    inside_ = std::move(now);
}

std::vector<BodyId> Sensors::visitorsOf(BodyId sensor) const
{
    std::vector<BodyId> visitors;
    for (auto visit = inside_.lower_bound({sensor, {}}); visit != inside_.end() && visit->first == sensor;
         ++visit) {
        visitors.push_back(visit->second);
    }
    return visitors;
}

} // namespace timestep
