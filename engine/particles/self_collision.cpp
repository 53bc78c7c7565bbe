#include "engine/particles/self_collision.h"

#include "engine/math/wide.h"

#include <span>

namespace timestep {

namespace {

// As shares of the thickness:
constexpr double skin = 0.8;          ///< pairs are listed if they should come this near to touching
constexpr double furthestStray = 0.5; ///< from its expected path, before the list is made again
constexpr double safeOverlap = 0.3;
constexpr double safeClosing = 0.6;

constexpr int longestHorizon = 48; // substeps

/// A Verlet list: the pairs that could touch while every particle stays near the path that it was on.
struct NearList {
    std::vector<ParticlePair> pairs;
    std::vector<ParticlePair> touching;
    Vector<anySize> places;
    Vector<anySize> moves; ///< in a substep
};
thread_local NearList nearList;

} // namespace

bool SelfCollision::hasStrayed() const
{
    double furthest = 0; // squared
    withWidestVectors([&, places = triples(nearList.places), moves = triples(nearList.moves),
                       at = triples(net_.x), age = 1.0 * age_] {
        furthest = largestInBlocks(net_.padded, [&](Index i) {
            const Vec3 stray = at[i] - places[i] - moves[i] * age;
            return dot(stray, stray);
        });
    });
    return furthest > square(furthestStray * thickness_);
}

/// Those that no link holds apart: across a cut, or the diagonal of a cell that is well sheared.
void SelfCollision::addNeighbours(Index down, Index aside)
{
    const Index columns = net_.rowLength();
    const auto at = triples(net_.x);
    const auto moves = triples(nearList.moves);
    const Index offset = down * columns + aside;
    const auto threads = std::ranges::find_if(
        net_.links, [&](const LinkSet& set) { return set.offset == offset && !set.brace; });
    const float* const alive = threads == net_.links.end() ? nullptr : threads->alive.data();
    const double nearest = square(1.3 * thickness_);
    for (Index first = 0, end = offset > 0 ? net_.count - offset : 0; first < end; first += blockSize) {
        Each<float> isNear{};
        withWidestVectors([&] {
            acrossBlock([&](Index k) {
                const Index i = first + k;
                const Vec3 now = at[i + offset] - at[i];
                const Vec3 later = now + (moves[i + offset] - moves[i]) * horizon_;
                isNear[k] = std::min(dot(now, now), dot(now, later)) < nearest ? 1 : 0;
            });
            if (alive != nullptr) {
                acrossBlock([&](Index k) { isNear[k] = 1 - alive[first + k]; });
            }
        });
        for (Index i = first; isNear != Each<float>{} && i < std::min(end, first + blockSize); ++i) {
            if (isNear[i - first] > 0 && i % columns + aside >= 0 && i % columns + aside < columns) {
                nearList.pairs.push_back({static_cast<int>(i), static_cast<int>(i + offset)});
            }
        }
    }
}

void SelfCollision::search(int horizon)
{
    age_ = 0;
    horizon_ = horizon;
    withWidestVectors([&] {
        nearList.places = net_.x;
        nearList.moves = net_.x - Eigen::Map<const Vector<anySize>>(before_.x, net_.x.size());
    });
    measured_ = findNearParticles(net_, {before_.x, before_.y, before_.z}, horizon, (1 + skin) * thickness_,
                                  nearList.pairs);

    double fastest = 0; // squared
    const auto moves = triples(nearList.moves);
    for (const auto& [a, b] : nearList.pairs) {
        fastest = std::max(fastest, dot(moves[b] - moves[a], moves[b] - moves[a]));
    }
    risk_ = std::max(risk_, std::sqrt(fastest) / (safeClosing * thickness_));
    for (const auto& [down, aside] : {std::pair<Index, Index>{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
        addNeighbours(down, aside);
    }
}

/// Only the part of the push that stops them closing becomes velocity, so it makes no energy. Friction takes
/// at most μ times as much.
inline void SelfCollision::part(int a, int b)
{
    const auto at = triples(net_.x);
    const Vec3 apart = at[b] - at[a];
    const double distance = length(apart);
    const double inverseMass = double{net_.inverseMass[a]} + net_.inverseMass[b];
    const double depth = thickness_ - distance;
    if (!(depth > 0 && distance > 0 && inverseMass > 0)) {
        return;
    }
    const Vec3 normal = apart / distance;
    const Vec3 relative = apart - (before_[b] - before_[a]);
    const double closing = -dot(relative, normal);
    const double stopped = std::clamp(closing, 0.0, depth);
    const Vec3 sliding = relative + normal * closing;
    const Vec3 push =
        normal * depth - sliding * std::min(1.0, friction_ * stopped / (length(sliding) + 1e-300));
    const Vec3 unfelt = normal * (depth - stopped);

    const double shareOfB = net_.inverseMass[b] / inverseMass;
    at.set(a, at[a] - push * (1 - shareOfB));
    at.set(b, at[b] + push * shareOfB);
    before_.set(a, before_[a] - unfelt * (1 - shareOfB));
    before_.set(b, before_[b] + unfelt * shareOfB);
    risk_ = std::max(risk_, depth / (safeOverlap * thickness_));
}

void SelfCollision::resolve(int substepsLeft)
{
    if (++age_ > horizon_ || (age_ % 2 == 0 && hasStrayed())) {
        search(std::min(substepsLeft, longestHorizon));
    }

    // Most do not touch. Sifting them out first leaves no branch to be mispredicted.
    const auto at = triples(net_.x);
    const std::span<const ParticlePair> near = nearList.pairs;
    nearList.touching.resize(std::max(nearList.touching.size(), near.size() + 1));
    ParticlePair* const touching = nearList.touching.data();
    std::size_t count = 0;
    for (const double least = square(thickness_); const ParticlePair& pair : near) {
        const Vec3 apart = at[pair[1]] - at[pair[0]];
        touching[count] = pair;
        count += static_cast<std::size_t>(dot(apart, apart) < least);
    }
    // Neighbours in the list share a particle, and each would wait for the last.
    constexpr std::size_t stride = 5;
    for (std::size_t first = 0; first < stride; ++first) {
        for (std::size_t i = first; i < count; i += stride) {
            part(touching[i][0], touching[i][1]);
        }
    }
}

} // namespace timestep
