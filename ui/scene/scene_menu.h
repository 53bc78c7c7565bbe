#pragma once

#include "ui/model/session.h"

#include <QMenu>

namespace timestep {

// The clipboard holds a part of a scene as the text that a file has for one.

void copySelection(Session& session);
void cutSelection(Session& session);
bool canPasteScene(const Session& session);

/// At a point, or else beside where it was. Text that is no scene is explained over `window`.
void pasteScene(Session& session, QWidget* window, std::optional<Vec2> at);

/// What can be done to the selection, after a right click at a point.
void fillSceneMenu(QMenu& menu, Session& session, QWidget* window, Vec2 at);

} // namespace timestep
