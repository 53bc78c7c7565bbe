#include "ui/export/recorder.h"

#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep {

namespace {

constexpr int framesPerSecond = 25;
constexpr int longestRecording = 120; // seconds

int framesFor(double duration, double speed)
{
    if (duration / speed > longestRecording) {
        throw Refusal(tr("a recording can last {} s at most, which is {} s of this run", longestRecording,
                         numberText(longestRecording * speed)));
    }
    return std::max(1, static_cast<int>(std::lround(duration / speed * framesPerSecond)));
}

} // namespace

Recorder::Recorder(const Document& document, double duration, Picture::Of what, const PictureFormat& format)
    : picture_{.what = what, .format = format},
      request_{std::make_shared<const Experiment>(document.experiment.recording(document.view.graphs)),
               document.view,
               duration,
               {0, duration}},
      gif_(format.size.value_or(usualSize)), frameCount_(framesFor(duration, document.view.speed))
{
    picture_.format.size = format.size.value_or(usualSize);
    if (what == Picture::Of::Scene) {
        request_.view.graphs.clear();
    }
}

bool Recorder::advance()
{
    if (!end_) {
        const Snapshot whole = takeSnapshot(timeline_, request_,
                                            std::chrono::steady_clock::now() + std::chrono::milliseconds(40));
        end_ = whole.isComplete() ? std::optional(whole.clock) : std::nullopt;
        return true;
    }
    request_.clock = std::min(*end_, request_.window.high * frame_ / frameCount_);
    Snapshot snapshot = takeSnapshot(timeline_, request_);
    for (std::size_t graph = 0; graph < snapshot.graphs.size(); ++graph) {
        for (Curve& curve : snapshot.graphs[graph]) {
            std::erase_if(curve.points, [&](Vec2 point) {
                return request_.view.graphs[graph].againstTime() && point.x > snapshot.clock + 1e-9;
            });
        }
    }
    picture_.snapshot = std::make_shared<const Snapshot>(std::move(snapshot));
    // A run that ends early holds its last picture for a second.
    const bool hasEnded = request_.clock == *end_;
    gif_.add(imageOf(picture_), hasEnded ? 100 : 100 / framesPerSecond);
    return ++frame_ < frameCount_ && !hasEnded;
}

} // namespace timestep
