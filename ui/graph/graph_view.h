#pragma once

#include "ui/graph/chart_backdrop.h"
#include "ui/graph/graph_heading.h"
#include "ui/graph/plot.h"

#include <QAbstractButton>
#include <QWidget>

namespace timestep {

class FlatButton;

/// One graph: its title, axes, curves and readout.
class GraphView : public QWidget {
    Q_OBJECT

public:
    /// The room that the numbers under a graph take.
    static constexpr int scaleHeight = 16;

    GraphView(std::size_t index, QWidget* parent);

    GraphHeading& heading() const { return *heading_; }
    /// Of graphs that are stacked against time, only the lowest numbers its times.
    void setMargins(int headingHeight, bool lowest);
    void showSnapshot(std::shared_ptr<const Snapshot> snapshot);

    /// Until the next snapshot, whose axes are then fitted afresh.
    void clear();

    bool isMeasuring() const { return measuring_; }
    const Plot& plot() const { return plot_; }
    QRectF plotArea() const;

signals:
    void hovered(std::optional<double> t);
    void timeChosen(double t);
    void measured(timestep::Interval times);
    void released();
    void zoomed(bool in, double t);
    void sketched(timestep::Vec2 point, bool startsStroke);
    void revealed();
    void dataDropped(const QString& path);
    void dataDragged(timestep::Vec2 by);
    void fitWanted();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    const GraphSpec& spec() const { return snapshot_->request.view.graphs[index_]; }
    bool isAgainstTime() const { return snapshot_ && spec().againstTime(); }
    std::optional<double> timeAt(QPointF pixel) const;
    bool isOnData(QPointF pixel) const;
    void replot();
    void placeParts();

    std::size_t index_;
    GraphHeading* heading_;
    FlatButton* reveal_;
    QAbstractButton* fit_;
    std::shared_ptr<const Snapshot> snapshot_;
    Plot plot_;
    std::optional<ChartBackdrop> backdrop_;
    std::optional<QPointF> pressed_;
    bool holdsData_ = false;
    bool measuring_ = false;
    int headingHeight_ = 0;
    int leftMargin_ = 0;
    int wheelTurn_ = 0;
    bool lowest_ = true;
    bool axesMayStay_ = false;
};

} // namespace timestep
