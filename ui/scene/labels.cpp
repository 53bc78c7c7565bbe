#include "ui/scene/labels.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

namespace timestep {

void Labels::add(const QString& text, QPointF anchor, QPointF direction, const QColor& colour, bool backed)
{
    const auto saysTheSame = [&](const Label& other) {
        return !text.isEmpty() && other.text == text &&
               QLineF(other.anchor, anchor).length() < (text.size() > 5 || text[0].isLetter() ? 6 : 1) * gap;
    };
    if (!text.isEmpty() && std::ranges::none_of(labels_, saysTheSame) &&
        bounds_.adjusted(-gap, -gap, gap, gap).contains(anchor)) {
        labels_.push_back({text, anchor, direction, colour, backed});
    }
}

QRectF Labels::findRoom(const Label& label, QSizeF size) const
{
    const QPointF way = label.direction;
    const double reach = std::max({std::abs(way.x()), std::abs(way.y()), 1e-9});
    const QPointF centre =
        label.anchor + QPointF(way.x() * (size.width() / 2 + 1), way.y() * (size.height() / 2 + 1)) / reach;
    for (const int rows : {0, 1, -1, 2, -2, 3, -3, 4, 5}) {
        if (std::abs(rows) > 1 && !label.backed) { // it would no longer be seen to belong to its anchor
            break;
        }
        QRectF box({}, size);
        box.moveCenter(centre + QPointF(0, rows * (size.height() + 1)));
        box.moveLeft(std::max(bounds_.left(), std::min(box.left(), bounds_.right() - size.width())));
        box.moveTop(std::max(bounds_.top(), std::min(box.top(), bounds_.bottom() - size.height())));
        if (std::ranges::none_of(taken_, [&](const QRectF& other) { return other.intersects(box); })) {
            return box;
        }
    }
    return {};
}

void Labels::paint(QPainter& painter)
{
    for (const Label& label : labels_) {
        painter.setFont(typeface(Type::Heading, label.text));
        const QFontMetrics metrics = painter.fontMetrics();
        const QString text =
            metrics.elidedText(label.text, Qt::ElideMiddle, static_cast<int>(bounds_.width()) - 3 * gap);
        const QSizeF size(metrics.horizontalAdvance(text) + (label.backed ? gap : 4), label.backed ? 18 : 14);
        if (const QRectF box = findRoom(label, size); !box.isNull()) {
            taken_.push_back(box);
            if (label.backed) {
                drawBox(painter, box, withAlpha(theme().canvas, 0.88), {}, 4);
            }
            painter.setPen(label.colour);
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip | Qt::TextSingleLine, text);
        }
    }
}

} // namespace timestep
