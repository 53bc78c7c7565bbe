#pragma once

#include "ui/model/session.h"

namespace timestep {

/// Lets values be ticked and fitted to the measurements on the graphs, and applies them as one edit.
void askToFit(QWidget* window, Session& session);

} // namespace timestep
