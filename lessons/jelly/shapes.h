#pragma once

#include "engine/particles/net.h"
#include "lessons/jelly/settings.h"

namespace timestep::jelly {

/// A flat soft body.
struct Blob {
    Net net;
    std::vector<Index> outline; ///< its particles, anticlockwise
    double spacing;

    /// A corner of a cell, with the next and the last corners anticlockwise, and twice its triangle's area at
    /// rest.
    struct Corner {
        std::array<Index, 3> particles;
        double restArea;

        double area(const Triples<const double>& at) const
        {
            return cross(at[particles[1]] - at[particles[0]], at[particles[2]] - at[particles[0]]).z;
        }
    };
    std::vector<Corner> corners{};

    /// Inside the outline, with the particles at `x`. A part that is inside out counts against it.
    double area(const Vector<anySize>& x) const;
};

/// The block, wheel or ball, at rest about the origin.
Blob makeBlob(const Settings& p);

} // namespace timestep::jelly
