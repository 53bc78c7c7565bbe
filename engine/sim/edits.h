#pragma once

// What the window's controls do to a document. Each acts at `document.time`, and sets that to zero if the
// run must start again.

#include "engine/sim/experiment.h"

namespace timestep {

/// Keeps the present values as the starting ones, and clears the inputs.
void restart(Document& document);

/// A starting condition restarts the run. Anything else is recorded as an input.
void setShared(Document& document, const Parameters& changes);

/// Records a drag. Like any input, it starts a new future: later inputs go.
void recordDrag(Document& document, const Drag& drag);

/// The lane runs again from the start with its new value.
void setInLane(Document& document, std::size_t lane, const std::string& key, const Value& value);

/// What a handle in a lane's scene sets: the lane's own value where it has one, and otherwise the shared.
void setFromLane(Document& document, std::size_t lane, const Parameters& changes);

/// Gives each lane its own value of `key`, in place of what they differed in, or as well.
void compareBy(Document& document, const std::string& key, bool keepOthers);

/// All lanes take the first one's value of `key`.
void stopComparing(Document& document, const std::string& key);

/// The new lane differs from the rest in what they are compared by.
void addLane(Document& document);
void removeLane(Document& document, std::size_t lane);

} // namespace timestep
