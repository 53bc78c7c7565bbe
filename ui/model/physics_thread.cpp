#include "ui/model/physics_thread.h"

namespace timestep {

PhysicsThread::PhysicsThread()
{
    inThread_.moveToThread(&thread_);
    thread_.start();
}

PhysicsThread::~PhysicsThread()
{
    thread_.quit();
    thread_.wait();
}

void PhysicsThread::ask(Request request, bool forgetRecord)
{
    QMetaObject::invokeMethod(&inThread_, [this, request = std::move(request), forgetRecord] {
        if (forgetRecord) {
            timeline_.clear();
        }
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(13);
        const auto snapshot = std::make_shared<const Snapshot>(takeSnapshot(timeline_, request, deadline));
        QMetaObject::invokeMethod(this, [this, snapshot] { emit answered(snapshot); });
    });
}

} // namespace timestep
