#pragma once

#include "engine/particles/net.h"
#include "lessons/jelly/settings.h"

namespace timestep::jelly {

/// A flat soft body.
struct Blob {
    Net net;
    std::vector<Index> outline; ///< its particles, anticlockwise
    double spacing;

    /// Inside the outline, with the particles at `x`. A part that is inside out counts against it.
    double area(const Vector<anySize>& x) const;
};

/// The block, wheel or ball, at rest about the origin.
Blob makeBlob(const Settings& p);

} // namespace timestep::jelly
