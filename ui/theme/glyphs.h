#pragma once

// Small things that many widgets paint.

#include <QPainter>

namespace timestep {

/// One of resources/icons, in any colour.
void drawIcon(QPainter& painter, const QString& name, const QRectF& box, const QColor& colour);

constexpr std::size_t roundMarker = 1;

/// The shape that goes with a lane's colour, for those who cannot tell the colours apart.
void drawMarker(QPainter& painter, std::size_t laneColour, QPointF centre, double radius, const QColor& fill);

/// A rounded box with a crisp outline. An invalid colour leaves that part out.
void drawBox(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& outline, double radius);

/// Text whose digits are all one width, so that a changing number stays still. It is set in the painter's
/// font and pen, centred on the height of `anchor`, and ends or starts there.
void drawFigures(QPainter& painter, QPointF anchor, const QString& text,
                 Qt::AlignmentFlag side = Qt::AlignRight);

/// A filled arrowhead with its tip at `tip`, pointing along the unit vector `direction`.
void drawArrowhead(QPainter& painter, QPointF tip, QPointF direction, double size, const QColor& colour);

} // namespace timestep
