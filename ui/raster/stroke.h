#pragma once

#include "engine/math/vec2.h"

#include <QRgb>
#include <vector>

class QPainter;

namespace timestep {

/// A curve in a painter's units, and how to draw it.
struct Stroke {
    struct Pen {
        QRgb colour = 0;
        double width = 2;     ///< 0 for dots alone
        double dash = 0;      ///< the length of each dash; solid if 0
        double dotRadius = 0; ///< of a dot at each point

        bool operator==(const Pen&) const = default;
    };
    static constexpr double dashGap = 5;

    Pen pen;
    std::vector<Vec2> points;
};

/// On a screen it is drawn straight into the pixels. QPainter takes ten times as long over wide lines made of
/// thousands of short pieces, and far longer if they are dashed.
void paintStroke(QPainter& painter, const Stroke& stroke);

} // namespace timestep
