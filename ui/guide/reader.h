#pragma once

#include <QWidget>

namespace timestep {

/// Opens a page in a wide window of its own. Its links lead into the manual.
void openPage(QWidget* window, const QString& title, const QString& markdown);

} // namespace timestep
