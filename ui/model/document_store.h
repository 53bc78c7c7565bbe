#pragma once

#include "engine/sim/experiment.h"

#include <QString>

namespace timestep {

/// Where Open and Save go. Each throws, with a message for the user, if it cannot do all that was asked.
class DocumentStore {
public:
    virtual ~DocumentStore() = default;
    virtual Document read(const QString& path) const = 0;
    virtual void write(const QString& path, const Document& document) const = 0;
};

} // namespace timestep
