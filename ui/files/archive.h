#pragma once

#include <QByteArray>

namespace timestep {

/// The bytes themselves, or if they are a zip, the one table in it. Refuses a workbook, and one that is over
/// `most` bytes when it is unpacked.
QByteArray tableIn(const QByteArray& bytes, qint64 most);

} // namespace timestep
