#pragma once

#include "engine/particles/net.h"
#include "lessons/cloth/settings.h"

#include <functional>

namespace timestep::cloth {

/// A grid of particles, numbered along its rows from the top left, and the threads that are still whole.
class Fabric {
public:
    explicit Fabric(const Settings& p);

    Net net;
    Index columns;
    Index rows;
    double cell;    ///< m
    LinkSet across; ///< the threads along the rows
    LinkSet down;

    double size() const { return cell * static_cast<double>(std::max<Index>({2, columns, rows}) - 1); }
    bool isPinned(Index i) const { return net.inverseMass[i] == 0; }
    bool isWhole() const { return whole_; }

    /// Chooses which links act.
    void setLinks(const Settings& p);

    /// Breaks each thread for which `breaks(set, i)`, and the braces that span it.
    void breakThreads(const std::function<bool(const LinkSet&, Index)>& breaks);

    /// From the neighbour before particle i to the one after it, by whichever of those threads are whole.
    Vec3 tangent(const LinkSet& threads, Index i) const
    {
        const bool joinedBefore = i >= threads.offset && threads.alive[i - threads.offset] > 0;
        return net.position(threads.alive[i] > 0 ? i + threads.offset : i) -
               net.position(joinedBefore ? i - threads.offset : i);
    }
    /// Of length 1, or 0 for a particle on a loose thread.
    Vec3 normal(Index i) const { return unit(cross(tangent(down, i), tangent(across, i))); }

    std::size_t bytes() const { return net.bytes() + 2 * across.alive.size() * sizeof(float); }

private:
    void pin(const std::string& which);
    void relink();
    void findFaces();

    bool threadsAct_ = true;
    bool shear_ = false;
    bool bend_ = false;
    bool whole_ = true;
};

} // namespace timestep::cloth
