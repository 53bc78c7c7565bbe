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
    running_.start();
    const auto findings = std::make_shared<Findings>();
    const auto study = [this, findings,
                        document = *std::exchange(next_, std::nullopt)](Headway& headway) -> Task<> {
        *findings = co_await laboratory_.investigate(document, headway);
        co_return {};
    };
    headway_ = worker_.start(study, [this, findings](const std::exception_ptr& error) {
        const bool isWanted = !std::exchange(headway_, nullptr)->cancelled;
        if (next_) {
            startNext();
        }
        if (isWanted) {
            error ? emit refused(messageOf(error)) : emit found(findings);
        }
    });
}

} // namespace timestep
