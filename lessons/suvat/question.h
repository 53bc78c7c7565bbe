#pragma once

#include "lessons/suvat/settings.h"
#include "lessons/suvat/solver.h"
#include "workbench/lesson/frame.h"

namespace timestep::suvat {

/// The ten ways to choose three of the five.
const std::vector<std::string>& givenChoices();

/// What the controls ask, or a practice problem does, with its answer and the board that explains it.
struct Question {
    explicit Question(const Settings& parameters);

    std::string given;
    Values known;
    Answer answer;

    /// The motion to make. There is none while a practice problem is open, since it would give the answer
    /// away.
    std::optional<Values> motion;

    std::vector<Note> board;

private:
    void pose(const Settings& parameters);
    void explain(bool second);
};

} // namespace timestep::suvat
