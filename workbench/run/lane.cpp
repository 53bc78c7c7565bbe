#include "workbench/run/lane.h"

namespace timestep {

Lane::Lane(const Experiment& experiment, std::size_t index)
    : overrides_(std::make_shared<Parameters>(experiment.lanes[index].overrides)),
      parameters_(std::make_shared<Parameters>(experiment.laneParameters(index))),
      simulation_(experiment.scene ? experiment.lesson->editor->create(*parameters_, experiment)
                                   : experiment.lesson->create(*parameters_)),
      dt_(experiment.laneStep(index)), colour_(experiment.lanes[index].colour),
      recordsCostly_(experiment.recordsCostly)
{
    if (const auto& ending = simulation_->ending(); ending && !ending->resumable) {
        ending_ = ending;
    }
    sample(row_);
}

void Lane::sample(Row& row) const
{
    simulation_->sample(row);
    if (recordsCostly_ && simulation_->magnitude() <= largestState) {
        simulation_->sampleCostly(row);
    }
}

Row Lane::fullRow() const
{
    Row row = row_;
    if (status() != Status::Diverged) {
        simulation_->sampleCostly(row);
    }
    return row;
}

std::optional<Ending> Lane::modelsEnding(const InputLog& inputs) const
{
    const std::optional<Ending>& ending = simulation_->ending();
    return ending && !(ending->resumable && nextInput_ < inputs.size()) ? ending : std::nullopt;
}

void Lane::advance(const InputLog& inputs)
{
    applyDue(inputs);
    const double start = time();
    simulation_->step(start, dt_);
    ending_ = modelsEnding(inputs);
    if (ending_ && ending_->t <= start) {
        if (!ending_->resumable) {
            return;
        }
        ending_->t = timeOf(step_ + 1, dt_); // it has been waiting for the inputs just applied
    }
    sample(nextRow_);

    const bool finite = std::ranges::all_of(nextRow_, [](double value) { return std::isfinite(value); });
    const double magnitude = simulation_->magnitude();
    if (!finite || std::isnan(magnitude) || magnitude > largestState) {
        ending_ = {Status::Diverged, timeOf(step_ + 1, dt_), tr("blew up")};
    }
    if (finite) {
        row_.swap(nextRow_);
        ++step_;
    }
}

void Lane::applyDue(const InputLog& inputs)
{
    while (nextInput_ < inputs.size() && stepAtOrAfter(inputs[nextInput_].t, dt_) <= step_) {
        apply(inputs[nextInput_++]);
    }
}

bool Lane::awaits(const InputLog& inputs, double t) const
{
    return running() && nextInput_ < inputs.size() && inputs[nextInput_].t <= t;
}

Lane Lane::preview(const InputLog& inputs, double t) const
{
    Lane copy = *this;
    while (copy.awaits(inputs, t)) {
        copy.apply(inputs[copy.nextInput_++]);
    }
    copy.sample(copy.row_);
    return copy;
}

void Lane::apply(const Input& input)
{
    if (const auto* drag = std::get_if<Drag>(&input.action)) {
        simulation_->drag(*drag);
        return;
    }
    if (const auto* change = std::get_if<KeyChange>(&input.action)) {
        simulation_->key(*change);
        return;
    }
    if (const auto* drop = std::get_if<Drop>(&input.action)) {
        simulation_->drop(*drop);
        return;
    }
    if (input.lane && input.lane != colour_) {
        return;
    }
    if (input.lane) {
        overrides_ = std::make_shared<Parameters>(overrides_->with(std::get<Parameters>(input.action)));
    }
    Parameters changed = parameters_->with(std::get<Parameters>(input.action)).with(*overrides_);
    if (changed != *parameters_) {
        parameters_ = std::make_shared<Parameters>(std::move(changed));
        simulation_.set(*parameters_);
    }
}

std::size_t Lane::bytes() const
{
    // Parameters are shared between copies, but at worst each copy has its own.
    constexpr std::size_t bytesPerParameter = 128;
    return sizeof(Lane) + simulation_.bytes() + 2 * row_.size() * sizeof(double) +
           (nextInput_ > 0 ? parameters_->size() * bytesPerParameter : 0);
}

} // namespace timestep
