#pragma once

#include "lessons/cloth/fabric.h"
#include "lessons/cloth/sight.h"

namespace timestep::cloth {

/// The point of the Cut tool, which is a line of sight. It severs each thread that it passes, or that passes
/// it.
struct Blade {
    Vec2 at;
    Sight sight;

    void moveTo(Vec2 to, Fabric& fabric);

    /// After a step from these places.
    void cutWhatPassed(const Vector<anySize>& before, Fabric& fabric) const;
};

} // namespace timestep::cloth
