#include "ui/scene/ruler.h"

#include "ui/scene/labels.h"
#include "ui/theme/theme.h"
#include "workbench/text/round.h"
#include "workbench/text/write_number.h"

namespace timestep {

Ruler Ruler::in(const View& view, const Camera& camera)
{
    if (view.ruler) {
        return {*view.ruler};
    }
    const Bounds visible = camera.visible();
    const Vec2 start = camera.toMetres(camera.pane().center() +
                                       QPointF(-0.2 * camera.pane().width(), 0.2 * camera.pane().height()));
    const bool upright = !measuresX(camera.space());
    return {{start, start + (upright ? Vec2{0, roundUp(0.25 * visible.y.size())}
                                     : Vec2{roundUp(0.2 * visible.x.size()), 0})}};
}

double Ruler::reading(Frame::Space space) const
{
    const Vec2 span = ends[1] - ends[0];
    return length({measuresX(space) ? span.x : 0, measuresY(space) ? span.y : 0});
}

void Ruler::paint(QPainter& painter, const Camera& camera) const
{
    const QLineF tape(camera.toPixels(ends[0]), camera.toPixels(ends[1]));
    const double metres = reading(camera.space());
    const QPointF normal = tape.length() > 0 ? QPointF(-tape.dy(), tape.dx()) / tape.length() : QPointF(0, 1);
    painter.save();
    painter.setClipRect(camera.pane());
    painter.setPen(QPen(withAlpha(theme().glow, 0.45), 12, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(tape.translated(normal * 6));
    painter.setPen(QPen(theme().ink, 1));
    painter.drawLine(tape);
    if (metres > 0 && tape.length() > gap) {
        const double step = roundUp(metres * gap / tape.length(), {1, 5});
        for (const double mark : multiplesWithin({0, metres}, step)) {
            const QPointF at = tape.pointAt(mark / metres);
            painter.drawLine(at, at + normal * (std::lround(mark / step) % 10 == 0 ? 10 : 5));
        }
    }
    painter.setPen(QPen(theme().accent, 1.5));
    painter.setBrush(withAlpha(theme().accent, 0.15));
    for (const QPointF end : {tape.p1(), tape.p2()}) {
        painter.drawEllipse(end, 7, 7);
    }
    std::string text = withUnit(readoutText(metres), "m");
    if (camera.space() == Frame::Space::Plane) {
        text += ", " + withUnit(fixedText(angleOf(ends[1] - ends[0]) / degree, 1), "°");
    }
    Labels labels(camera.pane());
    labels.add(qt(text), tape.center() - normal * 3, -normal, theme().ink, true);
    labels.paint(painter);
    painter.restore();
}

} // namespace timestep
