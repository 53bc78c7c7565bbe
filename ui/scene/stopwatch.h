#pragma once

#include "ui/model/player.h"

#include <QWidget>

namespace timestep {

class FlatButton;

/// Times a stretch of the run. It counts simulated seconds, so it can be started and stopped on single
/// steps, and follows the timeline.
class Stopwatch : public QWidget {
    Q_OBJECT

public:
    Stopwatch(Player& player, QWidget* parent);

    double reading() const;

    /// Puts its lower right corner there, or as far from there as it has been dragged.
    void anchorTo(QPoint corner);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void press();
    void follow();

    Player& player_;
    FlatButton* button_;
    QPoint anchor_;
    QPoint dragged_;
    QPoint heldAt_;
    std::optional<double> started_;
    std::optional<double> stopped_;
};

} // namespace timestep
