#include "ui/scene/sketch.h"

#include "ui/theme/theme.h"
#include "workbench/document/edits.h"

#include <QPainter>

namespace timestep {

Sketch::Sketch(Session& session, const Grip& grip, bool withShift)
    : session_(session), handle_(grip.handle), camera_(grip.camera), gesture_{{}, withShift},
      isLive_(handle_.drops && session.player().isPlaying())
{
    if (!isLive_) {
        session.player().pause();
    }
    before_ = session.document();
}

void Sketch::hold(Vec2 point)
{
    next_ = point;
    if (!awaitsClicks()) {
        gesture_.points.push_back(point);
    }
    if (editsAsItGoes()) {
        finish();
    }
}

bool Sketch::letGo()
{
    const auto isNearStart = [&](Vec2 point) { return camera_.size(length(point - gesture_.front())) < 6; };
    if (awaitsClicks()) {
        gesture_.points.push_back(next_);
    } else if (handle_.isFinished && !gesture_.points.empty() &&
               std::ranges::all_of(gesture_.points, isNearStart)) {
        gesture_.points.resize(1);
        gesture_.isClicked = true;
    }
    if (awaitsClicks() && !handle_.isFinished(gesture_)) {
        return false;
    }
    if (!editsAsItGoes()) {
        finish();
    }
    return true;
}

void Sketch::finish()
{
    if (gesture_.points.empty()) {
        return;
    }
    if (!isLive_) {
        session_.edit(
            Session::tr("change of the scene"),
            [&](Document& document) {
                if (editsAsItGoes()) {
                    document = before_;
                }
                handle_.edits(document, gesture_);
            },
            "drag");
    } else if (const std::optional<BodySpec> body = handle_.drops(gesture_)) {
        session_.edit(Session::tr("drop of a body"),
                      [&](Document& document) { recordDrop(document, *body); });
    }
}

void Sketch::paint(QPainter& painter, const Camera& camera) const
{
    if (!handle_.outline || gesture_.points.empty()) {
        return;
    }
    QPolygonF line;
    for (const Vec2 point : handle_.outline(gesture_)) {
        line << camera.toPixels(point);
    }
    painter.save();
    painter.setClipRect(camera.pane());
    painter.setPen(QPen(theme().accent, 1.5));
    painter.setBrush(theme().canvas);
    painter.drawPolyline(line);
    if (awaitsClicks()) {
        painter.drawLine(line.last(), camera.toPixels(next_));
        for (const QPointF corner : line) {
            painter.drawEllipse(corner, 4, 4);
        }
    }
    painter.restore();
}

} // namespace timestep
