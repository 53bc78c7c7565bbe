#pragma once

#include "ui/model/session.h"
#include "ui/scene/game_keys.h"
#include "ui/scene/grip.h"
#include "ui/scene/sketch.h"

#include <QTimer>
#include <QWidget>

namespace timestep {

class FlatButton;
class Stopwatch;

/// Shows the lanes' frames, and turns the pointer into drags, pans and zooms.
class SceneView : public QWidget {
    Q_OBJECT

public:
    explicit SceneView(Session& session);

    void fit();
    // The keyboard has a pointer of its own.
    void nudgePointer(QPointF by);
    void pointAtNextHandle();
    void holdOrLetGo();

    /// Where a point of a shown lane's scene, or one of the first lane's handles, is in the widget.
    QPointF toPixels(std::size_t lane, Vec2 point) const;
    QPointF handlePosition(const std::string& key) const;

    /// The point of the scene that the pointer is over, if any.
    std::optional<Vec2> pointedAt() const;

    const std::optional<Ruler>& ruler() const { return ruler_; }

    void setEnlarged(bool enlarged);

signals:
    void enlarged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void showSnapshot(const std::shared_ptr<const Snapshot>& snapshot);
    void relayout();
    void setViewpoint(const Viewpoint& viewpoint);
    void paintReadyScreen(QPainter& painter);

    // In scene_pointer.cpp.
    const Pane* paneAt(QPointF pixel) const;
    std::optional<Grip> gripAt(QPointF pixel) const;
    Vec2 viewOfGrip() const;
    void moveGrip(QPointF pixel);
    void press(QPointF pixel, Qt::MouseButton button, bool withShift = false);
    void openMenu(QPointF pixel);
    void endSketch(bool isWanted);
    void moveTo(QPointF pixel);
    void release(QPointF pixel);
    void dragHandle(std::optional<Vec2> to);
    void updateCursor(QPointF pixel);
    void follow(QPointF pixel);

    Session& session_;
    GameKeys keys_;
    std::optional<QPointF> pointer_;
    std::optional<QPointF> keyPointer_;
    std::size_t nextHandle_ = 0;
    bool wasTabbedTo_ = false;
    std::shared_ptr<const Snapshot> snapshot_;
    SceneLayout layout_;
    Stage stage_;
    Viewpoint viewpoint_;
    std::optional<Grip> grip_;
    std::optional<Sketch> sketch_;
    QPointF pressed_;
    Qt::MouseButton button_ = Qt::NoButton; ///< that took the grip
    std::optional<Ruler> ruler_;
    QTimer lingering_;
    FlatButton* fitButton_;
    FlatButton* enlargeButton_;
    Stopwatch* stopwatch_;
    QWidget* phaseBar_;
};

} // namespace timestep
