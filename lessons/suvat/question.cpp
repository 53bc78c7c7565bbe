#include "lessons/suvat/question.h"

#include "lessons/common/drawing.h"
#include "workbench/text/text.h"

#include <random>

namespace timestep::suvat {
namespace {

std::string valuesText(const std::string& given, const Values& values)
{
    std::vector<std::string> parts;
    for (const char letter : given) {
        parts.push_back(replaced(fmt::format("{} = {}", letter, quantity(values[letter], unitOf(letter), 6)),
                                 " ", "\u00A0"));
    }
    return joined(parts, ",  ");
}

/// A forward motion with small, round numbers.
Values roundMotion(std::mt19937& random)
{
    const auto upTo = [&](unsigned most) { return static_cast<double>(1 + random() % most); };
    Values motion{.u = upTo(20), .a = upTo(8) / 2, .t = 1 + upTo(8)};
    motion.a *= upTo(2) == 1 && motion.u > motion.a * motion.t ? -1 : 1;
    return solve("uat", motion).solutions[0];
}

} // namespace

const std::vector<std::string>& givenChoices()
{
    static const std::vector<std::string> choices{"uat", "uvt", "vat", "sut", "svt",
                                                  "sat", "uva", "suv", "sua", "sva"};
    return choices;
}

Question::Question(const Settings& p) : given(p.given), known{p.s, p.u, p.v, p.a, p.t}
{
    if (p.practice) {
        pose(p);
        return;
    }
    answer = solve(given, known);
    board = {{tr("Given {}", valuesText(given, known))}};
    explain(p.second);
}

void Question::pose(const Settings& p)
{
    std::mt19937 random(static_cast<unsigned>(p.problem));
    known = roundMotion(random);
    given = givenChoices()[random() % givenChoices().size()];
    std::string unknowns(letters);
    std::erase_if(unknowns, [&](char letter) { return given.find(letter) != std::string::npos; });
    const char asked = unknowns[random() % 2];
    answer = solve(given, known);

    const std::string which = answer.solutions.size() > 1 ? tr("Take the earlier of the two answers.") : "";
    board = {{tr("Problem {}: given {}, find {} in {}. {}", p.problem, valuesText(given, known), asked,
                 unitOf(asked), which)}};
    const double reply = p.answer;
    const bool right = std::abs(reply - known[asked]) <= 0.005 * std::abs(known[asked]);
    if (right) {
        board.push_back({tr("Right: {}", valuesText({asked}, known)), Note::Style::Strong});
    } else if (reply != 0) {
        const char spare = unknowns[unknowns[0] == asked ? 1 : 0];
        board.push_back(
            {tr("{} is not right. Which equation has no {} in it?", quantity(reply, unitOf(asked), 6), spare),
             Note::Style::Warning});
    } else {
        board.push_back({tr("Type it into “Your answer”."), Note::Style::Muted});
    }
    if (right || p.reveal) {
        explain(false);
    }
}

void Question::explain(bool second)
{
    const std::vector<Values>& solutions = answer.solutions;
    if (solutions.empty()) {
        board.push_back({tr("No single answer: {}.", answer.objection), Note::Style::Warning});
        if (given == "sua" && known.u * known.a < 0) { // let it be seen to turn back
            motion = Values{.u = known.u, .a = known.a, .t = std::min(1e12, -2 * known.u / known.a)};
        }
        return;
    }
    motion = second ? solutions.back() : solutions.front();
    for (const Values& solution : solutions) {
        board.emplace_back();
        if (solutions.size() > 1) {
            board.push_back(
                {&solution == solutions.data() ? tr("Two answers. The first:") : tr("The second:")});
        }
        for (const Working& line : working(given, solution)) {
            if (&solution == solutions.data()) {
                board.push_back({tr("from {}", line.equation), Note::Style::Muted});
            }
            board.push_back({line.steps, Note::Style::Strong});
        }
    }
}

} // namespace timestep::suvat
