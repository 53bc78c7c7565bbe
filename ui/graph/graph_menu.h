#pragma once

#include "ui/model/session.h"

#include <QMenu>

namespace timestep {

/// The choices behind a graph's title: its signals, what they are against, and its scales.
void fillGraphMenu(QMenu& menu, Session& session, std::size_t graph);

/// The graphs that can be added: a signal against time, or the phase plot.
void fillAddGraphMenu(QMenu& menu, Session& session);

} // namespace timestep
