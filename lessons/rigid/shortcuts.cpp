#include "lessons/rigid/shortcuts.h"

#include "engine/rigid/exact/island.h"
#include "lessons/common/drawing.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep {

void Shortcuts::note(const Event& event)
{
    if (event.type == Event::Type::Limit) {
        firstLimit_ = firstLimit_.value_or(event.t);
        ++limits_;
        energyLost_ += event.energyLost;
    } else if (event.type == Event::Type::Crowd) {
        firstCrowd_ = firstCrowd_.value_or(event.t);
    }
}

std::string Shortcuts::text() const
{
    std::vector<std::string> parts;
    if (firstCrowd_) {
        parts.push_back(tr("from t = {} s, impacts in a pile were solved in batches of {} ms, and those "
                           "under {} m/s did not bounce",
                           numberText(*firstCrowd_, 3), numberText(1000 * crowdWindow),
                           numberText(gentleSpeed)));
    }
    if (firstLimit_) {
        parts.push_back(tr(
            "from t = {} s, the exact solver reached its bound on work (times: {}) and finished those steps "
            "inelastically, which lost {}; try a shorter dt, or solver=realtime",
            numberText(*firstLimit_, 3), limits_, quantity(energyLost_, "J")));
    }
    if (firstShortOfSubsteps_) {
        parts.push_back(
            tr("from t = {} s, the realtime solver had no time for the substeps that its loads call for, so "
               "contacts and pins were soft; try a shorter dt, or solver=exact",
               numberText(*firstShortOfSubsteps_, 3)));
    }
    return joined(parts, "; ");
}

void Shortcuts::addTo(Frame& frame) const
{
    if (firstCrowd_) {
        frame.notes.push_back(
            {tr("A pile's impacts are solved in batches of {} ms.", numberText(1000 * crowdWindow)),
             Note::Style::Muted});
    }
    if (firstLimit_) {
        frame.notes.push_back({tr("Out of time from {}: steps without bounces have lost {}.",
                                  quantity(*firstLimit_, "s"), quantity(energyLost_, "J")),
                               Note::Style::Warning});
        frame.hasOverrun = true;
    }
    if (firstShortOfSubsteps_) {
        frame.notes.push_back(
            {tr("Too few substeps for these loads: contacts and pins are soft."), Note::Style::Warning});
    }
}

} // namespace timestep
