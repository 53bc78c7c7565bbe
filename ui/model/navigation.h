#pragma once

#include "ui/model/session.h"

namespace timestep {

// Going from one piece of work to another. Leaving loses nothing. Whatever is chosen while a stop is on show,
// other than a stop, is a detour into a lesson's own work, and keeps the place among the stops.

/// To the stop that a detour was made from, if that was the last work seen in the lesson, or else to its own.
void switchTo(Session& session, const LessonSpec& lesson);
void goToStop(Session& session, std::size_t stop);
/// To the next or the last stop; or with no stops, preset. From a detour, back is to the stop that was left.
void turnPage(Session& session, int by);

// These replace the lesson's own work, as an edit, and play it unless it is a game.
void loadPreset(Session& session, std::size_t preset);
void tryOut(Session& session, const Document& document, std::size_t preset); ///< which is made from that one

} // namespace timestep
