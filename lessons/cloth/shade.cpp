#include "lessons/cloth/shade.h"

namespace timestep::cloth {

Shade::Shade(const Fabric& fabric, const Obstacles& obstacles)
    : reach_(1.5 * fabric.size()), obstacles_(obstacles), heights_(std::size_t{side} * side, -1)
{
    const Net& net = fabric.net;
    for (Index i = 0; i < net.count; ++i) {
        cover(net.position(i));
    }
    const auto pieces = static_cast<int>(std::ceil(0.8 * side * fabric.cell / reach_));
    for (std::size_t face = 0; pieces > 1 && face < net.faces->size(); ++face) {
        const auto [a, b, c] = (*net.faces)[face];
        const Vec3 along = (net.position(b) - net.position(a)) / pieces;
        const Vec3 down = (net.position(c) - net.position(a)) / pieces;
        for (int i = 0; i <= pieces; ++i) {
            for (int j = 0; i + j <= pieces; ++j) {
                cover(net.position(a) + along * i + down * j);
            }
        }
    }
}

void Shade::cover(Vec3 point)
{
    if (point.x * point.x + point.z * point.z < square(0.95 * reach_)) {
        float& height = heights_[cellAt(point.z) * side + cellAt(point.x)];
        height = std::max(height, static_cast<float>(point.y));
    }
}

float Shade::at(Vec3 point) const
{
    const double cell = 2 * reach_ / side;
    float covered = 0;
    for (const double x : {point.x - cell, point.x, point.x + cell}) {
        for (const double z : {point.z - cell, point.z, point.z + cell}) {
            covered += heights_[cellAt(z) * side + cellAt(x)] > point.y ? 1.0F / 9 : 0;
        }
    }
    return covered;
}

Shadow Shade::onFloor(const Sight& sight) const
{
    std::vector<int> covered(heights_.size());
    for (int row = 0, i = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column, ++i) {
            const Vec2 fromBall = Vec2{column + 0.5, row + 0.5} * (2 * reach_ / side) -
                                  Vec2{reach_ + obstacles_.ball.x, reach_ + obstacles_.ball.z};
            covered[i] = heights_[i] >= 0 || dot(fromBall, fromBall) < square(obstacles_.ballRadius) ? 72 : 0;
        }
    }
    for (const int stride : {1, side, 1, side}) { // a blur
        const std::vector<int> sharp = covered;
        for (int i = stride; i < side * side - stride; ++i) {
            covered[i] = (sharp[i - stride] + 2 * sharp[i] + sharp[i + stride]) / 4;
        }
    }
    return {Role::Fixture,
            sight.flatten({-reach_, 0, -reach_}),
            sight.flatten({2 * reach_, 0, 0}),
            sight.flatten({0, 0, 2 * reach_}),
            side,
            {covered.begin(), covered.end()}};
}

} // namespace timestep::cloth
