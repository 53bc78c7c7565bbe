#include "ui/sound/speaker.h"

#include <list>
#include <vector>
#include <windows.h>

namespace timestep {

bool playSamples(const qint16* samples, int count, int rate)
{
    struct Block {
        std::vector<qint16> samples;
        WAVEHDR header{};
    };
    static HWAVEOUT device = nullptr;
    static std::list<Block> queued; // Windows reads each in place, until it marks it done

    const auto perSecond = static_cast<DWORD>(rate);
    const WAVEFORMATEX format{WAVE_FORMAT_PCM, 1, perSecond, 2 * perSecond, 2, 16, 0};
    if (device == nullptr &&
        waveOutOpen(&device, WAVE_MAPPER, &format, 0, 0, CALLBACK_NULL) != MMSYSERR_NOERROR) {
        device = nullptr;
        return false;
    }
    while (!queued.empty() &&
           waveOutUnprepareHeader(device, &queued.front().header, sizeof(WAVEHDR)) != WAVERR_STILLPLAYING) {
        queued.pop_front();
    }
    if (count > 0) {
        Block& block = queued.emplace_back(Block{{samples, samples + count}});
        block.header.lpData = reinterpret_cast<char*>(block.samples.data());
        block.header.dwBufferLength = 2 * static_cast<DWORD>(count);
        waveOutPrepareHeader(device, &block.header, sizeof(WAVEHDR));
        waveOutWrite(device, &block.header, sizeof(WAVEHDR));
    }
    return true;
}

} // namespace timestep
