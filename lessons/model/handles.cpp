#include "lessons/model/handles.h"

namespace timestep::model {

namespace {

/// A starting value, and the part of the state that it starts.
struct Lever {
    const Equations::Number* number;
    Eigen::Index variable;
    bool isPosition;

    double& in(State<anySize>& state) const { return (isPosition ? state.x : state.v)[variable]; }
};

std::vector<Lever> leversOn(const Equations& equations, const Equations::Mark& body)
{
    const std::vector<bool> needed = equations.formulas.neededBy({body.terms[0], body.terms[1]});
    std::vector<Lever> levers;
    for (Eigen::Index i = 0; const Equations::Variable& variable : equations.variables) {
        const bool isPosition = variable.isSecondOrder;
        const auto number = std::ranges::find(
            equations.numbers, isPosition ? variable.startX : variable.startV, &Equations::Number::term);
        if (needed[isPosition ? variable.x : variable.v] && number != equations.numbers.end()) {
            levers.push_back({&*number, i, isPosition});
        }
        ++i;
    }
    return levers;
}

/// The values nearest to the present ones that bring the body nearest to `target`, by cyclic coordinate
/// descent, as games do inverse kinematics.
Parameters startsFor(const Trajectory& motion, const Equations::Mark& body, const std::vector<Lever>& levers,
                     Vec2 target)
{
    constexpr int rounds = 60;
    State<anySize> state = motion.state();
    const auto place = [&] {
        motion.law().evaluate(motion.law().dynamics().picture, state, false);
        return Vec2{motion.law()[body.terms[0]], motion.law()[body.terms[1]]};
    };
    for (int round = 0; round < rounds; ++round) {
        for (const Lever& lever : levers) {
            const Vec2 here = place();
            const double value = lever.in(state);
            const double nudge = 1e-6 * (1 + std::abs(value));
            lever.in(state) = value + nudge;
            const Vec2 slope = (place() - here) / nudge;
            // A step that does no good is halved, since a swing can overshoot.
            double change = dot(slope, target - here) / (dot(slope, slope) + 1e-300);
            for (int halvings = 0; halvings < 12; ++halvings, change /= 2) {
                lever.in(state) = value + change;
                if (length(place() - target) < length(here - target)) {
                    break;
                }
                lever.in(state) = value;
            }
        }
    }
    Parameters starts;
    for (const Lever& lever : levers) {
        starts[lever.number->name] = lever.in(state) / lever.number->scale;
    }
    return starts;
}

} // namespace

void addStartHandle(Frame& frame, const std::shared_ptr<const Trajectory>& motion,
                    const Equations::Mark& body, Vec2 at, double radius)
{
    if (std::vector<Lever> levers = leversOn(motion->law().dynamics().equations, body);
        !levers.empty() && radius > 0) {
        frame.handles.push_back({"start", at, radius, [motion, &body, levers = std::move(levers)](Vec2 to) {
                                     return startsFor(*motion, body, levers, to);
                                 }});
    }
}

} // namespace timestep::model
