#pragma once

#include "ui/model/session.h"
#include "ui/scene/scene_layout.h"

#include <QWidget>

namespace timestep {

class FlatButton;

/// Shows the lanes' frames, and turns the pointer into drags, pans and zooms.
class SceneView : public QWidget {
    Q_OBJECT

public:
    explicit SceneView(Session& session);

    void fit();

    /// Where a point of a shown lane's scene is in the widget.
    QPointF toPixels(std::size_t lane, Vec2 point) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// What a press has taken hold of: a handle, or else the view itself.
    struct Grip {
        Camera camera;
        std::string handle;
        Vec2 offset; ///< from the pointer to the handle, or to where the pan began
    };

    void showSnapshot();
    void relayout();
    void setViewpoint(const Viewpoint& viewpoint);
    std::optional<Grip> gripAt(QPointF pixel) const;
    void dragTo(std::optional<QPointF> pixel);
    void updateCursor(QPointF pixel);

    Session& session_;
    std::shared_ptr<const Snapshot> snapshot_;
    SceneLayout layout_;
    Bounds stage_;
    Viewpoint viewpoint_;
    std::optional<Grip> grip_;
    FlatButton* fitButton_;
};

} // namespace timestep
