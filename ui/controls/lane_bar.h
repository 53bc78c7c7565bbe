#pragma once

#include "ui/controls/lane_chip.h"

class QLabel;

namespace timestep {

/// What the lanes differ in, a chip for each, and a way to add one. It wraps when they do not fit a row.
class LaneBar : public QWidget {
    Q_OBJECT

public:
    /// With a lone lane there are no chips, and the rest goes in the title's row. Otherwise it has its own.
    LaneBar(Session& session, bool isInTitle);

    void addLane();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void flow();
    void fillCompareMenu(QMenu& menu);

    Session& session_;
    bool isInTitle_;
    QLabel* label_;
    FlatButton* compare_;
    FlatButton* add_;
    std::vector<LaneChip*> chips_;
};

} // namespace timestep
