#pragma once

#include "ui/model/player.h"

#include <QWidget>

class QComboBox;

namespace timestep {

class Slider;

/// The actions that move the clock. The menus and the transport bar share them.
struct RunActions {
    QAction* play;
    QAction* restart;
    QAction* stepBack;
    QAction* step;
    QAction* slower;
    QAction* faster;
};

/// Restart, step back, play, step, the timeline, the time and the playback speed.
class TransportBar : public QWidget {
    Q_OBJECT

public:
    TransportBar(Player& player, const RunActions& actions);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void addSpeeds(const RunActions& actions);
    void addTimeline();
    void showSnapshot(const std::shared_ptr<const Snapshot>& shown);
    QString statusText() const;

    Player& player_;
    Slider* timeline_;
    QWidget* clock_;
    QComboBox* speeds_;
    double length_ = 1; ///< seconds along the timeline
    bool resume_ = false;
};

} // namespace timestep
