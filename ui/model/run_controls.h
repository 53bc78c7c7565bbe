#pragma once

#include "ui/model/session.h"

namespace timestep {

// What the buttons under the scene do to a run.

void perform(Session& session, const Action& action);
void restartRun(Session& session);
/// A game that has not begun.
bool isAtReadyScreen(Session& session);
/// The same, and it needs only to be played, where a challenge needs its first shot.
bool waitsToBePlayed(Session& session);
/// Whether a lane is showing what has just happened, before it shows what comes next.
bool isLingering(const Snapshot& snapshot);
/// Plays on. In a game that gives the player the controls, where `replay` follows the recorded inputs.
void playOn(Session& session);
void replay(Session& session);
void takeControlOfGame(Session& session);
/// Pauses just before a game last went wrong, or else a little way back.
void rewindRun(Session& session);

} // namespace timestep
