#pragma once

// An address that carries a set-up after its "#". docs/links.md describes it.

#include "workbench/document/lecture.h"

#include <QString>

namespace timestep {

bool isLink(const QString& text);

/// Refuses a set-up that is too large for a link.
QString writeLink(const QString& site, const Document& document);

Lecture readLink(const QString& link, const Catalogue& lessons);

} // namespace timestep
