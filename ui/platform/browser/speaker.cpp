#include "ui/sound/speaker.h"

#include "ui/platform/browser/page.h"

namespace timestep {

bool playSamples(const qint16* samples, int count, int rate)
{
    return page().call<bool>("play", emscripten::val(emscripten::typed_memory_view(count, samples)), rate);
}

} // namespace timestep
