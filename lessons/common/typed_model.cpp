#include "lessons/common/typed_model.h"

namespace timestep {

namespace {

Trajectory atStart(const std::shared_ptr<const Dynamics>& dynamics, const Parameters& p)
{
    const TypedLaw law(dynamics, numbersOf(dynamics->equations, p));
    return {law, law.start()};
}

} // namespace

std::vector<double> numbersOf(const Equations& equations, const Parameters& p)
{
    std::vector<double> values;
    values.reserve(equations.numbers.size());
    for (const Equations::Number& number : equations.numbers) {
        values.push_back(p.number(number.name));
    }
    return values;
}

TypedModel::TypedModel(const std::shared_ptr<const Dynamics>& dynamics, const Parameters& p)
    : method_(chosenMethod(p)), own_(atStart(dynamics, p)),
      exact_(isTrue() ? std::nullopt : std::optional(own_)),
      scale_(std::max(1.0, 1e-6 * own_.state().magnitude()))
{
}

void TypedModel::set(const Parameters& p)
{
    method_ = chosenMethod(p);
    if (!exact_ && !isTrue()) {
        exact_ = own_;
    }
    const std::vector<double> numbers = numbersOf(equations(), p);
    own_.setNumbers(numbers);
    if (exact_) {
        exact_->setNumbers(numbers);
    }
}

void TypedModel::place(const State<anySize>& state)
{
    own_.place(state);
    if (exact_) {
        exact_->place(state);
    }
    exactOutcome_ = Trajectory::Outcome::Whole;
}

void TypedModel::step(double t, double dt)
{
    using enum Trajectory::Outcome;
    const Trajectory::Outcome outcome = own_.advance(method_, t, dt);
    if (outcome == Failed || outcome == Restless) {
        fail(t, outcome == Failed ? tr("found no next step") : tr("switched too often for one step"));
        return;
    }
    advanceExact(own_.state().t);
    if (outcome != Whole) {
        hasPiledUp_ = outcome == PiledUp;
        finish(own_.state().t, outcome == Stopped ? tr("stopped") : tr("ended in a pile of events"));
    }
}

/// Where the true motion ends or runs away, it stays at its last place.
bool TypedModel::advanceExact(double t)
{
    using enum Trajectory::Outcome;
    if (exact_ && exactOutcome_ == Whole && t > exact_->state().t) {
        const State<anySize> before = exact_->state();
        exactOutcome_ = exact_->advance(Method::Reference, before.t, t - before.t);
        exactOutcome_ = exact_->state().magnitude() < 1e12 * scale_ ? exactOutcome_ : Failed;
        if (exactOutcome_ == Failed) {
            exact_->place(before);
        }
    }
    return exact_.has_value();
}

void TypedModel::addWarnings(Frame& frame) const
{
    if (exactOutcome_ == Trajectory::Outcome::Failed || exactOutcome_ == Trajectory::Outcome::Restless) {
        frame.notes.push_back({tr("The true motion could be followed no further."), Note::Style::Warning});
    }
}

} // namespace timestep
