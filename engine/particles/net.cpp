#include "engine/particles/net.h"

#include "engine/math/wide.h"

namespace timestep {

Net::Net(Index particles, Index particlesInRow, Index longestOffset, double wholeMass)
    : count(particles), rowLength(particlesInRow), padded(inWholeBlocks(particles)),
      margin(inWholeBlocks(longestOffset) + blockSize), mass(wholeMass / static_cast<double>(particles)),
      x(Vector<anySize>::Zero(3 * (padded + margin))), v(x), lightness(Floats::Zero(padded + margin))
{
    lightness.head(count) = 1;
}

double Net::largestStrain(const LinkSet& set) const
{
    double longest = 0; // squared
    withWidestVectors([&] {
        longest = largestInBlocks(padded, [&, at = triples(x)](Index i) {
            const Vec3 d = at[i + set.offset] - at[i];
            return set.alive[i] * dot(d, d);
        });
    });
    return std::max(0.0, std::sqrt(longest) / set.rest - 1);
}

double Net::elasticEnergy(const LinkSet& set, double stiffness) const
{
    double squares = 0;
    withWidestVectors([&] {
        squares = sumInBlocks(stiffness > 0 ? padded : 0, [&, at = triples(x)](Index i) {
            const double extension = length(at[i + set.offset] - at[i]) - set.rest;
            return set.alive[i] * extension * extension;
        });
    });
    return stiffness * squares / 2;
}

Net::Totals Net::totals() const
{
    Totals sums{};
    withWidestVectors([&] {
        const auto mean = [&](const double* values) {
            return sumInBlocks(padded, [&](Index i) { return values[i]; }) / static_cast<double>(count);
        };
        const auto at = triples(x);
        const auto moving = triples(v);
        sums = {{mean(at.x), mean(at.y), mean(at.z)},
                {mean(moving.x), mean(moving.y), mean(moving.z)},
                mass / 2 * sumInBlocks(v.size(), [&](Index i) { return v[i] * v[i]; })};
    });
    return sums;
}

double Net::magnitude() const
{
    double largest = 0;
    withWidestVectors([&] {
        largest =
            largestInBlocks(x.size(), [&](Index i) { return std::max(std::abs(x[i]), std::abs(v[i])); });
    });
    return largest;
}

std::size_t Net::bytes() const
{
    return 2 * x.size() * sizeof(double) + (links.size() + 1) * lightness.size() * sizeof(float);
}

} // namespace timestep
