#include "engine/particles/obstacles.h"

#include "engine/math/wide.h"

namespace timestep {

namespace {

/// A surface that a point is `depth` inside. Nothing is done at a depth of 0.
struct Touch {
    Vec3 normal;
    double depth;
    Vec3 velocity;

    /// Coulomb: friction takes at most μ times as much velocity as the surface does.
    void expel(Vec3& x, Vec3& v, Vec3 moved, double friction, double dt) const
    {
        const auto across = [&](Vec3 vector, double most) {
            const Vec3 tangent = vector - normal * dot(vector, normal);
            return tangent * std::min(1.0, most / (length(tangent) + 1e-300));
        };
        const Vec3 relative = v - velocity;
        const double stopped = depth > 0 ? std::max(0.0, -dot(relative, normal)) : 0;
        v = v + normal * stopped - across(relative, friction * stopped);
        // Taking back more of its move than it made would wind up its springs.
        x = x + normal * depth - across(moved - velocity * dt, friction * std::min(depth, stopped * dt));
    }
};

/// Calls `visit` with each surface, as a function from a point to its touch.
template <class Visit>
void forEachSurface(const Obstacles& all, const Visit& visit)
{
    if (all.ballRadius > 0) {
        visit([centre = all.ball, radius = all.ballRadius, velocity = all.ballVelocity](Vec3 x) {
            const Vec3 outward = x - centre + Vec3{0, 1e-100, 0};
            const double distance = length(outward);
            return Touch{outward / distance, std::max(0.0, radius - distance), velocity};
        });
    }
    const auto plane = [&](Vec3 normal, double level, Vec3 velocity) {
        if (level > -Obstacles::far) {
            visit([=](Vec3 x) { return Touch{normal, std::max(0.0, level - dot(x, normal)), velocity}; });
        }
    };
    plane({0, -1, 0}, -all.room.y.high, {0, all.ceilingVelocity, 0});
    plane({1, 0, 0}, all.room.x.low, {});
    plane({-1, 0, 0}, -all.room.x.high, {});
    plane({0, 1, 0}, all.room.y.low, {});
}

/// The shares of a triangle's corners in its nearest point to the origin.
std::array<double, 3> nearestShares(const std::array<Vec3, 3>& corners)
{
    const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    std::array<double, 3> shares{};
    for (std::size_t i = 0; i < 3; ++i) {
        shares[i] = dot(normal, cross(corners[(i + 1) % 3], corners[(i + 2) % 3])) / dot(normal, normal);
    }
    if (shares[0] >= 0 && shares[1] >= 0 && shares[2] >= 0) {
        return shares;
    }
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 edge = corners[(i + 1) % 3] - corners[i];
        const double along = std::clamp(-dot(corners[i], edge) / (dot(edge, edge) + 1e-300), 0.0, 1.0);
        if (const double distance = length(corners[i] + edge * along); distance < nearest) {
            nearest = distance;
            shares = {};
            shares[i] = 1 - along;
            shares[(i + 1) % 3] = along;
        }
    }
    return shares;
}

} // namespace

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
    forEachSurface(*this, [&](const auto& touchAt) { touchAt(x).expel(x, v, moved, friction, dt); });
}

void Obstacles::expelAll(Net& net, Triples<double> before, double dt) const
{
    const auto at = triples(net.x);
    const float* const w = net.inverseMass.data();
    withWidestVectors([&, grip = friction, perTime = 1 / dt] {
        forEachSurface(*this, [&](const auto& touchAt) {
            for (Index first = 0; first < net.padded; first += blockSize) {
                Each<float> depths;
                acrossBlock([&](Index k) {
                    depths[k] = static_cast<float>(touchAt(at[first + k]).depth) * w[first + k];
                });
                if (depths == Each<float>{}) {
                    continue;
                }
                acrossBlock([&](Index k) {
                    const Index i = first + k;
                    Vec3 x = at[i];
                    const Vec3 moved = x - before[i];
                    Vec3 v = moved * perTime;
                    Touch touch = touchAt(x);
                    touch.depth *= w[i] > 0 ? 1.0F : 0.0F;
                    touch.expel(x, v, moved, grip, dt);
                    at.set(i, x);
                    before.set(i, x - v * dt);
                });
            }
        });
    });
    expelFaces(
        net, [&](Index i) { return (at[i] - before[i]) / dt; },
        [&](Index i, Vec3 move, Vec3 velocityChange) {
            at.set(i, at[i] + move);
            before.set(i, before[i] + move - velocityChange * dt);
        });
}

Obstacles Obstacles::against(const Net& net) const
{
    Obstacles copy = *this;
    if (ballRadius > 0 && net.faces && !net.links.empty()) {
        const double side = std::ranges::min_element(net.links, {}, &LinkSet::rest)->rest;
        copy.stopsFaces = side > ballRadius / 4;
        // The middle of a cell is side/√2 from its corners.
        copy.ballRadius = copy.stopsFaces ? ballRadius : std::sqrt(ballRadius * ballRadius + side * side / 2);
    }
    return copy;
}

void Obstacles::expelFaces(const Net& net, const std::function<Vec3(Index)>& velocityOf,
                           const Push& push) const
{
    const auto isFree = [&](Index i) { return net.inverseMass[i] > 0; };
    for (std::size_t number = 0; stopsFaces && number < net.faces->size(); ++number) {
        const Face& face = (*net.faces)[number];
        const std::array corners{net.position(face[0]) - ball, net.position(face[1]) - ball,
                                 net.position(face[2]) - ball};
        const double longest = std::max(length(corners[1] - corners[0]), length(corners[2] - corners[0]));
        if (length(corners[0]) > ballRadius + longest) {
            continue;
        }
        const std::array shares = nearestShares(corners);
        Vec3 x;
        Vec3 v;
        double inverseMass = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            x = x + corners[i] * shares[i];
            v = v + velocityOf(face[i]) * shares[i];
            inverseMass += isFree(face[i]) ? shares[i] * shares[i] : 0;
        }
        if (const Touch touch{unit(x), ballRadius - length(x), ballVelocity}; touch.depth > 0) {
            Vec3 move;
            Vec3 after = v;
            touch.expel(move, after, {}, friction, 0);
            for (std::size_t i = 0; i < 3; ++i) {
                // Beside a pin, the other corners would have to move very far.
                const double share = isFree(face[i]) ? shares[i] / std::max(inverseMass, 1.0 / 3) : 0;
                push(face[i], move * share, (after - v) * share);
            }
        }
    }
}

} // namespace timestep
