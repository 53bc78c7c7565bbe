#include "ui/sound/sounds.h"

#include <QCoreApplication>
#include <QLibrary>

namespace timestep {

void ImpactMixer::add(const Event& impact)
{
    const double loudness = 0.5 * impact.impulse / (impact.impulse + 3) * std::min(1.0, impact.speed);
    const double pitch = 140 * std::pow(12, impact.restitution); // Hz
    const double fading = 30 + 120 * impact.restitution;         // per second
    const auto count = static_cast<std::size_t>(6 / fading * rate);
    coming_.resize(std::max(coming_.size(), count));
    for (std::size_t i = 0; i < count; ++i) {
        const double t = static_cast<double>(i) / rate;
        coming_[i] +=
            static_cast<float>(loudness * std::exp(-fading * t) *
                               (std::sin(2 * pi * pitch * t) + 0.4 * std::sin(2 * pi * 2.3 * pitch * t)));
    }
}

std::vector<qint16> ImpactMixer::take(std::size_t count)
{
    std::vector<qint16> samples(std::min(count, coming_.size()));
    std::transform(coming_.begin(), coming_.begin() + std::ssize(samples), samples.begin(),
                   [](float level) { return static_cast<qint16>(32000 * std::tanh(level)); });
    coming_.erase(coming_.begin(), coming_.begin() + std::ssize(samples));
    return samples;
}

bool Sounds::setOn(bool on)
{
    play_ = nullptr;
    for (const char* folder : {"/", "/" TIMESTEP_MODULES_FROM_PROGRAM "/"}) {
        if (on && play_ == nullptr) {
            play_ = reinterpret_cast<decltype(play_)>(QLibrary::resolve(
                QCoreApplication::applicationDirPath() + folder + "timestep-sound", "timestepPlay"));
        }
    }
    play_ = play_ != nullptr && play_(nullptr, 0, ImpactMixer::rate) ? play_ : nullptr;
    player_.disconnect(this);
    player_.setWantsEvents(isOn());
    if (isOn()) {
        heardUpTo_ = player_.now();
        sinceLast_.start();
        connect(&player_, &Player::shown, this, &Sounds::follow);
    }
    return isOn() == on;
}

void Sounds::follow(const std::shared_ptr<const Snapshot>& shown)
{
    constexpr int mostAtOnce = 6;
    const Snapshot& snapshot = *shown;
    const double from = std::exchange(heardUpTo_, snapshot.clock);
    int count = 0;
    for (const LaneShot& lane : snapshot.lanes) {
        for (const Event& event : lane.events) {
            const bool isPassed =
                event.t >= from && event.t < snapshot.clock && (player_.isPlaying() || snapshot.metEvent);
            if (isPassed && event.type == Event::Type::Impact && ++count <= mostAtOnce) {
                mixer_.add(event);
            }
        }
    }
    // A little ahead of the clock, so that a late frame leaves no gap; and all of it if no frame will follow.
    const qint64 milliseconds =
        player_.isPlaying() ? std::clamp<qint64>(sinceLast_.restart() + 4, 10, 100) : 120;
    const std::vector<qint16> samples =
        mixer_.take(static_cast<std::size_t>(milliseconds * ImpactMixer::rate / 1000));
    play_(samples.data(), static_cast<int>(samples.size()), ImpactMixer::rate);
}

} // namespace timestep
