#pragma once

#include "ui/model/worker.h"
#include "workbench/lab/laboratory.h"

#include <QElapsedTimer>

namespace timestep {

/// Runs studies away from the window's thread. Only the latest request matters.
class StudyRunner : public QObject {
    Q_OBJECT

public:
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

    Laboratory laboratory_; ///< touched only by the worker
    std::optional<Document> next_;
    std::shared_ptr<Headway> headway_;
    QElapsedTimer running_;
    Worker worker_; ///< last, since it waits for its job as it goes
};

} // namespace timestep
