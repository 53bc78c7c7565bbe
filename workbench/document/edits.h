#pragma once

// What the window's controls do to a document. Each acts at `document.time`, and sets that to zero if the
// run must start again.

#include "workbench/lab/fit.h"
#include "workbench/run/experiment.h"

namespace timestep {

/// A starting condition restarts the run. A change of what is watched holds for all of it. Anything else
/// is recorded as an input.
void setShared(Document& document, const Parameters& changes);

/// Records a drag. Like any input, it starts a new future: later inputs go.
void recordDrag(Document& document, const Drag& drag);

void recordDrop(Document& document, const BodySpec& body);
void recordKey(Document& document, const KeyChange& change);

/// Drops the inputs still to come and lets go of every key, so that a player can carry on from here.
void takeControl(Document& document);

/// The lane runs again from the start with its new value. In a game, that is an input instead.
void setInLane(Document& document, std::size_t lane, const std::string& key, const Value& value);

/// What a handle in a lane's scene sets: the lane's own value where it has one, and otherwise the shared.
void setFromLane(Document& document, std::size_t lane, const Parameters& changes);

/// Sets in each lane what `adjust` makes of that lane's present values.
void adjustEveryLane(Document& document, const std::function<Parameters(const Parameters&)>& adjust);

/// Gives each lane its own value of `key`, in place of what they differed in, or as well.
void compareBy(Document& document, const std::string& key, bool keepOthers);

/// All lanes take the first one's value of `key`.
void stopComparing(Document& document, const std::string& key);

/// The new lane differs from the rest in what they are compared by.
void addLane(Document& document);
void removeLane(Document& document, std::size_t lane);

/// Puts measurements on a graph, and moves on to the last of them that is within reach.
void showData(Document& document, std::size_t graph, const Measurements& data);
/// Gives a graph's measurements this offset, and those of every graph this time shift.
void shiftData(Document& document, std::size_t graph, Vec2 shift);
void applyFit(Document& document, const FitResult& fit);

} // namespace timestep
