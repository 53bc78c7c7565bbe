#pragma once

#include "ui/model/session.h"

namespace timestep {

// Changes to the list of stops. Each can be undone, from the work that is on show after it.

/// After the present place, with the present set-up, view and time. From a stop, one goes on in the new stop.
/// From a lesson's own work, one stays there, free to prepare the next.
void addStop(Session& session, const StopWords& words);

// Of the stop at the present place:
void rewordStop(Session& session, const StopWords& words);
void moveStop(Session& session, int by);
void removeStop(Session& session);
/// Gives it the set-up of the detour that is on show, and goes there.
void replaceStop(Session& session);

/// Takes the work on show back to what was saved, as an edit.
void revert(Session& session);
/// Puts the stops aside, leaving their file as it is.
void closeStops(Session& session);
/// In the lesson's other stops too.
void setPinned(Session& session, const std::string& key, bool pinned);

} // namespace timestep
