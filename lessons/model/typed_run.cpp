#include "lessons/model/typed_run.h"

#include "engine/integrate/custom.h"
#include "engine/integrate/probe.h"
#include "lessons/common/drawing.h"
#include "workbench/run/survey.h"
#include "workbench/text/round.h"

namespace timestep::model {

namespace {

std::optional<double> quantityOf(const Trajectory& motion, std::string_view name)
{
    const Dynamics& dynamics = motion.law().dynamics();
    const auto found = std::ranges::find(dynamics.equations.quantities, name, &Equations::Quantity::name);
    motion.law().evaluate(dynamics.quantities, motion.state());
    return found == dynamics.equations.quantities.end() || !std::isfinite(motion.law()[found->term])
               ? std::nullopt
               : std::optional(motion.law()[found->term]);
}

/// For a model that does not give its span, and swings far too slowly or quickly to be seen in the usual one.
std::string adviceOnSpan(const Trajectory& start)
{
    const Equations& equations = start.law().dynamics().equations;
    if (equations.span || !start.law().dynamics().watches.empty()) {
        return {};
    }
    StepRecord record;
    Scratch<anySize> scratch;
    State<anySize> state = start.state();
    scratch.resize(state.x.size());
    findQuickestMode(record, overSpans(start.law(), scratch), spanOf(state.x), spanOf(state.v));
    const double period = 2 * pi / record.omega;
    const bool isSlow = period > 100 && period < 1e8;
    const bool isQuick = period < 0.05 && period > 1e-6 && equations.variables.size() == 1;
    return isSlow    ? tr("It swings too slowly to see. Add the line span({}).", roundUp(2 * period))
           : isQuick ? tr("It swings too quickly to see. Add the line span({}).", roundUp(5 * period))
                     : "";
}

} // namespace

TypedRun::TypedRun(std::shared_ptr<const Blueprint> blueprint, const Parameters& p)
    : TypedModel(blueprint->dynamics, p), blueprint_(std::move(blueprint)),
      forecast_(std::make_shared<Forecast>(Forecast{own()})), room_(roomOf(own())),
      startEnergy_(quantityOf(own(), "energy").value_or(0))
{
    trails_.add(own());
    checkValues(0);
    own().law().evaluate(own().law().dynamics().accelerations, own().state());
    for (const Equations::Variable& variable : equations().variables) {
        if (!ending() && !std::isfinite(own().law()[variable.a])) {
            fail(0, tr("had no value for {}", variable.name + (variable.isSecondOrder ? "''" : "'")));
        }
    }
}

/// A formula such as 1/x or sqrt(x) can have none. The run must then say which.
void TypedRun::checkValues(double t)
{
    own().law().evaluate(own().law().dynamics().quantities, own().state());
    for (const Column& column : blueprint_->columns) {
        if (!std::isfinite(own().law()[column.term])) {
            fail(t, t > 0 && !(magnitude() < 1e12) ? tr("blew up")
                                                   : tr("had no value for {}", column.signal.key));
            return;
        }
    }
}

void TypedRun::step(double t, double dt)
{
    TypedModel::step(t, dt);
    if (!ending()) {
        checkValues(t);
    }
    if (t + dt >= nextLook_) {
        nextLook_ = t + dt + 0.999 * blueprint_->span / Trails::mostPoints;
        trails_.add(own());
        room_.include(roomOf(exact()));
    }
}

void TypedRun::sample(Row& row) const
{
    row.clear();
    const Trajectory* evaluated = nullptr;
    for (const Column& column : blueprint_->columns) {
        const Trajectory& motion = column.isExact ? exact() : own();
        if (std::exchange(evaluated, &motion) != &motion) {
            motion.law().evaluate(motion.law().dynamics().quantities, motion.state());
        }
        const double value = motion.law()[column.term];
        row.push_back(std::isfinite(value) ? value : 0); // only in a run that has failed, and says so
    }
}

std::string TypedRun::caveat() const
{
    if (hasPiledUp()) {
        return tr("An event piled up at {}, which ends the run. The guide says how to rest on a floor.",
                  quantity(ending()->t, "s", 5));
    }
    return waiting_ ? tr("The test on line {} was true from the start, so it waits until it has been false.",
                         equations().triggers[*waiting_].line)
                    : "";
}

const Bounds& TypedRun::forecast() const
{
    if (!forecast_->room) {
        constexpr int looks = 200;
        const std::size_t mostEvaluations =
            20'000'000 / (own().law().bytes() / 8 + 200); // a few milliseconds
        const Probe probe;
        Trajectory motion = forecast_->start;
        forecast_->advice = adviceOnSpan(motion);
        Bounds& room = forecast_->room.emplace();
        const double dt = blueprint_->span / looks;
        const double size = 1000 * std::max(1.0, motion.state().magnitude());
        for (int look = 0;
             look < looks && probe.evaluations < mostEvaluations && motion.state().magnitude() < size;
             ++look) {
            const Trajectory::Outcome outcome = motion.advance(Method::Adaptive, look * dt, dt);
            room.include(roomOf(motion));
            if (outcome != Trajectory::Outcome::Whole) {
                break;
            }
        }
    }
    return *forecast_->room;
}

EnergyAccount TypedRun::energyAccount() const
{
    const auto total = quantityOf(own(), "energy");
    if (!total) {
        return {};
    }
    EnergyAccount account{{{tr("energy"), *total}}, quantityOf(exact(), "energy").value_or(0), {0, 0}};
    if (const auto kinetic = quantityOf(own(), "kinetic")) {
        account.parts = {{tr("potential"), *total - *kinetic}, {tr("kinetic"), *kinetic}};
    }
    account.range.include(2.2 * startEnergy_);
    account.range.include(account.expected);
    for (const EnergyPart& part : account.parts) {
        account.range.include(part.joules);
    }
    account.range = roomFor(account.range, 1e-30);
    return account;
}

void TypedRun::draw(const Viewing& /*viewing*/, Frame& frame) const
{
    Bounds room = forecast();
    room.include(room_);
    setStage(frame, own(), room);
    trails_.draw(own(), frame);
    drawGhosts(frame, exact());
    drawMarks(frame, own());
    frame.energy = energyAccount();
    addWarnings(frame);
    if (!forecast_->advice.empty()) {
        frame.notes.push_back({forecast_->advice, Note::Style::Hint});
    }
    if (const std::string text = caveat(); !text.empty()) { // a sentence to a line
        for (const std::string& line : split(replaced(replaced(text, ". ", ".\n"), ", so", ",\nso"), '\n')) {
            frame.notes.push_back({line, Note::Style::Warning});
        }
    }
    if (ending() && ending()->status == Status::Finished && !hasPiledUp()) {
        frame.notes.push_back({tr("{} at {}", ending()->how, quantity(ending()->t, "s", 5))});
    }
}

} // namespace timestep::model
