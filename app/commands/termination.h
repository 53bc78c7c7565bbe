#pragma once

#include <QObject>

#include <functional>

namespace timestep {

/// Calls `respond` from the event loop when the system tells the program to end, as it does at logout: on
/// SIGTERM, SIGHUP or SIGINT. A second such signal ends it at once.
void onTermination(QObject& context, std::function<void()> respond);

} // namespace timestep
