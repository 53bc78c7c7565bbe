#include "engine/particles/obstacles.h"

#include "engine/math/wide.h"

namespace timestep {

std::vector<Index> Obstacles::inside(const Net& net) const
{
    std::vector<Index> found;
    if (!any()) {
        return found;
    }
    withWidestVectors([&] {
        const auto at = triples(net.x);
        for (Index first = 0; first < net.padded; first += blockSize) {
            std::array<float, blockSize> inSomething{};
            acrossBlock([&](Index k) {
                const Vec3 x = at[first + k];
                const double beyondSides = std::max(room.x.low - x.x, x.x - room.x.high);
                const double beyondEnds = std::max(room.y.low - x.y, x.y - room.y.high);
                const double inBall = ballRadius * ballRadius - dot(x - ball, x - ball);
                const float free = net.inverseMass[first + k];
                inSomething[k] = std::max(std::max(beyondSides, beyondEnds), inBall) > 0 ? free : 0;
            });
            for (Index k = 0; inSomething != std::array<float, blockSize>{} && k < blockSize; ++k) {
                if (inSomething[k] > 0) {
                    found.push_back(first + k);
                }
            }
        }
    });
    return found;
}

void Obstacles::expel(Vec3& x, Vec3& v, Vec3 moved, double dt) const
{
    const auto against = [&](Vec3 normal, double depth, Vec3 surfaceVelocity) {
        if (depth <= 0) {
            return;
        }
        // Coulomb: friction takes at most μ times as much velocity as the surface does.
        const Vec3 relative = v - surfaceVelocity;
        const double stopped = std::max(0.0, -dot(relative, normal));
        const Vec3 frictionChange =
            noLongerThan(relative - normal * dot(relative, normal), friction * stopped);
        v = v + normal * stopped - frictionChange;
        // Taking back more of its move than it made would wind up its springs.
        const Vec3 slid = moved - surfaceVelocity * dt;
        x = x + normal * depth -
            noLongerThan(slid - normal * dot(slid, normal), friction * std::min(depth, stopped * dt));
    };
    against(x == ball ? Vec3{0, 1, 0} : unit(x - ball), ballRadius - length(x - ball), ballVelocity);
    against({0, -1, 0}, x.y - room.y.high, {0, ceilingVelocity, 0});
    against({1, 0, 0}, room.x.low - x.x, {});
    against({-1, 0, 0}, x.x - room.x.high, {});
    against({0, 1, 0}, room.y.low - x.y, {});
}

} // namespace timestep
