#pragma once

#include "engine/sim/snapshot.h"

#include <QThread>

namespace timestep {

/// Owns the timeline, on a thread of its own. Requests go in and snapshots come out through Qt's event
/// queues, so nothing is shared.
class PhysicsThread : public QObject {
    Q_OBJECT

public:
    PhysicsThread();
    ~PhysicsThread() override;

    /// Answered by one `answered`, after at most a frame's worth of stepping.
    void ask(Request request, bool forgetRecord);

signals:
    void answered(std::shared_ptr<const timestep::Snapshot> snapshot);

private:
    QThread thread_;
    QObject inThread_;
    Timeline timeline_; ///< touched only by the thread
};

} // namespace timestep
