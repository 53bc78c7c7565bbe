#include "app/commands/termination.h"

#ifdef Q_OS_UNIX

#include <QSocketNotifier>

#include <array>
#include <csignal>
#include <unistd.h>

namespace timestep {

namespace {

std::array<int, 2> pipeEnds{}; // a signal handler may do little more than write to one

extern "C" void noteTermination(int signal)
{
    // A session that ends may send SIGHUP and SIGTERM together, so each is caught once.
    std::signal(signal, SIG_DFL);
    [[maybe_unused]] const auto written = write(pipeEnds[1], "!", 1);
}

} // namespace

void onTermination(QObject& context, std::function<void()> respond)
{
    if (pipe(pipeEnds.data()) != 0) {
        return;
    }
    auto* notifier = new QSocketNotifier(pipeEnds[0], QSocketNotifier::Read, &context);
    QObject::connect(notifier, &QSocketNotifier::activated, &context,
                     [notifier, respond = std::move(respond)] {
                         notifier->setEnabled(false);
                         respond();
                     });
    for (const int signal : {SIGTERM, SIGHUP, SIGINT}) {
        if (std::signal(signal, noteTermination) == SIG_IGN) { // as under nohup
            std::signal(signal, SIG_IGN);
        }
    }
}

} // namespace timestep

#else

// Other systems announce a logout by QGuiApplication::commitDataRequest alone.
void timestep::onTermination(QObject& /*context*/, std::function<void()> /*respond*/) {}

#endif
