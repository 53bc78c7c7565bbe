#pragma once

#include <QPainter>

#include <vector>

namespace timestep {

/// Gathers the labels of one picture and places them last, on top, so that none overlaps another.
class Labels {
public:
    explicit Labels(const QRectF& bounds) : bounds_(bounds) {}

    /// Text beside `anchor`, on the side that `direction` points to. It moves a little to find room, and is
    /// left out if there is none. Earlier labels are placed first.
    void add(const QString& text, QPointF anchor, QPointF direction, const QColor& colour,
             bool backed = false);

    /// Keeps labels off `area`.
    void avoid(const QRectF& area) { taken_.push_back(area); }
    /// The same, and false if that had been done already.
    bool claim(const QRectF& area)
    {
        avoid(area);
        return std::ranges::count(taken_, area) == 1;
    }

    void paint(QPainter& painter);

private:
    struct Label {
        QString text;
        QPointF anchor;
        QPointF direction;
        QColor colour;
        bool backed;
    };

    QRectF findRoom(const Label& label, QSizeF size) const;

    QRectF bounds_;
    std::vector<Label> labels_;
    std::vector<QRectF> taken_;
};

} // namespace timestep
