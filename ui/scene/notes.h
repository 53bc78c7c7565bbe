#pragma once

#include "ui/scene/labels.h"
#include "workbench/run/snapshot.h"

namespace timestep {

/// The notes of the lanes in a pane, in its top left corner. A line that they all share is written once.
void paintNotes(QPainter& painter, const QRectF& pane, const std::vector<const LaneShot*>& lanes,
                bool withHints, Labels& labels);

/// A card across the pane, with large words over small ones. Nothing if there are no large ones.
void paintBanner(QPainter& painter, const QRectF& pane, const QString& text, const QString& under,
                 Labels& labels);

/// Wrapped text on a card, as large as fits.
void paintBoard(QPainter& painter, const QRectF& area, const std::vector<Note>& notes);

/// The height that the notes take at this size of type. They are drawn only if `draw`.
double flowNotes(QPainter& painter, const QRectF& area, const std::vector<Note>& notes, int pixels,
                 bool draw);

} // namespace timestep
