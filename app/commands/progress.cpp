#include "app/commands/progress.h"

#include "workbench/text/text.h"

#include <csignal>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace timestep {
namespace {

constexpr std::chrono::milliseconds updateInterval(250);

volatile std::sig_atomic_t wasInterrupted = 0;

extern "C" void noteInterrupt(int signal)
{
    wasInterrupted = 1;
    std::signal(signal, SIG_DFL); // a second Ctrl-C ends a program that is stuck writing
}

} // namespace

Progress::Progress() : next_(std::chrono::steady_clock::now() + 2 * updateInterval)
{
    std::signal(SIGINT, noteInterrupt);
    std::signal(SIGTERM, noteInterrupt);
}

Progress::~Progress()
{
    clear();
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
}

bool Progress::isDue()
{
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) {
        return false;
    }
    next_ = now + updateInterval;
    return true;
}

void Progress::show(double fraction)
{
    if (isatty(2) != 0) {
        std::fputs((tr("{:5.1f}% done; Ctrl-C stops", 100 * fraction) + "\r").c_str(), stderr);
        shown_ = true;
    }
}

void Progress::clear()
{
    if (shown_) {
        std::fputs("\x1b[K", stderr);
        shown_ = false;
    }
}

bool Progress::interrupted()
{
    return wasInterrupted != 0;
}

} // namespace timestep
