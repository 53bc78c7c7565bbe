#pragma once

#include "engine/lab/workers.h"
#include "engine/sim/experiment.h"
#include "engine/sim/table.h"

#include <QString>

namespace timestep {

/// Where files come from and go. Each throws, with a message for the user, if it cannot do all that was
/// asked, and may be called from any thread.
class DocumentStore {
public:
    virtual ~DocumentStore() = default;

    virtual Document read(const QString& path) const = 0;
    virtual void write(const QString& path, const Document& document) const = 0;
    /// Changes whenever the file's contents do. Empty if there is no such file. It never throws.
    virtual QByteArray fingerprint(const QString& path) const = 0;

    virtual Table readTable(const QString& path) const = 0;
    /// Every row of every lane, up to `seconds`. If it is cancelled, no file is left.
    virtual void writeRows(const QString& path, const Document& document, double seconds, bool decimalComma,
                           Headway& headway) const = 0;
    virtual void writeBytes(const QString& path, const QByteArray& bytes) const = 0;
};

} // namespace timestep
