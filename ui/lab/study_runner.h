#pragma once

#include "engine/lab/laboratory.h"

#include <QElapsedTimer>
#include <QThreadPool>

namespace timestep {

/// Runs studies away from the window's thread. Only the latest request matters.
class StudyRunner : public QObject {
    Q_OBJECT

public:
    StudyRunner() { pool_.setMaxThreadCount(1); }
    ~StudyRunner() override { cancel(); }

    /// One that has only just begun is left to finish first, so that results keep up with a slider.
    void ask(const Document& document);
    void cancel();

    bool isBusy() const { return headway_ != nullptr; }
    /// From 0 to 1, once it has taken more than a moment.
    std::optional<double> progress() const;

signals:
    void found(std::shared_ptr<const timestep::Findings> findings);
    void refused(const QString& reason);

private:
    void startNext();

    Laboratory laboratory_; ///< touched only by the pool's one thread
    std::optional<Document> next_;
    std::shared_ptr<Headway> headway_;
    QElapsedTimer running_;
    QThreadPool pool_; ///< last, since it waits for its job as it goes
};

} // namespace timestep
