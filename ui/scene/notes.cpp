#include "ui/scene/notes.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

namespace timestep {
namespace {

void setNoteStyle(QPainter& painter, Note::Style style, int pixels)
{
    const bool strong = style == Note::Style::Strong || style == Note::Style::Warning;
    QFont font = typeface(strong ? Type::Strong : Type::Body);
    font = style == Note::Style::Code ? typeface(Type::Code) : font;
    font.setPixelSize(style == Note::Style::Code ? pixels - 1 : pixels);
    painter.setFont(font);
    const QColor calm =
        style == Note::Style::Muted || style == Note::Style::Hint ? theme().muted : theme().ink;
    painter.setPen(style == Note::Style::Warning ? theme().error : calm);
}

void paintScore(QPainter& painter, const QRectF& pane, const QString& text, Labels& labels)
{
    QFont font = typeface(Type::Title);
    font.setPixelSize(std::clamp(static_cast<int>(pane.height() / 11), 14, 64));
    painter.setFont(font);
    painter.setPen(theme().ink);
    QRectF used;
    painter.drawText(pane.adjusted(0, 0.01 * pane.height(), 0, 0), Qt::AlignHCenter, text, &used);
    labels.avoid(used);
}

} // namespace

double flowNotes(QPainter& painter, const QRectF& area, const std::vector<Note>& notes, int pixels, bool draw)
{
    double y = area.top();
    for (const Note& note : notes) {
        setNoteStyle(painter, note.style, pixels);
        QRectF used;
        painter.drawText(QRectF(area.left(), y, area.width(), 1e4),
                         Qt::TextWordWrap | (draw ? 0 : Qt::TextDontPrint), qt(note.text), &used);
        y += note.text.empty() ? pixels * 0.4 : used.height() + pixels * 0.15;
    }
    return y - area.top();
}

void paintNotes(QPainter& painter, const QRectF& pane, const std::vector<const LaneShot*>& lanes,
                bool withHints, Labels& labels)
{
    const int pixels = pane.width() > 360 && pane.height() > 240 ? 14 : 12;
    const int pitch = pixels + 4;
    QPointF at = pane.topLeft() + QPointF(2, 2);
    const auto write = [&](const Note& note, const LaneShot* owner) {
        if (note.style == Note::Style::Score) {
            paintScore(painter, pane, qt(note.text), labels);
            return;
        }
        setNoteStyle(painter, note.style, pixels);
        const double indent = owner != nullptr ? 2 * gap : gap / 2;
        const QString text = painter.fontMetrics().elidedText(qt(note.text), Qt::ElideRight,
                                                              static_cast<int>(pane.width() - indent));
        const QRectF box(at,
                         QSizeF(indent + painter.fontMetrics().horizontalAdvance(text) + gap / 2.0, pitch));
        painter.fillRect(box, withAlpha(theme().canvas, 0.8));
        painter.drawText(box.adjusted(indent, 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, text);
        if (owner != nullptr) {
            drawMarker(painter, owner->colour, {at.x() + 7, box.center().y()}, 4,
                       theme().lanes[owner->colour]);
        }
        labels.avoid(box);
        at.ry() += pitch;
    };
    for (const LaneShot* lane : lanes) {
        for (const Note& note : lane->frame.notes) {
            const bool shared = std::ranges::all_of(lanes, [&](const LaneShot* other) {
                return std::ranges::count(other->frame.notes, note) > 0;
            });
            if (lane->status != Status::Diverged && (withHints || note.style != Note::Style::Hint) &&
                (!shared || lane == lanes.front())) {
                write(note, shared ? nullptr : lane);
            }
        }
    }
}

void paintBanner(QPainter& painter, const QRectF& pane, const QString& text, const QString& under,
                 Labels& labels)
{
    if (text.isEmpty()) {
        return;
    }
    const bool isRoomy = pane.width() > 480;
    const QFont large = isRoomy ? scaledBy(typeface(Type::Title), 1.3) : typeface(Type::Strong);
    const QFont& small = typeface(isRoomy ? Type::Body : Type::Small);
    const int flags = Qt::AlignHCenter | Qt::TextWordWrap;
    const double side = std::max(3.0 * gap, (pane.width() - 440) / 2);
    const QRectF room = pane.adjusted(side, 0.2 * pane.height(), -side, 0);
    const QRectF upper = QFontMetricsF(large).boundingRect(room, flags, text);
    const QRectF lower =
        under.isEmpty()
            ? upper
            : QFontMetricsF(small).boundingRect(room.translated(0, upper.height() + gap / 2.0), flags, under);
    const QRectF card = (upper | lower).adjusted(-2.5 * gap, -1.5 * gap, 2.5 * gap, 1.5 * gap);
    drawBox(painter, card, withAlpha(theme().canvas, 0.9), theme().border, gap + 2);
    painter.setPen(theme().ink);
    painter.setFont(large);
    painter.drawText(room, flags, text);
    painter.setFont(small);
    painter.drawText(room.translated(0, upper.height() + gap / 2.0), flags, under);
    labels.avoid(card);
}

void paintBoard(QPainter& painter, const QRectF& area, const std::vector<Note>& notes)
{
    drawBox(painter, area, theme().panel, {}, gap);
    const QRectF inside = area.adjusted(gap + 4, gap, -gap - 4, -gap / 2.0);
    int pixels = std::clamp(static_cast<int>(inside.width() / 19), 10, 18);
    while (pixels > 9 && flowNotes(painter, inside, notes, pixels, false) > inside.height()) {
        --pixels;
    }
    painter.save();
    painter.setClipRect(area);
    flowNotes(painter, inside, notes, pixels, true);
    painter.restore();
}

} // namespace timestep
