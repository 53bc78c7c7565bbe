#pragma once

#include "engine/math/vec2.h"

#include <optional>
#include <string>
#include <vector>

namespace timestep {

/// Measured values against time, in order.
struct Measurements {
    static constexpr std::size_t mostPoints = 200'000;

    std::string name;
    std::vector<Vec2> points;   ///< as they are compared with the run
    std::vector<double> errors; ///< one standard deviation for each point, or none
    Vec2 shift;                 ///< the time shift and the offset that have been taken off them
    std::size_t skipped = 0;    ///< rows of the table that gave no point

    bool operator==(const Measurements&) const = default;

    Measurements sorted() const;
    /// With this shift in place of its own.
    Measurements shifted(Vec2 wanted) const;
};

/// The root-mean-square difference between measurements and a run, which is given to it row by row.
class Misfit {
public:
    explicit Misfit(const Measurements& data) : data_(data) {}

    /// The run is taken to be straight between its rows.
    void addRow(double t, double value)
    {
        const Vec2 from = last_.value_or(Vec2{t, value});
        for (; next_ < data_.points.size() && data_.points[next_].x <= t + 1e-9; ++next_) {
            if (const Vec2 point = data_.points[next_]; point.x >= from.x - 1e-9) {
                const double simulated =
                    t > from.x ? from.y + (value - from.y) * (point.x - from.x) / (t - from.x) : value;
                squares_ += (simulated - point.y) * (simulated - point.y);
                ++count_;
            }
        }
        last_ = {t, value};
    }

    /// The time of the first point that the run has not yet reached.
    std::optional<double> nextTime() const
    {
        return next_ < data_.points.size() ? std::optional(data_.points[next_].x) : std::nullopt;
    }
    std::size_t count() const { return count_; }
    double rms() const { return count_ > 0 ? std::sqrt(squares_ / static_cast<double>(count_)) : 0; }

private:
    const Measurements& data_;
    std::optional<Vec2> last_;
    std::size_t next_ = 0;
    std::size_t count_ = 0;
    double squares_ = 0;
};

} // namespace timestep
