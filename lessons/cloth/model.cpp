#include "lessons/cloth/model.h"

#include "engine/particles/crossings.h"
#include "engine/particles/springs.h"
#include "lessons/cloth/picture.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "workbench/text/round.h"
#include "workbench/text/write_number.h"

namespace timestep::cloth {

namespace {

/// The quickest mode has ω² = this × k/m. In it each column moves against the next, so a particle feels 4k
/// from its row and as much again from its diagonals. With bend links it is a slanting wave, at 81k/8.
double quickestMode(const std::string& bracing)
{
    return bracing == "none" ? 4 : bracing == "shear" ? 8 : 10.125;
}

} // namespace

Index pickedParticle(const Settings& p)
{
    return static_cast<Index>((std::min(p.pickedRow, p.rows) - 1) * p.columns +
                              std::min(p.pickedColumn, p.columns) - 1);
}

Cloth::Cloth(const Settings& p)
    : fabric_(p), dt_(p.dt), picked_(pickedParticle(p)), startLowest_(fabric_.net.lowest()),
      start_(fabric_.net.totals().centre)
{
    const double size = fabric_.size();
    if (p.obstacles != "none") {
        obstacles_.room.y.low = 0;
    }
    if (p.obstacles == "ball") {
        obstacles_.ballRadius = 0.22 * size;
        obstacles_.ball = ballTarget_ = {0, 0.36 * size, p.flat ? 0 : 0.3 * size};
    }
    widenStage();
    visited_[2].include({-0.2 * size, 0.2 * size});
    visited_[1].include(obstacles_.any() ? 0 : startLowest_ - 0.1 * size);
    set(p);
}

void Cloth::set(const Settings& p)
{
    fabric_.setLinks(p);
    method_ = p.method == "springs" ? std::optional(p.integrator) : std::nullopt;
    stiffness_ = p.stiffness;
    damping_ = p.damping;
    gravity_ = p.gravity;
    tearStrain_ = p.tear / 100;
    obstacles_.friction = p.friction;
    constraints_.compliance = p.compliance;
    constraints_.braceCompliance = p.braceCompliance;
    constraints_.fixedSubsteps = static_cast<int>(p.substeps);
    constraints_.thickness = p.selfCollision ? 0.95 * fabric_.cell : 0;
    constraints_.selfFriction = p.friction;
    wind_ = {p.wind, p.windAngle * degree, p.gusts, p.air};
    const double perMass = quickestMode(p.bracing) / fabric_.net.mass;
    stepLimit_ = longestStableStep(stiffness_ * perMass, damping_ * perMass);
}

void Cloth::step(double t, double dt)
{
    thread_local Vector<anySize> air;
    if (wind_.density > 0) {
        wind_.push(fabric_, t, dt, air);
    }
    const Surroundings around{gravity_, wind_.density > 0 ? &air : nullptr};
    obstacles_.ballVelocity =
        noLongerThan((ballTarget_ - obstacles_.ball) / std::max(dt, 0.05), 2 * fabric_.size());
    obstacles_.ball = obstacles_.ball + obstacles_.ballVelocity * dt;

    const Vector<anySize> before = blade_ ? fabric_.net.x : Vector<anySize>();
    if (method_) {
        const Springs springs(fabric_.net, around, stiffness_, damping_);
        if (!stepSprings(*method_, springs, fabric_.net, obstacles_, hand_, dt)) {
            fail(t);
        }
        fellShort_ = springs.fellShort();
    } else {
        constraints_.step(fabric_.net, dt, around, obstacles_, hand_);
    }
    if (blade_) {
        blade_->cutWhatPassed(before, fabric_);
    }
    tear();
    widenStage();
}

void Cloth::tear()
{
    const auto placeInGrid = [&](Index i) {
        const auto [row, column] = std::div(i, fabric_.columns);
        return Vec2{static_cast<double>(column), static_cast<double>(row)} * fabric_.cell;
    };
    constexpr double frayed = 0.35; // of a thread's strength
    const auto isPast = [&](const LinkSet& threads) {
        return fabric_.net.largestStrain(threads) > tearStrain_ * (hand_ ? frayed : 1);
    };
    if (tearStrain_ > 0 && (isPast(fabric_.across) || isPast(fabric_.down))) {
        fabric_.breakThreads([&](const LinkSet& set, Index i) {
            // What is in the fist cannot tear, or a pull would only pluck one mass out. The grip frays what
            // is just outside it, so that gives way before threads further off, which bear the same pull.
            const double fromFist =
                hand_ ? length(placeInGrid(i) - placeInGrid(hand_->particle)) / fabric_.size() - 0.1 : 1;
            return fromFist >= 0 &&
                   fabric_.net.strain(set, i) > tearStrain_ * std::min(1.0, frayed * (1 + 4 * fromFist));
        });
    }
}

/// The view makes room for where the corners swing to, but does not chase a piece that falls away.
void Cloth::widenStage()
{
    const Index last = fabric_.net.count - 1;
    for (const Index i : {Index{0}, fabric_.columns - 1, last / 2, last + 1 - fabric_.columns, last}) {
        const Vec3 x = fabric_.net.position(i);
        if (!hand_ && fabric_.isWhole() && length(x - start_) < 1.7 * fabric_.size() + fabric_.cell) {
            visited_[0].include(x.x);
            visited_[1].include(x.y);
            visited_[2].include(x.z);
        }
    }
}

Bounds Cloth::stageFrom(const Sight& sight) const
{
    Bounds stage;
    for (const double x : {visited_[0].low, visited_[0].high}) {
        for (const double y : {visited_[1].low, visited_[1].high}) {
            stage.include(sight.flatten({x, y, visited_[2].low}));
            stage.include(sight.flatten({x, y, visited_[2].high}));
        }
    }
    return framed(stage, 0.05, fabric_.cell);
}

void Cloth::drag(const Drag& drag)
{
    if (!drag.to) {
        letGo();
        stroke_.clear();
        blade_.reset();
        return;
    }
    const Sight sight(drag.view);
    if (drag.handle == "grab") {
        grab(*drag.to, sight);
    } else if (drag.handle == "ball") {
        ballTarget_ = sight.lift(*drag.to, ballTarget_);
        ballTarget_.y = std::max(ballTarget_.y, obstacles_.ballRadius +
                                                    4 * constraints_.thickness); // so that it crushes no fold
    } else if (drag.handle == "cut") {
        blade_ = Blade{blade_ ? blade_->at : *drag.to, sight};
        blade_->moveTo(*drag.to, fabric_);
    } else if (drag.handle == "pin" && stroke_.empty()) {
        letGo();
        const Index i = particleAt(fabric_, sight, *drag.to);
        fabric_.net.setPinned(i, !fabric_.isPinned(i));
    }
    stroke_.erase(stroke_.begin(), stroke_.end() - std::min<std::ptrdiff_t>(std::ssize(stroke_),
                                                                            drag.handle == "cut" ? 30 : 0));
    stroke_.push_back(*drag.to);
}

void Cloth::grab(Vec2 place, const Sight& sight)
{
    if (!hand_) {
        const Index i = particleAt(fabric_, sight, place);
        // A pinch lifts it a little, or a perfectly flat cloth would jam against itself and never fold.
        const Vec3 pinch = Vec3{0, 0.05, 0.05} * (method_ ? 0 : constraints_.thickness);
        hand_ = Hand{i, fabric_.net.position(i) + pinch, 2 * gravity_ + 15 * fabric_.size()};
        heldAPin_ = fabric_.isPinned(i);
        fabric_.net.inverseMass[i] = Hand::inverseMassIn(fabric_.net);
    }
    hand_->target = sight.lift(place, hand_->target);
}

/// A pin that has been moved stays where it is put.
void Cloth::letGo()
{
    if (hand_) {
        fabric_.net.setPinned(hand_->particle, heldAPin_);
        hand_.reset();
    }
}

Cloth::Account Cloth::account() const
{
    const Net& net = fabric_.net;
    Account sums{net.totals(), net.position(picked_), net.velocity(picked_), startLowest_ - net.lowest()};
    sums.gravitational =
        net.mass * static_cast<double>(net.count) * gravity_ * (sums.totals.centre.y - start_.y);
    sums.elastic = method_ ? net.elasticEnergy(stiffness_) : constraints_.elasticEnergy(net);
    for (const LinkSet& set : net.links) {
        sums.stretch = std::max(sums.stretch, set.brace ? 0 : net.largestStrain(set));
    }
    return sums;
}

namespace {

auto declaredSignals()
{
    return Signals{
        Signal("sag", tr("Sag"), "m", [](auto& m) { return m.sag; }),
        Signal("stretch", tr("Largest strain"), "", [](auto& m) { return m.stretch; }),
        Signal("energy", tr("Energy gained"), "J",
               [](auto& m) { return m.totals.kinetic + m.elastic + m.gravitational; }),
        Signal("kinetic", tr("Kinetic energy"), "J", [](auto& m) { return m.totals.kinetic; }),
        Signal("elastic", tr("Elastic energy"), "J", [](auto& m) { return m.elastic; }),
        Signal("gravitational", tr("Gravitational energy"), "J", [](auto& m) { return m.gravitational; }),
        Signal("x", tr("Position x"), "m", [](auto& m) { return m.x.x; }),
        Signal("y", tr("Position y"), "m", [](auto& m) { return m.x.y; }),
        Signal("z", tr("Position z"), "m", [](auto& m) { return m.x.z; }),
        Signal("vx", tr("Velocity vx"), "m/s", [](auto& m) { return m.v.x; }),
        Signal("vy", tr("Velocity vy"), "m/s", [](auto& m) { return m.v.y; }),
        Signal("vz", tr("Velocity vz"), "m/s", [](auto& m) { return m.v.z; }),
    };
}

} // namespace

std::vector<SignalSpec> Cloth::signalSpecs()
{
    std::vector<SignalSpec> specs = declaredSignals().specs;
    specs.push_back({.key = "crossings", .label = tr("Links through the cloth"), .isCostly = true});
    return specs;
}

void Cloth::sample(Row& row) const
{
    sampleSignals(declaredSignals, account(), row);
    row.push_back(0);
}

void Cloth::sampleCostly(Row& row) const
{
    row.back() = countCrossings(fabric_.net);
}

Results Cloth::results() const
{
    return method_ ? Results{{"step_limit", stepLimit_}}
                   : Results{{"substeps", constraints_.substeps()},
                             {"pairs_measured", static_cast<double>(constraints_.pairsMeasured())}};
}

std::vector<Note> Cloth::notes(const Account& now) const
{
    std::vector<Note> lines{{tr("stretch {}%", fixedText(100 * now.stretch, 2)), Note::Style::Strong}};
    if (!method_) {
        lines.push_back({constraints_.substeps() > 0 ? tr("substeps: {}", constraints_.substeps()) : "",
                         Note::Style::Muted});
        if (const auto count = static_cast<double>(fabric_.net.count);
            constraints_.pairsMeasured() > 0 && obstacles_.any()) {
            lines.push_back({tr("neighbours measured: {} a mass",
                                fixedText(2 * static_cast<double>(constraints_.pairsMeasured()) / count, 0)),
                             Note::Style::Muted});
        }
    } else if (method_->kind == Method::SemiImplicitEuler && std::isfinite(stepLimit_)) {
        lines.push_back({tr("unstable past dt ≈ {}", quantity(stepLimit_, "s")),
                         dt_ > stepLimit_ ? Note::Style::Warning : Note::Style::Muted});
    } else if (fellShort_) {
        lines.push_back({tr("this step's solve did not converge"), Note::Style::Warning});
    }
    if (gravity_ == 0 && now.totals.kinetic < 1e-12) {
        lines.push_back({tr("Pull on any mass.")});
    }
    return lines;
}

void Cloth::draw(const Viewing& viewing, Frame& frame) const
{
    const Settings looks = viewing.looks;
    frame.view = {looks.turn, looks.tilt};
    const Sight sight(frame.view);
    frame.stage = stageFrom(sight);
    drawCloth(frame, looks, fabric_, obstacles_);

    const Account now = account();
    const Vec2 picked = sight.flatten(fabric_.net.position(picked_));
    const double typical = std::sqrt(std::max(gravity_, 1.0) * fabric_.size()) / 2;
    frame.focus = fabric_.isWhole() ? std::optional(sight.flatten(now.totals.centre)) : std::nullopt;
    frame.isNumbered = false;
    drawAxes(frame, roundUp(fabric_.size() / 10));
    frame.add(Arrow{Role::Velocity, picked, sight.flatten(fabric_.net.velocity(picked_)), typical, "v"});
    frame.addDot(Role::Ink, picked, 1e-3 * fabric_.cell, 0.016);
    frame.addDot(Role::Glow, picked, 1e-3 * fabric_.cell, 0.011);
    frame.add(Path{Role::Ink, hand_ ? std::vector{sight.flatten(fabric_.net.position(hand_->particle)),
                                                  sight.flatten(hand_->target)}
                                    : stroke_});
    frame.notes = notes(now);
    const double weight = fabric_.net.mass * static_cast<double>(fabric_.net.count) * gravity_;
    frame.energy = {{{tr("gravitational"), now.gravitational},
                     {tr("elastic"), now.elastic},
                     {tr("kinetic"), now.totals.kinetic}},
                    0,
                    roomFor({std::min(now.gravitational, -0.1 * weight),
                             std::max(now.totals.kinetic + now.elastic, 0.1 * weight)},
                            0.1)};
}

} // namespace timestep::cloth
