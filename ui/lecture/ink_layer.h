#pragma once

#include <QWidget>

namespace timestep {

/// What a lecturer puts over the window: a pen's strokes, a pointer, or nothing but black.
class InkLayer : public QWidget {
    Q_OBJECT

public:
    enum class Tool { None, Pen, Pointer };

    /// The pen draws over `page`, and blanking covers all of its window.
    explicit InkLayer(QWidget* page);
    ~InkLayer() override;

    Tool tool() const { return tool_; }
    /// Choosing the tool in hand puts it down.
    void toggle(Tool tool);
    void erase();
    bool isBlank() const { return isBlank_; }
    void setBlank(bool blank);
    /// Puts everything away. False if there was nothing.
    bool dismiss();

signals:
    void toolChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void refresh();

    QWidget* page_;
    Tool tool_ = Tool::None;
    bool isBlank_ = false;
    std::vector<QPolygonF> strokes_; ///< as fractions of the page
};

} // namespace timestep
