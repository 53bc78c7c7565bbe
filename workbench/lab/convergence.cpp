#include "workbench/lab/convergence.h"

#include "workbench/run/trial.h"
#include "workbench/text/write_number.h"

namespace timestep {

namespace {

constexpr double roundingFloor = 1e-10; // as a share of the state's size
constexpr double agreement = 0.03;      // between successive slopes
constexpr int mostDoublings = 3;

class Ladder {
public:
    Ladder(const Experiment& experiment, std::size_t lane, double duration)
        : experiment_(laneAlone(experiment, lane)), distance_(experiment),
          dt_(experiment.laneParameters(lane).number("dt"))
    {
        constexpr double mostBaseSteps = 2048;
        constexpr double fewest = 2 << mostDoublings;
        dt_ = std::ldexp(
            dt_, std::max(0, static_cast<int>(std::ceil(portable::log2(duration / dt_ / mostBaseSteps)))));
        dt_ = std::ldexp(dt_,
                         std::min(0, static_cast<int>(std::floor(portable::log2(duration / dt_ / fewest)))));
        rows_ = std::max<Step>(1, std::llround(duration / (hasOwnRows() ? experiment.laneStep(lane) : dt_)));
        const std::size_t bytes = Lane(experiment_, 0).bytes();
        mostSteps_ = static_cast<Step>(std::min<std::size_t>(1 << 20, 1'000'000'000 / bytes));
        hasReference_ = usesIntegrator(experiment_, 0) && bytes < 100'000;
    }

    Task<Convergence> climb()
    {
        if (hasReference_) {
            const Outcome reference = co_await run(0, true);
            truth_ = reference.rows;
        }
        result_.isBySelf = truth_.empty();
        const auto stepsAt = [&](int halvings) { return rows_ << halvings; };
        for (int halvings = 0; !hasSettled() && (halvings < 3 || stepsAt(halvings) <= mostSteps_);
             ++halvings) {
            const auto point = co_await measure(halvings);
            if (point) {
                result_.points.push_back(*point);
            }
        }
        // A good method can be down in the rounding already.
        for (int doublings = 1; doublings <= mostDoublings && aboveFloor() < 4 && !hasOwnRows();
             ++doublings) {
            const auto point = co_await measure(-doublings);
            if (point) {
                result_.points.insert(result_.points.begin(), *point);
            }
        }
        result_.isExact = !result_.points.empty() && aboveFloor() == 0;
        fit();
        co_return result_;
    }

private:
    struct Outcome {
        std::vector<Row> rows; ///< at the base steps; none if it blew up
        double evaluations = 0;
    };

    bool hasOwnRows() const { return experiment_.lesson->schedule.rowInterval != nullptr; }

    Task<Outcome> run(int halvings, bool isTruth) const
    {
        Parameters changes{{"dt", std::ldexp(dt_, -halvings)}};
        if (isTruth) {
            changes["integrator"] = referenceIntegrator;
        }
        const Step every = hasOwnRows() ? 1 : Step{1} << std::max(0, halvings);
        const Step steps = hasOwnRows() ? rows_ : halvings < 0 ? rows_ >> -halvings : rows_ << halvings;
        Lane lane(laneAlone(experiment_, 0, changes), 0);
        Outcome outcome{{lane.row()}};
        while (lane.running() && lane.step() < steps) {
            co_yield {};
            const Probe probe;
            lane.advance(experiment_.inputs);
            outcome.evaluations += static_cast<double>(probe.evaluations);
            if (lane.running() && lane.step() % every == 0) {
                outcome.rows.push_back(lane.row());
            }
        }
        if (lane.status() == Status::Diverged) {
            outcome = Outcome();
        }
        co_return outcome;
    }

    Task<std::optional<Convergence::Point>> measure(int halvings)
    {
        Outcome outcome;
        if (finer_ && finer_->first == halvings) {
            outcome = finer_->second;
        } else {
            outcome = co_await run(halvings, false);
        }
        Outcome own;
        if (result_.isBySelf) {
            own = co_await run(halvings + 1, false);
            finer_ = {halvings + 1, own};
        } else if (hasOwnRows()) { // a game loop's step changes when things happen, too
            own = co_await run(halvings, true);
        }
        const std::vector<Row>& truth = result_.isBySelf || hasOwnRows() ? own.rows : truth_;
        const std::size_t stride = halvings >= 0 ? 1 : result_.isBySelf ? 2 : std::size_t{1} << -halvings;
        if (outcome.rows.size() < 2 || truth.size() < 2) {
            co_return std::nullopt;
        }
        double error = 0;
        const Row zero(truth[0].size());
        for (std::size_t i = 0; i < outcome.rows.size() && i * stride < truth.size(); ++i) {
            error = std::max(error, distance_(outcome.rows[i], truth[i * stride]));
            size_ = std::max(size_, distance_(truth[i * stride], zero));
        }
        co_return Convergence::Point{std::ldexp(dt_, -halvings), error, outcome.evaluations};
    }

    std::size_t aboveFloor() const
    {
        return std::ranges::find_if(
                   result_.points,
                   [&](const Convergence::Point& point) { return point.error <= roundingFloor * size_; }) -
               result_.points.begin();
    }

    /// From point i − 1 to point i.
    double slope(std::size_t i) const
    {
        const std::vector<Convergence::Point>& points = result_.points;
        return portable::log(points[i - 1].error / points[i].error) /
               portable::log(points[i - 1].dt / points[i].dt);
    }

    bool hasSettled() const
    {
        const std::size_t count = result_.points.size();
        if (aboveFloor() < count) {
            return count >= 2;
        }
        // While the error is as large as the motion, slopes can agree by chance.
        return count >= 5 && std::abs(slope(count - 1) - slope(count - 2)) < agreement &&
               (result_.points.back().error < 0.1 * size_ || count >= 12);
    }

    /// A least-squares line through the last points whose slopes agree.
    void fit()
    {
        const std::size_t end = aboveFloor();
        if (end < 3 || std::abs(slope(end - 1) - slope(end - 2)) > 0.2 || slope(end - 1) < 0.3) {
            return;
        }
        std::size_t first = end - 3;
        while (first > 0 && std::abs(slope(first) - slope(end - 1)) < agreement) {
            --first;
        }
        Vec2 mean;
        const auto place = [&](std::size_t i) {
            return Vec2{portable::log(result_.points[i].dt), portable::log(result_.points[i].error)};
        };
        for (std::size_t i = first; i < end; ++i) {
            result_.points[i].isFitted = true;
            mean = mean + place(i) / static_cast<double>(end - first);
        }
        Vec2 sums;
        for (std::size_t i = first; i < end; ++i) {
            sums = sums + (place(i) - mean) * (place(i).x - mean.x);
        }
        result_.order = sums.y / sums.x;
    }

    Experiment experiment_;
    StateDistance distance_;
    double dt_;
    Step rows_;
    Step mostSteps_;
    bool hasReference_;
    std::vector<Row> truth_;
    std::optional<std::pair<int, Outcome>> finer_;
    double size_ = 0;
    Convergence result_;
};

} // namespace

double convergenceDuration(const Document& document)
{
    return document.experiment.lesson->schedule.duration ? document.span()
                                                         : std::min(document.span() / 2, 5.0);
}

Task<std::vector<Convergence>> converge(Experiment experiment, double duration, Headway& headway)
{
    experiment.inputs = {};
    std::vector<Convergence> lanes(experiment.lanes.size());
    const NumberedTask climb = [&](std::size_t lane) -> Task<> {
        Ladder ladder(experiment, lane, duration);
        lanes[lane] = co_await ladder.climb();
        co_return {};
    };
    co_await onAllCores(lanes.size(), headway, climb);
    co_return lanes;
}

std::string verdictOn(const Convergence& convergence)
{
    if (convergence.order) {
        return tr("order {}", fixedText(*convergence.order, 2));
    }
    return convergence.isExact          ? tr("exact here, to rounding")
           : convergence.points.empty() ? tr("no run got through")
                                        : tr("no steady order");
}

} // namespace timestep
