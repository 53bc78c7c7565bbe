#pragma once

#include "ui/model/session.h"
#include "ui/scene/grip.h"

namespace timestep {

/// One use of a tool that edits the scene: a drag, or a series of clicks.
class Sketch {
public:
    Sketch(Session& session, const Grip& grip, bool withShift);

    /// The pointer is held down at this point, or is only over it.
    void hold(Vec2 point);
    void hover(Vec2 point) { next_ = point; }

    /// True if that has finished it.
    bool letGo();
    void finish();

    bool awaitsClicks() const { return gesture_.isClicked; }
    void paint(QPainter& painter, const Camera& camera) const;

private:
    bool editsAsItGoes() const { return !isLive_ && !handle_.isFinished; }

    Session& session_;
    Handle handle_;
    Camera camera_;
    Gesture gesture_;
    Vec2 next_;
    bool isLive_; ///< its body will drop into the run
    Document before_;
};

} // namespace timestep
