#pragma once

#include "ui/model/worker.h"

#include <QWidget>

namespace timestep {

/// Is told whether something was done. If not, it was cancelled, or the reason has been shown.
using Then = std::function<void(bool isDone)>;

/// Work on files, in the background. If it takes more than a moment, a dialog shows its progress.
class Busy : public QObject {
    Q_OBJECT

public:
    struct Words {
        QString doing;
        QString failure;
        bool canStop = false;
    };

    explicit Busy(QWidget* window) : window_(window) {}

    void run(const Words& words, Worker::Job job, const Then& then);
    bool isIdle() const { return jobs_ == 0; }
    /// So that a second Save, or a Quit, sees what the first has done.
    void whenIdle(const std::function<void()>& action);
    /// Stops what can be stopped, and waits for the rest. It must come before whatever the jobs use is
    /// destroyed.
    void windUp();

signals:
    void finished();
    void leaving();

private:
    QWidget* window_;
    int jobs_ = 0;
    Worker worker_;
};

} // namespace timestep
