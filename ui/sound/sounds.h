#pragma once

#include "ui/model/session.h"

namespace timestep {

/// Turns hits into samples: a click for a bounce and a thud for a dead one, louder with the impulse.
class ImpactMixer {
public:
    static constexpr int rate = 44100;

    void add(const Event& impact);
    /// The next `count`, or none while all is silent.
    std::vector<qint16> take(std::size_t count);

private:
    std::vector<float> coming_;
};

/// Plays the hits that playback passes, once it is switched on.
class Sounds : public QObject {
    Q_OBJECT

public:
    explicit Sounds(Player& player) : player_(player) {}

    bool isOn() const { return play_ != nullptr; }
    /// False if it should be on, but the machine has no sound.
    bool setOn(bool on);

private:
    void follow(const std::shared_ptr<const Snapshot>& shown);

    Player& player_;
    bool (*play_)(const qint16* samples, int count, int rate) = nullptr;
    ImpactMixer mixer_;
    QElapsedTimer sinceLast_;
    double heardUpTo_ = 0;
};

} // namespace timestep
