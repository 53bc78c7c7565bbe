#include "ui/sound/speaker.h"

#include <QCoreApplication>
#include <QLibrary>

namespace timestep {

bool playSamples(const qint16* samples, int count, int rate)
{
    static decltype(&playSamples) play = nullptr;
    for (const char* folder : {"/", "/" TIMESTEP_MODULES_FROM_PROGRAM "/"}) {
        if (play == nullptr) {
            play = reinterpret_cast<decltype(play)>(QLibrary::resolve(
                QCoreApplication::applicationDirPath() + folder + "timestep-sound", "timestepPlay"));
        }
    }
    return play != nullptr && play(samples, count, rate);
}

} // namespace timestep
