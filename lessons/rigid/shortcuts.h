#pragma once

#include "engine/rigid/event.h"
#include "workbench/lesson/frame.h"

namespace timestep {

/// What a run's solvers have given up to keep their work within bounds, and the words for it.
class Shortcuts {
public:
    void note(const Event& event);
    void noteTooFewSubsteps(double t) { firstShortOfSubsteps_ = firstShortOfSubsteps_.value_or(t); }

    /// For the command line. Empty if there are none.
    std::string text() const;
    void addTo(Frame& frame) const;

private:
    std::optional<double> firstLimit_;
    std::optional<double> firstCrowd_;
    std::optional<double> firstShortOfSubsteps_;
    int limits_ = 0;
    double energyLost_ = 0;
};

} // namespace timestep
