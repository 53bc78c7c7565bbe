#pragma once

#include "engine/math/vec2.h"

#include <Eigen/Core>

#include <functional>
#include <limits>
#include <utility>
#include <vector>

namespace timestep {

/// One number per degree of freedom. N is 1 for a mass on a line, and `anySize` for a chain or a cloth.
template <int N>
using Vector = Eigen::Array<double, N, 1>;

constexpr int anySize = Eigen::Dynamic;

/// What an integrator advances. The force law is a separate object, the "system", which has
///
///     void acceleration(const Vector<N>& x, const Vector<N>& v, double t, Vector<N>& a) const;
///
/// If it also has a `dependsOnVelocity()` that returns false, some methods save work.
template <int N>
struct State {
    Vector<N> x;
    Vector<N> v;
    double t = 0;

    /// The acceleration that Verlet carries from one step to the next, if `aIsCurrent`.
    Vector<N> a = Vector<N>::Zero(x.size());
    bool aIsCurrent = false;

    /// The length of substep that the adaptive method will try next; 0 before its first.
    double substep = 0;

    /// The largest position or velocity; NaN if any is.
    double magnitude() const
    {
        if (x.hasNaN() || v.hasNaN()) {
            return std::numeric_limits<double>::quiet_NaN();
        }
        return std::max(x.abs().maxCoeff(), v.abs().maxCoeff());
    }
};

/// Is shown the state at the end of each of the adaptive method's substeps but the last. What is added up or
/// looked for along a path needs those, since a step may hold many swings.
template <int N>
using SubstepWatcher = std::function<void(const State<N>&)>;

/// Working space, so that a step allocates nothing. It holds nothing between steps.
template <int N>
struct Scratch {
    Vector<N> x, v, a, a2, a3, a4;
    std::vector<double> stacked;
    const SubstepWatcher<N>* watcher = nullptr; ///< of the step that is being taken

    void resize(Eigen::Index size)
    {
        if (std::exchange(size_, size) != size) {
            x = v = a = a2 = a3 = a4 = Vector<N>::Zero(size);
        }
    }

private:
    Eigen::Index size_ = 0;
};

inline Vec2 toVec2(const Vector<2>& pair)
{
    return {pair[0], pair[1]};
}

inline Vector<2> toVector(Vec2 point)
{
    return {point.x, point.y};
}

} // namespace timestep
