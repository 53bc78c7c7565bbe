#pragma once

#include "engine/rigid/realtime/movers.h"

namespace timestep {

/// The world's pins during one realtime step, each solved alone as a very stiff spring.
class SoftPins {
public:
    SoftPins(World& world, Movers& movers, double h)
        : world_(world), movers_(movers), h_(h), arms_(world.pins.size())
    {
        place();
    }

    /// Finds where the pins are, once the bodies have moved.
    void place();
    /// Applies the forces of the last substep again, or else forgets them.
    void warmStart(bool isWanted);
    void solve(Softness softness);

private:
    struct Arms {
        Vec2 a;
        Vec2 b;
        Vec2 gap;
        double twist;
    };

    void apply(std::size_t pin, Vec2 impulse, double twisting);

    World& world_;
    Movers& movers_;
    double h_;
    std::vector<Arms> arms_;
};

} // namespace timestep
