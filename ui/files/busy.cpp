#include "ui/files/busy.h"

#include "ui/theme/dialogs.h"

#include <QProgressBar>
#include <QProgressDialog>

namespace timestep {

void Busy::run(const Words& words, Worker::Job job, const Then& then)
{
    constexpr int aMoment = 100; // ms
    constexpr int notches = 1000;
    auto* ticker = new QTimer(this);
    const auto progress = std::make_shared<std::unique_ptr<QProgressDialog>>();
    const auto isStopped = std::make_shared<bool>();
    ++jobs_;
    const auto headway = worker_.start(std::move(job), [=, this](const std::exception_ptr& error) {
        progress->reset();
        delete ticker;
        --jobs_;
        if (error) {
            warn(window_, words.failure + "\n\n" + messageOf(error));
        }
        then(!error && !*isStopped);
        emit finished();
    });
    const auto stop = [=] { headway->cancelled = *isStopped = words.canStop; };
    connect(this, &Busy::leaving, ticker, stop);
    connect(ticker, &QTimer::timeout, this, [=, this] {
        if (!*progress) {
            *progress = std::make_unique<QProgressDialog>(words.doing, words.canStop ? tr("Stop") : QString(),
                                                          0, words.canStop ? notches + 1 : 0, window_);
            connect(progress->get(), &QProgressDialog::canceled, ticker, stop);
            (*progress)->open();
        }
        // The dialog's own setValue would run the event loop.
        (*progress)->findChild<QProgressBar*>()->setValue(
            words.canStop ? static_cast<int>(notches * headway->done) : 0);
    });
    ticker->start(aMoment);
}

void Busy::windUp()
{
    emit leaving();
    worker_.finishAll();
}

void Busy::whenIdle(const std::function<void()>& action)
{
    if (isIdle()) {
        action();
    } else {
        connect(
            this, &Busy::finished, this, [this, action] { whenIdle(action); }, Qt::SingleShotConnection);
    }
}

} // namespace timestep
