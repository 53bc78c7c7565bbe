#include "workbench/lab/between_rows.h"

#include <algorithm>
#include <array>
#include <limits>

namespace timestep {

namespace {

/// Through four rows, in Newton's form.
class Cubic {
public:
    Cubic(const std::vector<Vec2>& rows, std::ptrdiff_t first)
    {
        if (first < 0 || first + 4 > std::ssize(rows)) {
            return;
        }
        rows_ = &rows[first];
        std::transform(rows_, rows_ + 4, terms_.begin(), [](Vec2 row) { return row.y; });
        for (int order = 1; order < 4; ++order) {
            for (int i = 3; i >= order; --i) {
                terms_[i] = (terms_[i] - terms_[i - 1]) / (rows_[i].x - rows_[i - order].x);
            }
        }
    }

    double roughness() const
    {
        return rows_ == nullptr ? std::numeric_limits<double>::infinity() : std::abs(terms_[3]);
    }
    double operator()(double t) const
    {
        return terms_[0] +
               (t - rows_[0].x) * (terms_[1] + (t - rows_[1].x) * (terms_[2] + (t - rows_[2].x) * terms_[3]));
    }

private:
    const Vec2* rows_ = nullptr;
    std::array<double, 4> terms_{};
};

} // namespace

double betweenRows(const std::vector<Vec2>& rows, double t)
{
    const auto next = std::ranges::upper_bound(rows, t, {}, &Vec2::x);
    if (next == rows.begin() || next == rows.end()) {
        return (next == rows.end() ? rows.back() : rows.front()).y;
    }
    const std::ptrdiff_t i = next - rows.begin() - 1;
    const Vec2 from = rows[i];
    const Vec2 to = *next;
    const Cubic centred(rows, i - 1);
    const Cubic early(rows, i - 2);
    const Cubic late(rows, i);
    const Cubic& sided = late.roughness() < early.roughness() ? late : early;
    const Cubic& best = 10 * sided.roughness() < centred.roughness() ? sided : centred;
    if (!std::isfinite(best.roughness())) {
        return std::lerp(from.y, to.y, (t - from.x) / (to.x - from.x));
    }
    const Cubic before(rows, i - 3);
    const Cubic after(rows, i + 1);
    if (!(30 * std::max(before.roughness(), after.roughness()) < best.roughness())) {
        return best(t);
    }
    // Something sudden happened in this step: where the two sides meet, or if they do not, halfway.
    const double gapAtFirst = from.y - after(from.x);
    const bool meet = gapAtFirst * (before(to.x) - to.y) < 0;
    return (meet ? (before(t) - after(t)) * gapAtFirst > 0 : t < (from.x + to.x) / 2) ? before(t) : after(t);
}

} // namespace timestep
