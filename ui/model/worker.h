#pragma once

#include "workbench/lab/workers.h"

#include <QTimer>
#include <deque>
#include <memory>

namespace timestep {

/// The one way in which the window has work done in the background. Jobs run one at a time, in order: on a
/// thread of their own, or where there are none, in slices between the window's events.
class Worker : public QObject {
    Q_OBJECT

public:
    using Job = std::function<Task<>(Headway&)>;
    /// It is called on the window's thread, with whatever the job threw, even if the job was cancelled.
    using Done = std::function<void(const std::exception_ptr&)>;

    /// Of the workers that are made from now on. TIMESTEP_NO_THREADS=1 switches it off.
    static inline bool usesThreads = QT_CONFIG(thread) && qEnvironmentVariableIsEmpty("TIMESTEP_NO_THREADS");

    Worker();
    ~Worker() override;

    std::shared_ptr<Headway> start(Job job, Done done);
    /// A job that cannot be put down.
    static Job inOneGo(std::function<void()> work);
    /// With no threads, works a slice now, and delivers what is done. A browser spends 4 ms on each turn of
    /// the event loop.
    void hurry();
    /// Returns once no job is left. Their `Done`s come later, as usual.
    void finishAll();

private:
    struct Running;
    struct Thread;

    void runSlice(bool mayPause);
    void report(const std::shared_ptr<Running>& running);

    std::unique_ptr<Thread> thread_;
    std::deque<std::shared_ptr<Running>> sliced_;
    QTimer slicer_;
};

QString messageOf(const std::exception_ptr& error);

} // namespace timestep
