#pragma once

#include "ui/graph/axis.h"

#include <QImage>

namespace timestep {

/// A graph's scales, laid out and drawn by Qt Charts. Nothing else uses that library.
///
/// The curves are not Qt Charts series, which are repainted whole on every frame. This is kept until an axis
/// moves, and only the new piece of each curve is drawn over it.
class ChartBackdrop {
public:
    struct Look {
        QSize size;
        double pixelRatio;
        QRectF plotArea;
        bool labelX;
        bool gridX;

        bool operator==(const Look&) const = default;
    };

    ChartBackdrop(const Look& look, const Axis& x, const Axis& y);

    const Look& look() const { return look_; }
    void paint(QPainter& painter) const;

private:
    Look look_;
    /// The margins that have numbers in them, each with its corner.
    std::vector<std::pair<QPointF, QImage>> scales_;
    std::vector<QRectF> grid_;
};

} // namespace timestep
