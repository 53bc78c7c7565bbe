#pragma once

#include "engine/rigid/links.h"

#include <span>

namespace timestep {

/// Conditions on velocities, and the impulses that meet them all at once. Hits, resting contacts, friction
/// and pins are each a row or two of this one problem.
class Rows {
public:
    struct Row {
        enum class Kind {
            Joint, ///< the speed must equal the target
            Push,  ///< it must be at least the target, and the row cannot pull
            Rub,   ///< as a joint, with at most `friction` times the impulse of the row before
        };

        Kind kind;
        int a;
        int b;
        Vec2 way;
        double armA;
        double armB;
        double target = 0;
        double friction = 0;
        double impulse = 0; ///< on b, along `way`
        double mobility = 0;
        bool isSecond = false; ///< of a contact or a pin
    };

    Rows(std::span<Motion> motion, std::span<const Mobility> mobility) : motion_(motion), mobility_(mobility)
    {
    }

    // Each applies a first guess at the impulse, and returns the number of the first row that it adds.

    /// A push, and a rub if there is friction. The guess is along the normal, and across it.
    std::size_t addContact(int a, int b, Vec2 point, Vec2 normal, double friction, double target,
                           Vec2 guess = {});
    /// Rows for x and y, and a third if its angle is locked. The guess is its last force, for a time h.
    std::size_t addPin(const Pin& pin, double h);

    Row& operator[](std::size_t row) { return rows_[row]; }
    std::size_t size() const { return rows_.size(); }

    /// Of the contact or the pin that starts at `row`.
    Vec2 impulseFrom(std::size_t row) const;

    /// How fast b is moving along the row, as a sees it.
    double speed(std::size_t row) const { return speedOf(rows_[row], motion_); }

    /// Σ impulse × the mean of the speeds before and after: the kinetic energy that the impulses have made,
    /// leaving out the work of any kinematic body.
    double energyMade(std::span<const Motion> before) const;

    /// Sweeps until no speed changes by more than `tolerance`, or it stalls, or it has visited about
    /// `mostWork` rows. Returns the largest change in the last sweep.
    double solve(double tolerance, std::size_t mostWork);
    std::size_t work() const { return work_; }

private:
    static double speedOf(const Row& row, std::span<const Motion> motion)
    {
        return dot(motion[row.b].v - motion[row.a].v, row.way) + motion[row.b].spin * row.armB -
               motion[row.a].spin * row.armA;
    }

    void add(Row row, double guess);
    void apply(Row& row, double impulse);

    std::span<Motion> motion_;
    std::span<const Mobility> mobility_;
    std::vector<Row> rows_;
    std::size_t work_ = 0;
};

} // namespace timestep
