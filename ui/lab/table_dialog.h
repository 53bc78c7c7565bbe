#pragma once

#include "workbench/document/table.h"

#include <functional>
#include <memory>

class QWidget;

namespace timestep {

/// Shows a table and its plot, with columns and units that can be changed, and passes on what is accepted.
void askForColumns(QWidget* window, const std::shared_ptr<const Table>& table, const SignalSpec& signal,
                   const std::function<void(const Measurements&)>& ifAccepted);

} // namespace timestep
