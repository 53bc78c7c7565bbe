#pragma once

#include "ui/model/session.h"

#include <QTimer>
#include <random>

namespace timestep {

/// Turns hits into samples: a click for a bounce and a thud for a dead one, louder with the impulse.
/// A game's cues are a few notes each.
class ImpactMixer {
public:
    static constexpr int rate = 44100;

    void add(const Event& impact);
    void add(Cue::Kind cue);
    bool isSilent() const { return coming_.empty(); }
    /// The next `count`, or none while all is silent.
    std::vector<qint16> take(std::size_t count);

private:
    /// A note that dies away by `fading` per second. One of no pitch is a rumble.
    struct Tone {
        double pitch; ///< Hz
        double fading;
        double loudness;
        double delay = 0;
    };

    void add(const Tone& tone);

    std::vector<float> coming_;
    std::minstd_rand hiss_;
};

/// Plays the hits that playback passes, once it is switched on.
class Sounds : public QObject {
    Q_OBJECT

public:
    explicit Sounds(Player& player);

    bool isOn() const { return isOn_; }
    /// False if it should be on, but the machine has no sound.
    bool setOn(bool on);

private:
    void follow(const std::shared_ptr<const Snapshot>& shown);
    void feed();

    Player& player_;
    bool isOn_ = false;
    ImpactMixer mixer_;
    QElapsedTimer sinceLast_;
    QTimer feeding_;
    double heardUpTo_ = 0;
    bool wasPlaying_ = false;
};

} // namespace timestep
