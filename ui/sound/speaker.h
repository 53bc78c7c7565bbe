#pragma once

#include <QtGlobal>

namespace timestep {

/// Queues mono 16-bit samples at `rate`. False if the machine has nothing to play them on. Each platform has
/// its own.
bool playSamples(const qint16* samples, int count, int rate);

} // namespace timestep
