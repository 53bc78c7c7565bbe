#pragma once

#include "workbench/run/experiment.h"
#include "workbench/run/steps.h"

namespace timestep {

/// One simulation being run: it counts the steps, feeds in the inputs and notices a blow-up. The window
/// and the command line both step through this, which is why they give the same bits. A copy is a snapshot.
class Lane {
public:
    /// A state beyond this has blown up.
    static constexpr double largestState = 1e12;

    Lane(const Experiment& experiment, std::size_t index);

    /// Applies the inputs that are due, and takes one step. The lane must be running.
    void advance(const InputLog& inputs);
    void forgoExact() { simulation_->forgoExact(); }

    /// Applies the inputs that are due before the coming step.
    void applyDue(const InputLog& inputs);

    /// Whether inputs made by time t are waiting for a step, and a copy to look at that has had them.
    bool awaits(const InputLog& inputs, double t) const;
    Lane preview(const InputLog& inputs, double t) const;

    Status status() const { return ending_ ? ending_->status : Status::Running; }
    bool running() const { return !ending_; }
    const std::optional<Ending>& ending() const { return ending_; }
    Step step() const { return step_; }
    double dt() const { return dt_; }

    /// Step n is at n·dt, unless the run finished inside it.
    double time() const { return status() == Status::Finished ? ending_->t : timeOf(step_, dt_); }

    /// The signals at `step()`. All are finite: a step that overflowed is not counted.
    const Row& row() const { return row_; }

    /// The same, with the costly ones whether or not the experiment records them.
    Row fullRow() const;

    /// When the lane stopped running.
    double endTime() const { return ending_->t; }

    const Simulation& simulation() const { return simulation_; }
    Simulation& simulation() { return simulation_; }
    std::size_t bytes() const;
    /// Too costly to copy and step just to look ahead.
    bool isLarge() const { return simulation_.bytes() > 32768; }

private:
    void apply(const Input& input);
    void sample(Row& row) const;
    std::optional<Ending> modelsEnding(const InputLog& inputs) const;

    std::shared_ptr<const Parameters> overrides_;
    std::shared_ptr<const Parameters> parameters_;
    Simulation simulation_;
    double dt_;
    std::size_t colour_;
    bool recordsCostly_;
    Step step_ = 0;
    std::size_t nextInput_ = 0;
    std::optional<Ending> ending_;
    Row row_;
    Row nextRow_;
};

} // namespace timestep
