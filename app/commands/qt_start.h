#pragma once

#include <QApplication>
#include <memory>

namespace timestep {

/// Qt is given none of our arguments, so that it acts on none of them.
std::unique_ptr<QApplication> startQt(bool onScreen);

/// Loads timestep_LANGUAGE.qm, if there is one for the user's languages, before any text is made.
void loadTranslation();

} // namespace timestep
