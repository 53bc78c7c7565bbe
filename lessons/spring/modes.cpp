#include "lessons/spring/modes.h"

namespace timestep::spring {
namespace {

Column sines(const Column& angles)
{
    return angles.unaryExpr(&portable::sin);
}

/// Calls `use` with sin(i·θ) for i = 1, 2, …, by sin((i + 1)θ) = 2·cos θ·sin(iθ) − sin((i − 1)θ).
template <class Use>
void forEachSine(const Column& theta, Eigen::Index count, const Use& use)
{
    const Column twiceCosine = 2 * theta.unaryExpr(&portable::cos);
    Column sine = sines(theta);
    Column before = Column::Zero(theta.size());
    for (Eigen::Index i = 0; i < count; ++i) {
        use(i, sine);
        before = twiceCosine * sine - before;
        before.swap(sine);
    }
}

} // namespace

Modes::Shapes::Shapes(int count, bool held)
{
    const int moving = held ? count - 1 : count;
    const double n = moving;
    const Column j = Column::LinSpaced(moving, 1, n);
    theta = held ? Column(j * pi / count) : Column((2 * j - 1) * pi / (2 * n + 1));
    scale = held ? std::sqrt(2.0 / count) : 2 / std::sqrt(2 * n + 1);
    lambda = 4 * sines(theta / 2).square();
    atEnd = scale * sines(n * theta);
    total = scale * sines(n * theta / 2) * sines((n + 1) * theta / 2) / sines(theta / 2);
    if (count == 1) { // these are all 1, and rounding should not say otherwise
        lambda = atEnd = total = Column::Ones(moving);
    }
}

Modes::Modes(const Chain& chain, int count, double x0, double v0)
    : chain_(chain), count_(count), shapes_(std::make_shared<Shapes>(count, false)), q_(shapes_->atEnd * x0),
      rate_(shapes_->atEnd * v0)
{
}

double Modes::slowest(int count)
{
    return count == 1 ? 1 : 4 * square(portable::sin(pi / (4 * count + 2)));
}

void Modes::set(const Chain& chain)
{
    chain_ = chain;
    steps_.reset();
}

void Modes::advance(double t, double h)
{
    if (!steps_ || h != stepLength_) {
        auto steps = std::make_shared<std::vector<OscillatorStep>>();
        for (const double lambda : shapes_->lambda) {
            steps->emplace_back(lambda * chain_.stiffness / chain_.mass,
                                lambda * chain_.damping / chain_.mass, chain_.driveFrequency, h);
        }
        steps_ = std::move(steps);
        stepLength_ = h;
    }
    // A held mass is a steady pull on the one above it.
    const double pull = held_.value_or(0) * chain_.stiffness / chain_.mass;
    const Vec2 drive = heading(chain_.driveFrequency * t) * (held_ ? 0 : chain_.drive / chain_.mass);
    const std::complex<double> swing(drive.x, drive.y);
    for (Eigen::Index j = 0; j < q_.size(); ++j) {
        const double atEnd = shapes_->atEnd[j];
        (*steps_)[j].advance(q_[j], rate_[j], chain_.gravity * shapes_->total[j] + pull * atEnd,
                             swing * atEnd);
    }
}

void Modes::hold(std::optional<double> x)
{
    if (x.has_value() != held_.has_value()) {
        const Column places = positions(1);
        const Column velocities = toMasses(rate_, 1);
        shapes_ = std::make_shared<Shapes>(count_, x.has_value());
        q_ = toModes(places);
        rate_ = toModes(velocities);
        steps_.reset();
    }
    held_ = x;
}

double Modes::energy() const
{
    const Chain& c = chain_;
    const double end = held_.value_or(0);
    const double elastic =
        (shapes_->lambda * q_.square()).sum() + end * (end - 2 * (shapes_->atEnd * q_).sum());
    return c.mass * rate_.square().sum() / 2 + c.stiffness * elastic / 2 -
           c.mass * c.gravity * ((shapes_->total * q_).sum() + end);
}

Column Modes::positions(int stride) const
{
    Column places = toMasses(q_, stride);
    if (count_ % stride == 0) {
        places[places.size() - 1] = lastPosition();
    }
    return places;
}

Column Modes::toMasses(const Column& modal, int stride) const
{
    Column values(count_ / stride);
    forEachSine(shapes_->theta * stride, values.size(), [&](Eigen::Index i, const Column& sine) {
        values[i] = shapes_->scale * (sine * modal).sum();
    });
    return values;
}

Column Modes::toModes(const Column& values) const
{
    Column modal = Column::Zero(shapes_->theta.size());
    forEachSine(shapes_->theta, modal.size(),
                [&](Eigen::Index i, const Column& sine) { modal += shapes_->scale * values[i] * sine; });
    return modal;
}

} // namespace timestep::spring
