#include "lessons/model/picture.h"

#include "lessons/common/drawing.h"
#include "lessons/model/handles.h"
#include "workbench/text/round.h"
#include "workbench/text/text.h"

#include <set>

namespace timestep::model {

namespace {

using Mark = Equations::Mark;
using enum Equations::Mark::Kind;

Term valueOf(const Equations::Variable& variable)
{
    return variable.isSecondOrder ? variable.x : variable.v;
}

/// A point for each x that has its y, a pendulum for a lone angle, and a path for a first-order system.
void addUsualMarks(Equations& equations)
{
    const std::vector<Equations::Variable>& variables = equations.variables;
    const auto addPoint = [&](Term x, Term y) {
        equations.marks.insert(equations.marks.end(), {{Trail, {x, y}}, {Ball, {x, y}}});
    };
    for (const Equations::Variable& x : variables) {
        for (const Equations::Variable& y : variables) {
            if (x.name.find('x') != std::string::npos && y.name == replaced(x.name, "x", "y")) {
                addPoint(valueOf(x), valueOf(y));
            }
        }
    }
    const auto moving = std::ranges::count(variables, true, &Equations::Variable::isSecondOrder);
    const Equations::Variable& first =
        moving > 0 ? *std::ranges::find(variables, true, &Equations::Variable::isSecondOrder) : variables[0];
    Formulas& formulas = equations.formulas;
    if (!equations.marks.empty()) {
        return;
    }
    if (moving == 1 && std::set<std::string>{"θ", "theta", "φ", "phi", "angle"}.contains(first.name)) {
        const Term x = formulas.apply(Op::Sin, first.x);
        const Term y = formulas.apply(Op::Negate, formulas.apply(Op::Cos, first.x));
        equations.marks = {{Rod, {Formulas::zero, Formulas::zero, x, y}}, {Ball, {x, y}}};
    } else if (moving == 1 && std::set<std::string>{"y", "z", "h", "height"}.contains(first.name)) {
        equations.marks = {{Ball, {Formulas::zero, first.x}}};
    } else {
        constexpr std::size_t mostBeads = 8;
        for (std::size_t i = 0; i < std::min(mostBeads, variables.size()); ++i) {
            equations.marks.push_back({Bead, {valueOf(variables[i]), Formulas::zero}, variables[i].name});
        }
    }
}

/// A mark's numbers, from a law that has just worked the picture out.
struct Placed {
    const Mark& mark;
    const TypedLaw& law;

    double operator[](std::size_t i) const { return law[mark.terms[i]]; }
    Vec2 point(std::size_t i) const { return {(*this)[i], (*this)[i + 1]}; }
    std::size_t given() const { return mark.terms.size() - (isBody(mark) ? 2 : 0); }
    bool isSound() const
    {
        return std::all_of(mark.terms.begin(), mark.terms.begin() + static_cast<std::ptrdiff_t>(given()),
                           [this](Term term) { return std::abs(law[term]) < 1e30; });
    }
};

std::vector<Placed> placedMarks(const Trajectory& motion)
{
    const Dynamics& dynamics = motion.law().dynamics();
    motion.law().evaluate(dynamics.picture, motion.state());
    std::vector<Placed> all;
    all.reserve(dynamics.equations.marks.size());
    for (const Mark& mark : dynamics.equations.marks) {
        all.push_back({mark, motion.law()});
    }
    return all;
}

Role roleOfBody(std::size_t body)
{
    return std::array{Role::Body, Role::Second, Role::Third}[body % 3];
}

/// A variable of first order is as likely a speed or a charge, so its bead gives its value in place of
/// metres.
bool arePlaces(const Trajectory& motion)
{
    return std::ranges::all_of(motion.law().dynamics().equations.variables,
                               &Equations::Variable::isSecondOrder);
}

/// What a body is drawn as when it has no size of its own.
double usualRadius(const Frame& frame)
{
    return 0.03 *
           std::max(frame.stage.x.size(), frame.space == Frame::Space::Line ? 0 : frame.stage.y.size());
}

/// Returns its centre and its radius.
std::pair<Vec2, double> drawBody(Frame& frame, const Placed& body, Role role, std::size_t number)
{
    const double usual = usualRadius(frame);
    const double margin = role == Role::Ghost ? 0.25 * usual : 0;
    const Vec2 at =
        body.mark.kind == Bead ? Vec2{body[0], -4.5 * usual * static_cast<double>(number)} : body.point(0);
    if (body.mark.kind == Block) {
        const Vec2 size =
            body.given() > 2 ? Vec2{std::abs(body[2]), std::abs(body[3])} : Vec2{2.4, 2.4} * usual;
        frame.add(timestep::Block{role, at, size + Vec2{2, 2} * margin, body.given() > 4 ? body[4] : 0});
        return {at, std::min(size.x, size.y) / 2};
    }
    const double radius = body.given() > 2 ? std::abs(body[2]) : usual;
    frame.add(Disc{role, at, radius + margin});
    return {at, radius};
}

void drawScenery(Frame& frame, const Placed& placed)
{
    const double far = 100 * std::max(frame.stage.x.size(), frame.stage.y.size());
    const double usual = usualRadius(frame);
    const std::string& text = placed.mark.text;
    switch (placed.mark.kind) {
    case Rod:
        frame.add(Path{Role::Link, {placed.point(0), placed.point(2)}, 0.25 * usual});
        break;
    case Spring:
        frame.add(Coil{Role::Link, placed.point(0), placed.point(2), 0.7 * usual, 10});
        break;
    case Arrow:
        frame.add(timestep::Arrow{Role::Force, placed.point(0), placed.point(2), 0, text});
        break;
    case Ground:
        frame.add(
            timestep::Block{Role::Fixture, {frame.stage.x.middle(), placed[0] - usual / 2}, {far, usual}});
        break;
    case Wall: // its thickness is on the side away from the middle
        frame.add(timestep::Block{Role::Fixture,
                                  {placed[0] + std::copysign(usual / 2, placed[0] - frame.stage.x.middle()),
                                   frame.stage.y.middle()},
                                  {usual, far}});
        break;
    case Label:
        frame.add(
            Caption{Role::Ink,
                    placed.point(0),
                    placed.given() > 2 ? std::string(trimmed(text + " " + quantity(placed[2], "", 4))) : text,
                    {0, 1}});
        break;
    default:
        break;
    }
}

} // namespace

bool isBody(const Mark& mark)
{
    return mark.kind == Ball || mark.kind == Block || mark.kind == Bead;
}

std::vector<Term> completeMarks(Equations& equations)
{
    if (std::ranges::none_of(equations.marks, [](const Mark& mark) {
            return isBody(mark) || mark.kind == Rod || mark.kind == Trail;
        })) {
        const std::vector<Mark> scenery = std::exchange(equations.marks, {});
        addUsualMarks(equations);
        equations.marks.insert(equations.marks.end(), scenery.begin(), scenery.end());
    }
    std::vector<Term> terms;
    for (Mark& mark : equations.marks) {
        if (isBody(mark)) {
            mark.terms.insert(mark.terms.end(),
                              {equations.rateOf(mark.terms[0]), equations.rateOf(mark.terms[1])});
        }
        terms.insert(terms.end(), mark.terms.begin(), mark.terms.end());
    }
    return terms;
}

Bounds roomOf(const Trajectory& motion)
{
    Bounds room;
    for (const Placed& placed : placedMarks(motion)) {
        const Mark::Kind kind = placed.mark.kind;
        if (!placed.isSound()) {
            continue;
        }
        if (kind == Ground || kind == Wall) {
            (kind == Ground ? room.y : room.x).include(placed[0]);
            continue;
        }
        const double reach = placed.given() < 3 ? 0
                             : kind == Ball     ? std::abs(placed[2])
                             : kind == Block    ? length(placed.point(2)) / 2
                                                : 0;
        room.include(placed.point(0) - Vec2{reach, reach});
        room.include(placed.point(0) + Vec2{reach, reach});
        if (kind == Rod || kind == Spring) {
            room.include(placed.point(2));
        }
    }
    return room;
}

void Trails::add(const Trajectory& motion)
{
    std::size_t count = 0;
    for (const Placed& placed : placedMarks(motion)) {
        if (placed.mark.kind == Trail) {
            points_.push_back(placed.point(0));
            ++count;
        }
    }
    // Many trails share the points out.
    while (count > 0 && points_.size() > std::min(mostPoints * count, 8 * mostPoints)) {
        points_.erase(points_.begin(), points_.begin() + static_cast<std::ptrdiff_t>(count));
    }
}

void Trails::draw(const Trajectory& motion, Frame& frame) const
{
    std::vector<Placed> all = placedMarks(motion);
    const auto count = static_cast<std::size_t>(
        std::ranges::count(motion.law().dynamics().equations.marks, Trail, &Mark::kind));
    for (std::size_t trail = 0; const Placed& placed : all) {
        if (placed.mark.kind != Trail) {
            continue;
        }
        // In the colour of the body that leaves it.
        std::size_t owner = 0;
        for (std::size_t body = 0; const Placed& other : all) {
            owner = isBody(other.mark) && std::equal(placed.mark.terms.begin(), placed.mark.terms.end(),
                                                     other.mark.terms.begin())
                        ? body
                        : owner;
            body += isBody(other.mark) ? 1 : 0;
        }
        Path path{roleOfBody(owner)};
        for (std::size_t i = trail++; i < points_.size(); i += count) {
            path.points.push_back(points_[i]);
        }
        path.points.push_back(placed.point(0));
        std::erase_if(path.points, [](Vec2 point) { return !isFinite(point); });
        frame.add(std::move(path));
    }
}

void setStage(Frame& frame, const Trajectory& motion, const Bounds& room)
{
    Bounds stage{room.x.empty() ? Interval{0, 0} : room.x, room.y.empty() ? Interval{0, 0} : room.y};
    const double size =
        std::max({stage.x.size(), stage.y.size(), 1e-6 * std::max(stage.x.magnitude(), stage.y.magnitude())});
    const double step = size > 1e-30 ? roundUp(size / 12) : 0.5; // so that it moves seldom
    for (Interval* side : {&stage.x, &stage.y}) {
        *side = {(std::floor(side->low / step + 0.01) - 1) * step,
                 (std::ceil(side->high / step - 0.01) + 1) * step};
    }
    frame.stage = stage;
    double beads = 0;
    for (const Placed& placed : placedMarks(motion)) {
        beads += placed.mark.kind == Bead ? 1 : 0;
        if (placed.mark.kind == View && placed.isSound() &&
            std::abs(placed[2] - placed[0]) > 1e-9 * std::abs(placed[0]) + 1e-30 &&
            std::abs(placed[3] - placed[1]) > 1e-9 * std::abs(placed[1]) + 1e-30) {
            frame.stage = {};
            frame.stage.include(placed.point(0));
            frame.stage.include(placed.point(2));
        }
    }
    if (beads > 0) {
        frame.space = Frame::Space::Line;
        frame.isNumbered = arePlaces(motion);
        frame.stage.y = {-4.5 * usualRadius(frame) * (beads - 0.5), 3 * usualRadius(frame)};
    }
}

void drawGhosts(Frame& frame, const Trajectory& exact)
{
    for (std::size_t body = 0; const Placed& placed : placedMarks(exact)) {
        if (isBody(placed.mark) && placed.isSound()) {
            drawBody(frame, placed, Role::Ghost, body);
        }
        body += isBody(placed.mark) ? 1 : 0;
    }
}

void drawMarks(Frame& frame, const Trajectory& motion)
{
    const std::vector<Placed> all = placedMarks(motion);
    double fastest = std::max(frame.stage.x.size(), frame.stage.y.size()) / 2;
    for (const Placed& placed : all) {
        fastest =
            isBody(placed.mark) ? std::max(fastest, length(placed.point(placed.given())) / 1.5) : fastest;
    }
    const auto shared = std::make_shared<const Trajectory>(motion);
    for (std::size_t body = 0; const Placed& placed : all) {
        const std::size_t number = isBody(placed.mark) ? body++ : 0;
        if (!placed.isSound()) {
            continue;
        }
        if (!isBody(placed.mark)) {
            drawScenery(frame, placed);
            continue;
        }
        const auto [at, radius] = drawBody(frame, placed, roleOfBody(number), number);
        frame.focus = frame.focus.value_or(at);
        frame.add(timestep::Arrow{Role::Velocity, at, placed.point(placed.given()), fastest});
        const bool givesValue = placed.mark.kind == Bead && !arePlaces(motion);
        frame.add(Caption{Role::Ink,
                          at + Vec2{0, radius},
                          placed.mark.text + (givesValue ? " = " + quantity(placed[0], "", 4) : ""),
                          {0, 1}});
        addStartHandle(frame, shared, placed.mark, at, radius);
    }
}

} // namespace timestep::model
