#include "engine/rigid/seams.h"

#include "engine/collide/broad_phase.h"

namespace timestep {

namespace {

constexpr double widestSeam = 1e-3; // of a fixture's thickness
constexpr std::size_t mostNeighbours = 16;

} // namespace

bool Neighbour::covers(Vec2 point, Vec2 outward, double tolerance) const
{
    for (std::size_t edge = 0; edge < shape.normals.size(); ++edge) {
        if (dot(point - shape.hull.corners[edge], shape.normals[edge]) > tolerance) {
            return false;
        }
    }
    return shape.hull.shadow(outward).high > dot(point, outward) + tolerance;
}

std::vector<std::vector<Neighbour>> findNeighbours(const std::vector<Body>& bodies,
                                                   const std::vector<Fixture>& fixtures,
                                                   const std::vector<Motion>& motion)
{
    std::vector<std::vector<Neighbour>> neighbours(fixtures.size());
    std::vector<Bounds> boxes(fixtures.size());
    for (std::size_t i = 0; i < fixtures.size(); ++i) {
        const auto& [shape, number] = fixtures[i];
        const Body& body = bodies[number];
        if (!shape.isCircle && mayHaveSeams(body)) {
            boxes[i] = shape.boundsAt(motion[number].pose()).grown(widestSeam * shape.inner);
        }
    }
    const auto add = [&](int fixture, const Fixture& other) {
        const Motion& own = motion[fixtures[fixture].body];
        if (neighbours[fixture].size() < mostNeighbours) {
            const Motion& its = motion[other.body];
            neighbours[fixture].push_back(
                {Convex(other.shape.hull.placed(own.pose().toLocal(its.x), its.angle - own.angle)),
                 other.body});
        }
    };
    for (const auto& [i, j] : overlappingPairs(boxes, std::vector<std::uint8_t>(boxes.size(), 1))) {
        const int a = fixtures[i].body;
        const int b = fixtures[j].body;
        if (a == b || (bodies[a].type == BodyType::Static && bodies[b].type == BodyType::Static)) {
            add(i, fixtures[j]);
            add(j, fixtures[i]);
        }
    }
    return neighbours;
}

} // namespace timestep
