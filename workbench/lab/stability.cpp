#include "workbench/lab/stability.h"

#include "engine/integrate/integrate.h"
#include "workbench/lesson/methods.h"
#include "workbench/run/trial.h"

namespace timestep {

namespace {

struct UnitOscillator {
    double dampingRatio;

    void acceleration(const Vector<1>& x, const Vector<1>& v, double /*t*/, Vector<1>& a) const
    {
        a = -x - 2 * dampingRatio * v;
    }
    bool dependsOnVelocity() const { return dampingRatio != 0; }
};

} // namespace

double growthPerStep(const Method& method, double omegaDt, double dampingRatio)
{
    const auto stepped = [&](double x, double v) {
        State<1> s{Vector<1>(x), Vector<1>(v)};
        integrate(method, UnitOscillator{dampingRatio}, s, omegaDt);
        return Vec2{s.x[0], s.v[0]};
    };
    const Vec2 offset = method.kind == Method::Custom ? stepped(0, 0) : Vec2{};
    const Vec2 first = stepped(1, 0) - offset;
    const Vec2 second = stepped(0, 1) - offset;
    const double halfTrace = (first.x + second.y) / 2;
    const double determinant = cross(first, second);
    const double discriminant = halfTrace * halfTrace - determinant;
    const double growth =
        discriminant < 0 ? std::sqrt(determinant) : std::abs(halfTrace) + std::sqrt(discriminant);
    return std::isfinite(growth) ? growth : 1e30;
}

std::optional<double> stabilityLimit(const Method& method, double dampingRatio)
{
    const auto grows = [&](double omegaDt) {
        return growthPerStep(method, omegaDt, dampingRatio) > 1 + 1e-9;
    };
    constexpr double stride = 0.07;
    for (Interval step{0, stride}; step.high <= StabilityMap::area.x.high;
         step = {step.high, step.high + stride}) {
        if (grows(step.high)) {
            for (int halvings = 0; halvings < 40 && step.low > 0; ++halvings) {
                (grows(step.middle()) ? step.high : step.low) = step.middle();
            }
            return step.low;
        }
    }
    return std::nullopt;
}

Task<StabilityMap> stabilityMap(const Method& method, Headway& headway)
{
    StabilityMap map{std::vector<float>(std::size_t{StabilityMap::columns} * StabilityMap::rows),
                     stabilityLimit(method, 0)};
    const NumberedTask fill = [&](std::size_t row) -> Task<> {
        const double ratio =
            StabilityMap::area.y.high * (static_cast<double>(row) + 0.5) / StabilityMap::rows;
        for (int column = 0; column < StabilityMap::columns; ++column) {
            const double growth = growthPerStep(
                method, StabilityMap::area.x.high * (column + 0.5) / StabilityMap::columns, ratio);
            map.growth[row * StabilityMap::columns + column] = static_cast<float>(std::min(growth, 1e30));
        }
        co_return {};
    };
    co_await onAllCores(StabilityMap::rows, headway, fill);
    co_return map;
}

Parameters Setting::changesFor(Vec2 wanted) const
{
    Parameters changes{{"dt", std::clamp(wanted.x, 0.01, StabilityMap::area.x.high) / omega}};
    if (ratioPerDamping > 0) {
        changes["damping"] = StabilityMap::area.y.clamp(wanted.y) / ratioPerDamping;
    }
    return changes;
}

std::optional<Setting> settingOf(const Experiment& experiment, std::size_t lane)
{
    const auto firstStep = [&](const Parameters& changes) {
        const Experiment alone = laneAlone(experiment, lane, changes);
        return recordStep(Lane(alone, 0), alone, 0).value_or(StepRecord());
    };
    const StepRecord record = firstStep({});
    if (record.omega == 0) {
        return std::nullopt;
    }
    const Parameters p = experiment.laneParameters(lane);
    const Vec2 place{record.omega * p.number("dt"), record.dampingRatio};
    return Setting{place, record.omega,
                   experiment.parameters.contains("damping") ? firstStep({{"damping", 1.0}}).dampingRatio : 0,
                   growthPerStep(chosenMethod(p), place.x, place.y)};
}

} // namespace timestep
