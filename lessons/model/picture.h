#pragma once

#include "workbench/equations/trajectory.h"
#include "workbench/lesson/frame.h"

#include <deque>

namespace timestep::model {

/// Gives a model that draws nothing some marks of its own, and each body's mark its velocity as two last
/// terms. Returns all the terms that the picture needs.
std::vector<Term> completeMarks(Equations& equations);

bool isBody(const Equations::Mark& mark);

/// The room that the marks take, now.
Bounds roomOf(const Trajectory& motion);

/// The latest points of each `trail` mark.
class Trails {
public:
    static constexpr std::size_t mostPoints = 1200;

    void add(const Trajectory& motion);
    void draw(const Trajectory& motion, Frame& frame) const;
    std::size_t bytes() const { return points_.size() * sizeof(Vec2); }

private:
    std::deque<Vec2> points_; ///< of each trail in turn
};

/// Sets the frame's stage to hold `room`, unless the model has a view of its own.
void setStage(Frame& frame, const Trajectory& motion, const Bounds& room);
void drawMarks(Frame& frame, const Trajectory& motion);
void drawGhosts(Frame& frame, const Trajectory& exact);

} // namespace timestep::model
