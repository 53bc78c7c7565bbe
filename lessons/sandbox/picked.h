#pragma once

#include "lessons/sandbox/settings.h"
#include "workbench/run/experiment.h"

#include <vector>

namespace timestep::sandbox {

/// What is selected. It is kept in cosmetic parameters, so that undo brings it back.
struct Picked {
    enum class Kind { Nothing, Body, Joint, Spring, Zone };

    Kind kind = Kind::Nothing;
    int number = 0;
    std::vector<int> others; ///< more bodies, with higher numbers, in order

    bool operator==(const Picked&) const = default;

    /// Nothing, for none.
    static Picked ofBodies(std::vector<int> bodies);
    static Picked ofLink(const Scene& scene, int link);

    /// If it is just one.
    std::optional<int> body() const
    {
        return kind == Kind::Body && others.empty() ? std::optional(number) : std::nullopt;
    }
    std::vector<int> bodies() const;
    std::optional<int> link(const Scene& scene) const;
};

Bindings<Settings> pickedParameters();

/// Without whatever the scene no longer has.
Picked pickedIn(const Scene& scene, const Settings& p);

/// A body that can move, a joint or a spring is also graphed.
void pick(Document& document, const Picked& picked);
void pickAll(Document& document);

} // namespace timestep::sandbox
