#include "engine/particles/net.h"

#include "engine/math/bad_argument.h"
#include "engine/math/wide.h"

namespace timestep {

namespace {

void requireParticle(const Net& net, Index particle)
{
    require(particle >= 0 && particle < net.count, "the net has no particle with that number",
            BadArgument::Fault::UnknownId);
}

void requireFinite(Vec3 vector)
{
    require(std::isfinite(vector.x + vector.y + vector.z),
            "a particle's position and velocity must be finite");
}

} // namespace

Net::Net(double particleMass) : mass(particleMass)
{
    require(isPositive(mass), "a particle's mass must be positive");
}

void Net::reserve(Index particles, Index longestOffset)
{
    padded = std::max(padded, inWholeBlocks(particles));
    margin = std::max(margin, inWholeBlocks(longestOffset) + blockSize);
    const Index stride = padded + margin;
    for (Vector<anySize>* values : {&x, &v}) {
        const Vector<anySize> old = std::exchange(*values, Vector<anySize>::Zero(3 * stride));
        for (Index axis = 0; axis < 3; ++axis) {
            values->segment(axis * stride, count) = old.segment(axis * (old.size() / 3), count);
        }
    }
    inverseMass.conservativeResizeLike(Floats::Zero(stride));
    for (LinkSet& set : links) {
        set.alive.conservativeResizeLike(Floats::Zero(padded));
    }
}

Index Net::addParticle(Vec3 position, Vec3 velocity)
{
    requireFinite(position);
    requireFinite(velocity);
    if (count == padded) {
        reserve(count + 1 + count / 8, 0);
    }
    triples(x).set(count, position);
    triples(v).set(count, velocity);
    inverseMass[count] = 1;
    return count++;
}

void Net::addLink(Index a, Index b, const LinkDef& def)
{
    requireParticle(*this, a);
    requireParticle(*this, b);
    require(a != b, "a link needs two different particles", BadArgument::Fault::SameEnds);
    const double rest = def.length.value_or(length(position(a) - position(b)));
    require(isPositive(rest), "a link's length must be positive");

    const Index offset = std::abs(a - b);
    if (offset + blockSize > margin) {
        reserve(count, offset);
    }
    const auto set = std::ranges::find_if(links, [&](const LinkSet& one) {
        return one.offset == offset && one.brace == def.brace && std::abs(one.rest / rest - 1) < 1e-9;
    });
    (set != links.end() ? *set : links.emplace_back(noLinks(offset, rest, def.brace))).alive[std::min(a, b)] =
        1;
}

void Net::setPinned(Index particle, bool isPinned)
{
    requireParticle(*this, particle);
    triples(v).set(particle, isPinned ? Vec3{} : velocity(particle));
    inverseMass[particle] = isPinned ? 0 : 1;
}

void Net::setPosition(Index particle, Vec3 position)
{
    requireParticle(*this, particle);
    requireFinite(position);
    triples(x).set(particle, position);
}

void Net::setVelocity(Index particle, Vec3 velocity)
{
    requireParticle(*this, particle);
    requireFinite(velocity);
    triples(v).set(particle, velocity);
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

double Net::elasticEnergy(double stiffness) const
{
    double sum = 0;
    for (const LinkSet& set : links) {
        sum += elasticEnergy(set, stiffness);
    }
    return sum;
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
    return 2 * x.size() * sizeof(double) + (links.size() + 1) * inverseMass.size() * sizeof(float);
}

} // namespace timestep
