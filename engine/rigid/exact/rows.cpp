#include "engine/rigid/exact/rows.h"

namespace timestep {

inline void Rows::apply(Row& row, double impulse)
{
    row.impulse += impulse;
    motion_[row.a].v = motion_[row.a].v - row.way * (impulse * mobility_[row.a].linear);
    motion_[row.a].spin -= impulse * (row.armA * mobility_[row.a].angular);
    motion_[row.b].v = motion_[row.b].v + row.way * (impulse * mobility_[row.b].linear);
    motion_[row.b].spin += impulse * (row.armB * mobility_[row.b].angular);
}

void Rows::add(Row row, double guess)
{
    const Mobility& a = mobility_[row.a];
    const Mobility& b = mobility_[row.b];
    row.mobility = dot(row.way, row.way) * (a.linear + b.linear) + a.angular * row.armA * row.armA +
                   b.angular * row.armB * row.armB;
    apply(rows_.emplace_back(row), guess);
}

std::size_t Rows::addContact(int a, int b, Vec2 point, Vec2 normal, double friction, double target,
                             Vec2 guess)
{
    const std::size_t first = size();
    const Vec2 fromA = point - motion_[a].x;
    const Vec2 fromB = point - motion_[b].x;
    add({Row::Kind::Push, a, b, normal, cross(fromA, normal), cross(fromB, normal), target}, guess.x);
    if (friction > 0) {
        add({Row::Kind::Rub, a, b, perpendicular(normal), dot(fromA, normal), dot(fromB, normal), 0,
             friction},
            guess.y);
        rows_.back().isSecond = true;
    }
    return first;
}

std::size_t Rows::addPin(const Pin& pin, double h)
{
    const std::size_t first = size();
    // Both feel it at one point, so that angular momentum is kept.
    const Vec2 point = (motion_[pin.a].pose().toWorld(pin.onA) + motion_[pin.b].pose().toWorld(pin.onB)) / 2;
    for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}}) {
        add({Row::Kind::Joint, pin.a, pin.b, way, cross(point - motion_[pin.a].x, way),
             cross(point - motion_[pin.b].x, way)},
            dot(pin.force, way) * h);
    }
    rows_.back().isSecond = true;
    if (pin.angle) {
        add({Row::Kind::Joint, pin.a, pin.b, {}, 1, 1}, pin.torque * h);
    }
    return first;
}

Vec2 Rows::impulseFrom(std::size_t row) const
{
    const bool hasSecond = row + 1 < size() && rows_[row + 1].isSecond;
    return {rows_[row].impulse, hasSecond ? rows_[row + 1].impulse : 0};
}

double Rows::energyMade(std::span<const Motion> before) const
{
    double energy = 0;
    for (const Row& row : rows_) {
        energy += row.impulse * (speedOf(row, before) + speedOf(row, motion_)) / 2;
    }
    return energy;
}

/// Projected Gauss-Seidel: each row in turn is given the impulse that satisfies it. Alone, that creeps on a
/// stack or a chain, so after each sweep the impulses also carry on the way that they have been going, as in
/// conjugate gradients.
double Rows::solve(double tolerance, std::size_t mostWork)
{
    const std::size_t mostSweeps = std::max<std::size_t>(10, mostWork / (size() + 8));
    std::vector<double> mass(size());
    std::ranges::transform(rows_, mass.begin(),
                           [](const Row& row) { return row.mobility > 0 ? 1 / row.mobility : 0; });
    std::vector<double> change(size());
    std::vector<double> trend(size());
    double lastProgress = 0;
    double earlierProgress = std::numeric_limits<double>::infinity();
    for (std::size_t sweep = 1;; ++sweep) {
        double largest = 0;
        double progress = 0;
        for (std::size_t i = 0; i < size(); ++i) {
            Row& row = rows_[i];
            change[i] = (row.target - speedOf(row, motion_)) * mass[i];
            if (row.kind == Row::Kind::Push) {
                change[i] = std::max(change[i], -row.impulse);
            } else if (row.kind == Row::Kind::Rub) {
                const double most = row.friction * std::max(0.0, rows_[i - 1].impulse);
                change[i] = std::clamp(change[i], -most - row.impulse, most - row.impulse);
            }
            apply(row, change[i]);
            largest = std::max(largest, std::abs(change[i]) * row.mobility);
            progress += change[i] * change[i] * row.mobility;
        }
        work_ += size();
        // Redundant rows, such as both ends of two flat faces, can disagree by a hair for ever.
        const bool isStalled =
            sweep % 32 == 0 && progress > 0.9 * std::exchange(earlierProgress, progress) && largest < 1e-7;
        if (!(largest > tolerance) || sweep == mostSweeps || isStalled) {
            return largest;
        }
        const double share = progress < lastProgress && sweep + 3 < mostSweeps ? progress / lastProgress : 0;
        for (std::size_t i = 0; i < size(); ++i) {
            const bool isSlack = rows_[i].kind == Row::Kind::Push && rows_[i].impulse <= 0;
            const double onward = isSlack ? 0 : share * trend[i];
            apply(rows_[i], onward);
            trend[i] = onward + change[i];
        }
        lastProgress = progress;
    }
}

} // namespace timestep
