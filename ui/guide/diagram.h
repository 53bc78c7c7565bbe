#pragma once

#include <QImage>
#include <QString>

namespace timestep {

/// Draws a chapter's diagram in the present theme. docs/writing-a-lesson.md gives its language. Refuses a
/// mistake.
QImage drawDiagram(const QString& source, int width);

} // namespace timestep
