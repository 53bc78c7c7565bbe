#pragma once

#include "ui/graph/readout.h"

#include <QWidget>

namespace timestep {

class FlatButton;

/// The line over a graph: its name, which opens its menu, its legend and its readouts. What does not fit goes
/// on a further line.
class GraphHeading : public QWidget {
    Q_OBJECT

public:
    explicit GraphHeading(QWidget* parent);

    void showSnapshot(const Snapshot& snapshot, std::size_t graph);
    const std::vector<Readout>& readouts() const { return readouts_; }
    /// In the picture's own pixels.
    int heightFor(int width) const;
    void setEnlarged(bool enlarged);

signals:
    void menuWanted(QWidget* anchor);
    void dismissed();
    void enlarged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Where one readout's parts go.
    struct Place {
        QRectF name;
        std::vector<QRectF> cells;
    };

    std::vector<Place> flow(int width) const;
    void placeButtons();

    std::vector<Readout> readouts_;
    QString misfit_;
    bool marksLanes_ = false;
    FlatButton* title_;
    FlatButton* dismiss_;
    FlatButton* enlarge_;
};

} // namespace timestep
