#pragma once

#include "ui/model/time_window.h"
#include "ui/model/worker.h"
#include "workbench/run/snapshot.h"

#include <QElapsedTimer>
#include <QTimer>

namespace timestep {

/// False for a game, which waits until its player is ready, and for curves that are yet to be predicted.
bool playsAtOnce(const Document& document);

/// The clock. It decides which time to show, asks its worker for it, and announces the snapshot.
/// Speed, frame rate and stalls change only which times are asked for, never what is found there.
class Player : public QObject {
    Q_OBJECT

public:
    Player();

    /// Shows `document` at the present time.
    void show(const Document& document);

    /// Shows `document` at its own time, with nothing recorded beyond that.
    void start(const Document& document);

    void play();
    void resume(); ///< as `play`, but never from the start
    void pause();
    void seek(double t);
    void stopJump();
    void stepForward();
    void stepBack();
    void setSpeed(double speed);
    /// Shows a phase inside the step, counting from 1, until the clock moves. Step then goes from phase to
    /// phase.
    void setPhase(int phase);
    int phase() const { return request_.phase; }
    void beginPhases();
    /// Whether a walk-through has begun, and has more to show.
    bool hasNextPhase() const { return phase() > 0 && snapshot_ && phase() < snapshot_->phaseCount(); }
    /// After the last comes the step as it ends.
    void nextPhase();

    /// Moves on as if this much wall-clock time had passed. The frame timer calls it while playing.
    void advance(double seconds);

    void setProbe(std::optional<double> t);
    void setColumns(int columns);
    void setWantsArithmetic(bool wanted); ///< it is worked out only while paused
    void setWantsEvents(bool wanted) { request_.wantsEvents = wanted; }
    void zoomTime(bool in, double anchor);
    void resetZoom();

    bool isPlaying() const { return timer_.isActive(); }
    bool hasEnded() const
    {
        return snapshot_ && snapshot_->ended && snapshot_->clock == request_.clock &&
               snapshot_->request.experiment == request_.experiment;
    }
    /// It has ended, and no input could start it again.
    bool isOver() const;
    double speed() const { return speed_; }

    /// The time of the latest step, which is what an input made now is stamped with.
    double now() const;

    /// The speed really achieved, if the machine cannot keep up.
    std::optional<double> slowedTo() const;

    /// How far a jump that takes several frames has got, from 0 to 1.
    std::optional<double> progress() const;

    /// Whether the last snapshot shows all that has been asked for.
    bool isSettled() const { return !waiting_ && !stale_; }

    /// Null until the first has arrived.
    const std::shared_ptr<const Snapshot>& snapshot() const { return snapshot_; }

signals:
    /// Use the snapshot that comes with it: an earlier receiver may have restarted the run.
    void shown(const std::shared_ptr<const timestep::Snapshot>& snapshot);
    void playingChanged(bool playing);
    void speedChanged(double speed);

private:
    void halt();
    void moveTo(double t, bool stopsAtEvents = false);
    void refresh();
    void receive(const std::shared_ptr<const Snapshot>& snapshot);

    QTimer timer_;
    QElapsedTimer sinceTick_;
    Request request_;
    TimeWindow window_;
    std::shared_ptr<const Snapshot> snapshot_;
    double speed_ = 1;
    double pace_ = 1;      ///< the share of the wanted speed that was achieved lately
    double owed_ = 0;      ///< wall-clock seconds that passed while the thread was busy
    double committed_ = 0; ///< a time that must be reached, however long that takes
    double span_ = 10;
    bool halted_ = false; ///< it stopped by itself, so a fresh start plays
    bool waiting_ = false;
    bool stale_ = false;
    bool forget_ = false;
    bool wantsArithmetic_ = false;
    Timeline timeline_; ///< touched only by the worker
    Worker physics_;    ///< last, since it waits for its job as it goes
};

} // namespace timestep
