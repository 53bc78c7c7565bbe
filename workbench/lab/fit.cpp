#include "workbench/lab/fit.h"

#include "workbench/lab/between_rows.h"
#include "workbench/lab/least_squares.h"
#include "workbench/run/lane.h"
#include "workbench/run/trial.h"
#include "workbench/text/names.h"
#include "workbench/text/round.h"
#include "workbench/text/write_number.h"

namespace timestep {

namespace {

class Fitter {
public:
    Fitter(const Document& document, const std::vector<std::string>& keys, Headway& headway)
        : experiment_(laneAlone(document.experiment.recording(document.view.graphs), 0)), headway_(headway)
    {
        for (std::size_t graph = 0; graph < document.view.graphs.size(); ++graph) {
            if (const GraphSpec& spec = document.view.graphs[graph];
                spec.data && spec.againstTime() && !spec.data->points.empty()) {
                addTarget(graph, experiment_.signalIndex(spec.y[0]), spec.data);
            }
        }
        const std::vector<std::string> known = fittableKeys(document);
        for (const std::string& key : keys) {
            addUnknown(known[findName(key, known, tr("value to vary"))]);
        }
        if (targets_.empty() || slots_.empty() || slots_.size() > mostFitted || count_ <= slots_.size()) {
            throw Refusal(
                tr("a fit needs from 1 to {} values to vary, and more points than that", mostFitted));
        }
        setWeights();
    }

    Task<FitResult> run()
    {
        Solution best = co_await byGrowing(start());
        // Residuals that follow each other are a sign of a false minimum, so other ways in are tried.
        if (!looksLikeNoise(best)) {
            const LeastSquares whole = upTo(times_.high);
            keepBetter(best, co_await minimise(whole, start(), 40, headway_));
        }
        for (std::size_t slot = 0; slot < slots_.size() && !looksLikeNoise(best); ++slot) {
            headway_.done = 0.5 + 0.5 * static_cast<double>(slot) / static_cast<double>(slots_.size());
            const Eigen::VectorXd scanned = co_await byScanning(slot);
            if (scanned != start()) {
                keepBetter(best, co_await byGrowing(scanned));
            }
        }
        if (!std::isfinite(best.cost())) {
            throw Refusal(tr("the run blows up before the last point, so start from other values"));
        }
        const LeastSquares whole = upTo(times_.high);
        const Uncertainty uncertainty = co_await uncertaintyAt(whole, best, headway_);
        const Curves curves = co_await curvesAt(best.values, times_.high);
        co_return resultOf(best, uncertainty, curves);
    }

private:
    struct Target {
        std::size_t graph;
        std::size_t signal;
        Shared<Measurements> data;
        double weight = 1;
    };

    struct Slot {
        enum class Kind { Parameter, TimeShift, Offset };
        Kind kind;
        FitResult::Estimate estimate;
        LeastSquares::Unknown unknown;
        std::size_t target = 0; ///< of an offset
    };

    /// For each target, or none if the run blew up.
    using Curves = std::vector<std::vector<Vec2>>;

    void addTarget(std::size_t graph, std::size_t signal, const Shared<Measurements>& data)
    {
        const double last = data->points.back().x;
        if (last > reachOf(experiment_)) {
            throw Refusal(tr("a point is at {} s, and a fit follows the run only to {} s: check the time's "
                             "unit, or take a longer step",
                             numberText(last), numberText(reachOf(experiment_))));
        }
        targets_.push_back({graph, signal, data});
        times_.include({data->points.front().x, last});
        count_ += data->points.size();
    }

    static double spreadOf(const Measurements& data)
    {
        Interval values;
        for (const Vec2 point : data.points) {
            values.include(point.y);
        }
        return std::max({values.size(), 1e-3 * values.magnitude(), 1e-100});
    }

    void addUnknown(const std::string& key)
    {
        constexpr Interval any{-1e15, 1e15};
        const LessonSpec& lesson = *experiment_.lesson;
        if (!varied_.insert(key).second || targets_.empty()) {
            return;
        }
        if (key == shiftKey(lesson, timeShiftKey)) {
            const double now = targets_[0].data->shift.x;
            const double late =
                now == 0 ? std::max(0.0, times_.low) : 0; // a logger's clock is often already running
            const double size = std::max(times_.magnitude(), experiment_.laneStep(0));
            slots_.push_back({Slot::Kind::TimeShift,
                              {key, tr("Time shift"), "s", now + late},
                              {{now - size, now + size}, 0.002 * size}});
        } else if (key == shiftKey(lesson, offsetKey)) { // each signal has its own
            for (std::size_t i = 0; i < targets_.size(); ++i) {
                const SignalSpec& signal = experiment_.signalAt(targets_[i].signal);
                const bool isAlone = targets_.size() == 1;
                slots_.push_back({Slot::Kind::Offset,
                                  {isAlone ? key : key + "_" + signal.key,
                                   isAlone ? tr("Offset") : tr("Offset of {}", signal.label), signal.unit,
                                   targets_[i].data->shift.y},
                                  {any, 0.01 * spreadOf(*targets_[i].data)},
                                  i});
            }
        } else {
            const ParameterSpec& spec = lesson.parameter(key);
            slots_.push_back(
                {Slot::Kind::Parameter,
                 {key, spec.label, spec.unit, experiment_.laneParameters(0).number(key)},
                 {spec.limits, spec.isLogarithmic() ? spec.slider.low / 10 : 0.002 * spec.slider.size()}});
        }
    }

    /// Signals in different units count by their own spreads, unless the table says how good each point is.
    void setWeights()
    {
        hasErrors_ =
            std::ranges::none_of(targets_, [](const Target& target) { return target.data->errors.empty(); });
        const auto unitOf = [this](const Target& target) { return experiment_.signalAt(target.signal).unit; };
        areAlike_ = std::ranges::all_of(
            targets_, [&](const Target& target) { return unitOf(target) == unitOf(targets_[0]); });
        for (Target& target : targets_) {
            target.weight = areAlike_ ? 1 : 1 / spreadOf(*target.data);
        }
    }

    Eigen::VectorXd start() const
    {
        return Eigen::VectorXd::NullaryExpr(std::ssize(slots_),
                                            [this](Eigen::Index i) { return slots_[i].estimate.value; });
    }

    Vec2 shiftOf(std::size_t target, const Eigen::VectorXd& values) const
    {
        Vec2 shift = targets_[target].data->shift;
        for (Eigen::Index i = 0; const Slot& slot : slots_) {
            shift.x = slot.kind == Slot::Kind::TimeShift ? values[i] : shift.x;
            shift.y = slot.kind == Slot::Kind::Offset && slot.target == target ? values[i] : shift.y;
            ++i;
        }
        return shift;
    }

    Task<Curves> curvesAt(Eigen::VectorXd values, double until) const
    {
        Parameters changes;
        for (Eigen::Index i = 0; const Slot& slot : slots_) {
            if (slot.kind == Slot::Kind::Parameter) {
                changes[slot.estimate.key] = values[i];
            }
            ++i;
        }
        Lane lane(laneAlone(experiment_, 0, changes), 0);
        const auto isOfTheTruth = [this](const Target& target) {
            const std::string& key = experiment_.signalAt(target.signal).key;
            return key.ends_with("exact") || key == "error";
        };
        if (std::ranges::none_of(targets_, isOfTheTruth)) {
            lane.forgoExact();
        }
        const double end = until - (shiftOf(0, values).x - targets_[0].data->shift.x) + 5 * lane.dt();
        Curves curves(targets_.size());
        while (lane.status() != Status::Diverged) {
            for (std::size_t i = 0; i < targets_.size(); ++i) {
                if (curves[i].empty() || lane.time() > curves[i].back().x) {
                    curves[i].push_back({lane.time(), lane.row()[targets_[i].signal]});
                }
            }
            if (!lane.running() || lane.time() > end) {
                co_return curves;
            }
            if (lane.step() % 16 == 0) {
                co_yield {};
            }
            lane.advance(experiment_.inputs);
        }
        co_return Curves();
    }

    /// Every point counts. One outside the run is compared with its first or last value.
    Task<Eigen::VectorXd> residualsAt(Eigen::VectorXd values, double until) const
    {
        const Curves curves = co_await curvesAt(values, until);
        std::vector<double> residuals;
        for (std::size_t i = 0; i < targets_.size(); ++i) {
            const Measurements& data = *targets_[i].data;
            const Vec2 moved = shiftOf(i, values) - data.shift;
            for (std::size_t k = 0; k < data.points.size() && data.points[k].x <= until; ++k) {
                const Vec2 point = data.points[k] - moved;
                const double simulated = curves.empty() ? std::numeric_limits<double>::quiet_NaN()
                                                        : betweenRows(curves[i], point.x);
                residuals.push_back((point.y - simulated) *
                                    (hasErrors_ ? 1 / data.errors[k] : targets_[i].weight));
            }
        }
        co_return Eigen::VectorXd(Eigen::Map<Eigen::VectorXd>(residuals.data(), std::ssize(residuals)));
    }

    LeastSquares upTo(double until) const
    {
        LeastSquares problem{.residuals = [this, until](Eigen::VectorXd values) {
            return residualsAt(std::move(values), until);
        }};
        std::ranges::transform(slots_, std::back_inserter(problem.unknowns), &Slot::unknown);
        return problem;
    }

    /// The time by which this share of the points have come, and enough of them to fit.
    double timeOfShare(double share) const
    {
        const std::vector<Vec2>& points = targets_[0].data->points;
        const auto count = std::max(3 * slots_.size() + 4,
                                    static_cast<std::size_t>(share * static_cast<double>(points.size())));
        return count >= points.size() ? times_.high : points[count].x;
    }

    /// A wrong frequency is nearly right for a short while. So the first few points are fitted, and then ever
    /// more.
    Task<Solution> byGrowing(Eigen::VectorXd values)
    {
        for (double last = times_.low - 1; const double share : {1.0 / 48, 1.0 / 16, 1.0 / 6, 0.4}) {
            if (const double until = timeOfShare(share);
                std::exchange(last, until) < until && until < times_.high) {
                const LeastSquares early = upTo(until);
                const Solution found = co_await minimise(early, values, share < 0.1 ? 6 : 3, headway_);
                values = found.values;
                headway_.done = std::max<double>(headway_.done, share);
            }
        }
        const LeastSquares whole = upTo(times_.high);
        co_return co_await minimise(whole, values, 60, headway_);
    }

    /// The best of a wide range of one value, for the first part of the measurements.
    Task<Eigen::VectorXd> byScanning(std::size_t number)
    {
        constexpr int eachWay = 24;
        const Slot& slot = slots_[number];
        const double until = timeOfShare(slot.kind == Slot::Kind::TimeShift ? 0.5 : 0.15);
        Solution best{start()};
        best.residuals = co_await residualsAt(best.values, until);
        for (int step = -eachWay; step <= eachWay && slot.kind != Slot::Kind::Offset; ++step) {
            Solution trial{start()};
            double& value = trial.values[static_cast<Eigen::Index>(number)];
            const bool isByRatio = value != 0 && slot.kind == Slot::Kind::Parameter;
            value = slot.unknown.limits.clamp(isByRatio ? value * portable::pow(1.2, step)
                                                        : value + 5 * step * slot.unknown.scale);
            trial.residuals = co_await residualsAt(trial.values, until);
            keepBetter(best, trial);
        }
        co_return best.values;
    }

    /// One that is no better than rounding is not taken, since it may be the same swing a period later.
    static void keepBetter(Solution& best, const Solution& other)
    {
        best = other.cost() < 0.999 * best.cost() ? other : best;
    }

    /// By the correlation of each residual with the next, unless they are all negligible.
    bool looksLikeNoise(const Solution& solution) const
    {
        const Eigen::VectorXd& r = solution.residuals;
        const Eigen::Index n = r.size() - 1;
        const Target& first = targets_[0];
        const double size = spreadOf(*first.data) * (hasErrors_ ? 1 / first.data->errors[0] : first.weight);
        return std::isfinite(solution.cost()) &&
               (r.head(n).dot(r.tail(n)) < 0.4 * solution.cost() || r.cwiseAbs().maxCoeff() < 1e-4 * size);
    }

    void addWarnings(FitResult& result, const Solution& best, const Uncertainty& uncertainty) const
    {
        for (const std::vector<std::size_t>& tangle : uncertainty.tangles) {
            std::vector<std::string> names;
            std::ranges::transform(tangle, std::back_inserter(names),
                                   [this](std::size_t i) { return slots_[i].estimate.label; });
            result.warnings.push_back(names.size() == 1
                                          ? tr("{} has no effect on these points.", names[0])
                                          : tr("These points cannot tell {} apart: hold one of them fixed.",
                                               joined(names, tr(" and "))));
        }
        for (Eigen::Index i = 0; const Slot& slot : slots_) {
            if (const double value = best.values[i++];
                value == slot.unknown.limits.low || value == slot.unknown.limits.high) {
                result.warnings.push_back(tr("{} has reached its limit.", slot.estimate.label));
            }
        }
        if (const Parameters values = experiment_.laneParameters(0);
            usesIntegrator(experiment_, 0) && values.choice("integrator") != "adaptive" &&
            values.choice("integrator") != "rk4") {
            result.warnings.push_back(
                tr("The first lane steps by {}, whose own error is in these values. The adaptive integrator "
                   "has next to none.",
                   experiment_.lesson->parameter("integrator").text(values.at("integrator"))));
        }
        if (!best.hasSettled) {
            result.warnings.push_back(tr("The values had not settled: fit again from them."));
        }
        if (!looksLikeNoise(best) && count_ >= 30) {
            result.warnings.insert(
                result.warnings.begin(),
                tr("The residuals follow a pattern, so do not trust these values. Check the units, or vary "
                   "more, such as the offset or the time shift."));
        }
    }

    FitResult resultOf(const Solution& best, const Uncertainty& uncertainty, const Curves& curves) const
    {
        FitResult result{.points = count_};
        const double scatter =
            hasErrors_ ? 1 : std::sqrt(best.cost() / static_cast<double>(count_ - slots_.size()));
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            FitResult::Estimate& estimate = result.estimates.emplace_back(slots_[i].estimate);
            estimate.value = best.values[static_cast<Eigen::Index>(i)];
            estimate.error = uncertainty.deviations[i] ? std::optional(*uncertainty.deviations[i] * scatter)
                                                       : std::nullopt;
        }
        std::size_t outside = 0;
        for (std::size_t i = 0; i < targets_.size(); ++i) {
            FitResult::Series series{targets_[i].graph, targets_[i].data->shifted(shiftOf(i, best.values)),
                                     curves[i]};
            for (const Vec2 point : series.data.points) {
                const double residual = point.y - betweenRows(curves[i], point.x);
                series.residuals.push_back({point.x, residual});
                result.rms += residual * residual / static_cast<double>(count_);
                outside += point.x < -experiment_.laneStep(0) ||
                                   point.x > curves[i].back().x + experiment_.laneStep(0)
                               ? 1
                               : 0;
            }
            result.series.push_back(std::move(series));
        }
        result.rms = std::sqrt(result.rms);
        result.unit = areAlike_ ? experiment_.signalAt(targets_[0].signal).unit : "";
        if (outside > 0) {
            result.warnings.push_back(
                tr("{} of the points lie outside the run. Each is compared with its first or last value.",
                   outside));
        }
        addWarnings(result, best, uncertainty);
        return result;
    }

    Experiment experiment_;
    Headway& headway_;
    std::vector<Target> targets_;
    std::vector<Slot> slots_;
    std::set<std::string> varied_;
    Interval times_;
    std::size_t count_ = 0;
    bool hasErrors_ = false;
    bool areAlike_ = true; ///< in their units
};

} // namespace

std::string FitResult::Estimate::text() const
{
    if (!error || !(*error > 1e-12 * std::abs(value))) {
        return withUnit(numberText(value, 6), unit) + (error ? "" : tr(" (not fixed by the points)"));
    }
    const int place = decimalExponent(*error) - 1; // of its second digit
    const double rounded = roundTo(value, decimal(1, place));
    return withUnit(fmt::format("{} ± {}",
                                place < 0 && place > -9 ? fixedText(value, -place) : numberText(rounded, 14),
                                place < 0 && place > -9 ? fixedText(*error, -place) : numberText(*error, 2)),
                    unit);
}

double reachOf(const Experiment& experiment)
{
    constexpr double furthestStep = 200'000;
    return furthestStep * experiment.laneStep(0);
}

std::string shiftKey(const LessonSpec& lesson, const std::string& key)
{
    return std::ranges::count(lesson.parameters, key, &ParameterSpec::key) > 0 ? "data_" + key : key;
}

std::vector<std::string> fittableKeys(const Document& document)
{
    const LessonSpec& lesson = *document.experiment.lesson;
    const Parameters values = document.experiment.laneParameters(0);
    std::vector<std::string> keys;
    for (const ParameterSpec& spec : lesson.parameters) {
        if (spec.isNumber() && !spec.whole && !spec.watches && !spec.numerical && spec.key != "dt" &&
            (!spec.matters || spec.matters(values))) {
            keys.push_back(spec.key);
        }
    }
    keys.insert(keys.end(), {shiftKey(lesson, timeShiftKey), shiftKey(lesson, offsetKey)});
    return keys;
}

Task<FitResult> fit(Document document, std::vector<std::string> keys, Headway& headway)
{
    restart(document);
    Fitter fitter(document, keys, headway);
    co_return co_await fitter.run();
}

} // namespace timestep
