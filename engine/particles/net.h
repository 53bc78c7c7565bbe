#pragma once

#include "engine/integrate/state.h"
#include "engine/math/vec3.h"
#include "engine/particles/padded.h"

#include <array>
#include <memory>
#include <optional>
#include <vector>

namespace timestep {

/// A vector for each particle, kept as all the x's, then the y's, then the z's.
template <class Number>
struct Triples {
    Number* x;
    Number* y;
    Number* z;

    Vec3 operator[](Index i) const { return {x[i], y[i], z[i]}; }
    void set(Index i, Vec3 value) const
    {
        x[i] = value.x;
        y[i] = value.y;
        z[i] = value.z;
    }
};

inline Triples<double> triples(Vector<anySize>& all)
{
    return {all.data(), all.data() + all.size() / 3, all.data() + all.size() / 3 * 2};
}

inline Triples<const double> triples(const Vector<anySize>& all)
{
    return {all.data(), all.data() + all.size() / 3, all.data() + all.size() / 3 * 2};
}

/// Working space for a vector per link, with zeros before the first.
class PaddedTriples {
public:
    Triples<double> fit(Index count, Index margin)
    {
        return {parts_[0].fit(count, margin), parts_[1].fit(count, margin), parts_[2].fit(count, margin)};
    }

private:
    std::array<Padded<double>, 3> parts_;
};

using Floats = Eigen::ArrayXf;

/// Links of one length, each from a particle i to the particle i + `offset`. In a grid, an offset of 1 runs
/// along the rows, and one of a row's length down the columns. Having no list of pairs to look up is what
/// lets a loop work on many links at once.
struct LinkSet {
    Index offset;
    double rest;  ///< m
    Floats alive; ///< for each particle, 1 if it has this link and 0 if not
    bool brace = false;
};

/// The numbers of a triangle's three particles.
using Face = std::array<int, 3>;

struct LinkDef {
    std::optional<double> length{}; ///< at rest; by default, the present one
    bool brace = false;             ///< it resists shear or bending, and may be softer than the rest
};

/// Equal point masses, and the links between them. Bad arguments throw `BadArgument`.
struct Net {
    explicit Net(double particleMass);

    /// Returns its number, counting from 0.
    Index addParticle(Vec3 position, Vec3 velocity = {});
    /// A step costs the number of particles × the number of `LinkSet`s. So number the particles in order
    /// along a rope, or row by row in a sheet, and give like links one length.
    void addLink(Index a, Index b, const LinkDef& def = {});
    /// A pinned particle stays where it is put.
    void setPinned(Index particle, bool isPinned = true);
    void setPosition(Index particle, Vec3 position);
    void setVelocity(Index particle, Vec3 velocity);
    /// Makes room for this many particles, and for links between numbers this far apart.
    void reserve(Index particles, Index longestOffset);

    double mass; ///< of each particle
    Index count = 0;
    Index columns = 0; ///< in a grid, where no link whose offset is under a block crosses the end of a row
    Index padded = 0;  ///< at least `count`, in whole blocks
    Index margin = 0;  ///< how far past that a link may look
    Vector<anySize> x;
    Vector<anySize> v;
    /// Each particle's 1/m, as a share of the usual: 0 for one that is pinned, and for the padding.
    Floats inverseMass;
    std::vector<LinkSet> links;
    std::shared_ptr<const std::vector<Face>>
        faces; ///< of a sheet, which a ball stops as well as its particles

    Index rowLength() const { return columns > 0 ? columns : count; }
    Vec3 position(Index i) const { return triples(x)[i]; }
    Vec3 velocity(Index i) const { return triples(v)[i]; }
    double strain(const LinkSet& set, Index i) const
    {
        return length(position(i + set.offset) - position(i)) / set.rest - 1;
    }

    /// A set with none of its links alive yet.
    LinkSet noLinks(Index offset, double rest, bool brace = false) const
    {
        return {offset, rest, Floats::Zero(padded), brace};
    }

    double largestStrain(const LinkSet& set) const; ///< 0 if none is stretched
    double elasticEnergy(const LinkSet& set, double stiffness) const;
    double elasticEnergy(double stiffness) const; ///< of all its links

    struct Totals {
        Vec3 centre; ///< of mass
        Vec3 velocity;
        double kinetic;
    };
    Totals totals() const;

    double lowest() const { return x.segment(x.size() / 3, count).minCoeff(); }
    double magnitude() const;
    std::size_t bytes() const;
};

/// What acts on the particles besides their links, as accelerations.
struct Surroundings {
    double gravity = 9.81;                ///< downward
    const Vector<anySize>* air = nullptr; ///< for each particle, and steady through the step
};

} // namespace timestep
