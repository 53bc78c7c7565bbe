#include "ui/sound/sounds.h"

#include "ui/sound/speaker.h"

namespace timestep {

void ImpactMixer::add(const Tone& tone)
{
    const auto first = static_cast<std::size_t>(tone.delay * rate);
    const auto count = static_cast<std::size_t>(6 / tone.fading * rate);
    coming_.resize(std::max(coming_.size(), first + count));
    double rumble = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double t = static_cast<double>(i) / rate;
        rumble += 0.02 * (std::uniform_real_distribution(-12.0, 12.0)(hiss_) - rumble);
        const double wave = tone.pitch == 0 ? rumble
                                            : std::sin(2 * pi * tone.pitch * t) +
                                                  0.4 * std::sin(2 * pi * 2.3 * tone.pitch * t);
        coming_[first + i] += static_cast<float>(tone.loudness * std::exp(-tone.fading * t) * wave);
    }
}

void ImpactMixer::add(const Event& impact)
{
    add(Tone{140 * std::pow(12, impact.restitution), 30 + 120 * impact.restitution,
             0.5 * impact.impulse / (impact.impulse + 3) * std::min(1.0, impact.speed)});
}

void ImpactMixer::add(Cue::Kind cue)
{
    static const std::map<Cue::Kind, std::vector<Tone>> tunes{
        {Cue::Kind::Shot, {{0, 12, 0.7}, {70, 14, 0.5}}},
        {Cue::Kind::Bounce, {{520, 45, 0.3}}},
        {Cue::Kind::Thud, {{110, 25, 0.5}}},
        {Cue::Kind::Score, {{659, 14, 0.25}, {988, 10, 0.25, 0.09}}},
        {Cue::Kind::Miss, {{247, 12, 0.3}, {185, 8, 0.3, 0.13}}},
        {Cue::Kind::Win,
         {{523, 10, 0.25}, {659, 10, 0.25, 0.12}, {784, 10, 0.25, 0.24}, {1047, 6, 0.25, 0.36}}},
        {Cue::Kind::Crash, {{0, 5, 0.9}, {55, 6, 0.4}}},
        {Cue::Kind::Engine, {{0, 40, 0.15}}}};
    for (const Tone& tone : tunes.at(cue)) {
        add(tone);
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

Sounds::Sounds(Player& player) : player_(player)
{
    feeding_.setInterval(20);
    connect(&feeding_, &QTimer::timeout, this, &Sounds::feed);
}

bool Sounds::setOn(bool on)
{
    isOn_ = on && playSamples(nullptr, 0, ImpactMixer::rate);
    player_.disconnect(this);
    feeding_.stop();
    player_.setWantsEvents(isOn());
    if (isOn()) {
        heardUpTo_ = player_.now();
        wasPlaying_ = player_.isPlaying();
        connect(&player_, &Player::shown, this, &Sounds::follow);
    }
    return isOn() == on;
}

void Sounds::follow(const std::shared_ptr<const Snapshot>& shown)
{
    constexpr int mostAtOnce = 6;
    const Snapshot& snapshot = *shown;
    const double from = std::exchange(heardUpTo_, snapshot.clock);
    const bool isHeard = std::exchange(wasPlaying_, player_.isPlaying()) || player_.isPlaying();
    int count = 0;
    for (const LaneShot& lane : snapshot.lanes) {
        for (const Cue& cue : lane.frame.cues) {
            if (isHeard && cue.t > from && cue.t <= snapshot.clock + 1e-9 && ++count <= mostAtOnce) {
                mixer_.add(cue.kind);
            }
        }
        for (const Event& event : lane.events) {
            const bool isPassed =
                event.t >= from && event.t < snapshot.clock && (player_.isPlaying() || snapshot.metEvent);
            if (isPassed && event.type == Event::Type::Impact && ++count <= mostAtOnce) {
                mixer_.add(event);
            }
        }
    }
    if (!mixer_.isSilent() && !feeding_.isActive()) {
        feed();
    }
}

/// It keeps a little ahead of the clock, so that a late turn leaves no gap.
void Sounds::feed()
{
    const qint64 milliseconds = feeding_.isActive() ? std::min<qint64>(sinceLast_.elapsed() + 1, 100) : 60;
    sinceLast_.start();
    const std::vector<qint16> samples =
        mixer_.take(static_cast<std::size_t>(milliseconds * ImpactMixer::rate / 1000));
    playSamples(samples.data(), static_cast<int>(samples.size()), ImpactMixer::rate);
    mixer_.isSilent() ? feeding_.stop() : feeding_.start();
}

} // namespace timestep
