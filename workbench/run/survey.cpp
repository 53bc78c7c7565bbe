#include "workbench/run/survey.h"

#include "engine/integrate/adaptive.h"
#include "engine/integrate/custom.h"
#include "workbench/lesson/noise.h"

namespace timestep {

namespace {

void findTruth(StepRecord& record, const AnyAcceleration& acceleration, std::span<const double> x,
               std::span<const double> v, std::size_t component)
{
    constexpr int pieces = 12;
    const std::size_t n = x.size();
    const Slopes slopes = [&](const std::vector<double>& y, std::vector<double>& slope, double t) {
        std::copy_n(y.begin() + std::ssize(x), n, slope.begin());
        acceleration(std::span(y).first(n), std::span(y).last(n), t, std::span(slope).last(n));
    };
    std::vector<double> y(x.begin(), x.end());
    y.insert(y.end(), v.begin(), v.end());
    record.truth = {record.before};
    double substep = 0;
    for (int i = 0; i < pieces; ++i) {
        const double t = record.before.t + record.dt * i / pieces;
        if (!dormandPrince(slopes, y, t, record.dt / pieces, n > 1000 ? 1e-10 : referenceTolerance,
                           substep)) {
            record.truth.clear();
            return;
        }
        record.truth.push_back({t + record.dt / pieces, y[component], y[n + component]});
    }
}

using Column = Vector<anySize>;

/// −∂a/∂x, or −∂a/∂v, times `direction`. It is measured by nudging the state.
Column responseTo(const Column& direction, bool ofVelocity, const AnyAcceleration& acceleration,
                  std::span<const double> x, std::span<const double> v, double t)
{
    const Eigen::Map<const Column> from(ofVelocity ? v.data() : x.data(), std::ssize(x));
    const double nudge = 1e-6 * std::max(from.abs().maxCoeff(), 1e-2);
    std::array<Column, 2> a{direction, direction};
    for (const int side : {0, 1}) {
        Column nudged = from + direction * (side == 0 ? nudge : -nudge);
        acceleration(ofVelocity ? x : spanOf(nudged), ofVelocity ? spanOf(nudged) : v, t, spanOf(a[side]));
    }
    return (a[1] - a[0]) / (2 * nudge);
}

} // namespace

/// By power iteration on −∂a/∂x.
void findQuickestMode(StepRecord& record, const AnyAcceleration& acceleration, std::span<const double> x,
                      std::span<const double> v)
{
    const auto response = [&](const Column& direction, bool ofVelocity) {
        return responseTo(direction, ofVelocity, acceleration, x, v, record.before.t);
    };
    Column mode = Column::NullaryExpr(
        std::ssize(x), [](Eigen::Index i) { return (i % 2 == 0 ? 1 : -1) * noise(1, i, 0.5, 1); });
    double omegaSquared = 0;
    // A direction in which the system runs away, as an orbit does, is shifted out of the way.
    for (double shift = 0, rounds = 0; rounds < 2 && omegaSquared <= 0; shift = -omegaSquared, ++rounds) {
        for (int i = 0; i < (x.size() == 1 ? 1 : 40) && mode.matrix().norm() > 0; ++i) {
            mode /= mode.matrix().norm();
            const Column pull = response(mode, false);
            omegaSquared = (pull * mode).sum();
            mode = pull + mode * shift;
        }
    }
    if (omegaSquared > 0 && std::isfinite(omegaSquared)) {
        mode /= mode.matrix().norm();
        record.omega = std::sqrt(omegaSquared);
        record.dampingRatio = (response(mode, true) * mode).sum() / (2 * record.omega);
    }
}

void survey(StepRecord& record, const AnyAcceleration& acceleration, std::span<const double> x,
            std::span<const double> v, std::size_t component)
{
    if (x.size() <= 2000) {
        findTruth(record, acceleration, x, v, component);
    }
    findQuickestMode(record, acceleration, x, v);
}

} // namespace timestep
