#include "ui/lab/study_runner.h"

namespace timestep {

namespace {

constexpr int aMoment = 300; // ms

} // namespace

void StudyRunner::ask(const Document& document)
{
    next_ = document;
    if (!isBusy()) {
        startNext();
    } else if (running_.elapsed() > aMoment) {
        headway_->cancelled = true;
    }
}

void StudyRunner::cancel()
{
    next_.reset();
    if (isBusy()) {
        headway_->cancelled = true;
    }
}

std::optional<double> StudyRunner::progress() const
{
    return isBusy() && running_.elapsed() > aMoment ? std::optional(std::min(1.0, headway_->done.load()))
                                                    : std::nullopt;
}

void StudyRunner::startNext()
{
    headway_ = std::make_shared<Headway>();
    running_.start();
    pool_.start([this, document = *std::exchange(next_, std::nullopt), headway = headway_] {
        std::shared_ptr<const Findings> findings;
        QString reason;
        try {
            findings = std::make_shared<const Findings>(laboratory_.investigate(document, *headway));
        } catch (const Refusal& refusal) {
            reason = QString::fromUtf8(refusal.what());
        }
        QMetaObject::invokeMethod(this, [this, findings, reason] {
            const bool isWanted = !std::exchange(headway_, nullptr)->cancelled;
            if (next_) {
                startNext();
            }
            if (isWanted) {
                findings ? emit found(findings) : emit refused(reason);
            }
        });
    });
}

} // namespace timestep
