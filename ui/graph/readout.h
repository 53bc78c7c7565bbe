#pragma once

#include "engine/sim/snapshot.h"

#include <QWidget>

namespace timestep {

/// Beside a graph, each lane's value now, or at the time under the pointer.
class Readout : public QWidget {
    Q_OBJECT

public:
    explicit Readout(QWidget* parent);

    static int widthFor(std::size_t signalCount);
    void showSnapshot(std::shared_ptr<const Snapshot> snapshot, std::size_t graph);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::shared_ptr<const Snapshot> snapshot_;
    std::size_t graph_ = 0;
};

} // namespace timestep
