#pragma once

#include "engine/lab/workers.h"

#include <QWidget>

namespace timestep {

/// Runs `job` on another thread and waits for it, with the window still painting. If it takes more than a
/// moment, that shows its progress, and can stop it if `canStop`. Returns false, and says why, if it throws.
bool whileBusy(QWidget* window, const QString& doing, const QString& failure, bool canStop,
               const std::function<void(Headway&)>& job);

void warn(QWidget* window, const QString& text);

} // namespace timestep
