#include "ui/model/worker.h"

#include <QCoreApplication>
#include <QDeadlineTimer>

#if QT_CONFIG(thread)
#include <QThreadPool>

struct timestep::Worker::Thread : QThreadPool {
    Thread()
    {
        setMaxThreadCount(1);
        setExpiryTimeout(-1); // the solvers keep working space with their thread
    }
};
#else
struct timestep::Worker::Thread { // none is ever made
    void start(const std::function<void()>& /*job*/) {}
    void waitForDone() {}
};
#endif

namespace timestep {

struct Worker::Running {
    Job job; ///< which must outlive its task
    Done done;
    std::shared_ptr<Headway> headway = std::make_shared<Headway>();
    std::optional<Task<>> task;
    std::exception_ptr error;

    /// False once it is over.
    bool resume()
    {
        try {
            if (!task) {
                task.emplace(job(*headway));
            }
            if (!headway->cancelled && task->resume()) {
                return true;
            }
            if (!headway->cancelled) {
                task->result();
            }
        } catch (...) {
            error = std::current_exception();
        }
        task.reset();
        return false;
    }
};

Worker::Worker() : thread_(usesThreads ? std::make_unique<Thread>() : nullptr)
{
    connect(&slicer_, &QTimer::timeout, this, [this] { runSlice(true); });
}

Worker::~Worker()
{
    finishAll();
}

Worker::Job Worker::inOneGo(std::function<void()> work)
{
    return [work = std::move(work)](Headway& /*headway*/) -> Task<> {
        work();
        co_return {};
    };
}

std::shared_ptr<Headway> Worker::start(Job job, Done done)
{
    const auto running = std::make_shared<Running>();
    running->job = std::move(job);
    running->done = std::move(done);
    running->headway->mayUseThreads = thread_ != nullptr;
    if (thread_) {
        thread_->start([this, running] {
            while (running->resume()) {
            }
            report(running);
        });
    } else {
        sliced_.push_back(running);
        slicer_.start(0);
    }
    return running->headway;
}

void Worker::runSlice(bool mayPause)
{
    constexpr int slice = 8; // ms: half a frame
    const QDeadlineTimer end(mayPause ? slice : -1, Qt::PreciseTimer);
    while (!sliced_.empty() && !end.hasExpired()) {
        if (!sliced_.front()->resume()) {
            report(sliced_.front());
            sliced_.pop_front();
        }
    }
    if (sliced_.empty()) {
        slicer_.stop();
    }
}

void Worker::report(const std::shared_ptr<Running>& running)
{
    QMetaObject::invokeMethod(
        this, [running] { running->done(running->error); }, Qt::QueuedConnection);
}

void Worker::hurry()
{
    if (!thread_) {
        runSlice(true);
        QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    }
}

void Worker::finishAll()
{
    if (thread_) {
        thread_->waitForDone();
    }
    runSlice(false);
}

QString messageOf(const std::exception_ptr& error)
{
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& thrown) {
        return QString::fromUtf8(thrown.what());
    }
}

} // namespace timestep
