#pragma once

#include "ui/model/session.h"

#include <QMenu>

namespace timestep {

/// The choices behind a graph's title: its signals, what they are against, and its scales.
void fillGraphMenu(QMenu& menu, Session& session, std::size_t graph);

/// The graphs that can be added: a signal against time, or the phase plot.
void fillAddGraphMenu(QMenu& menu, Session& session);

/// Goes back to the start, with the graph ready to be sketched on.
void conceal(Session& session, std::size_t graph);
/// Shows every curve, and plays from the start.
void reveal(Session& session);

} // namespace timestep
