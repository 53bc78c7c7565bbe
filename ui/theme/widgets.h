#pragma once

// The plain parts that the panels are built from.

#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QLabel>
#include <QMenu>
#include <QSlider>

#include <QMouseEvent>
#include <functional>

namespace timestep {

/// A button that paints its own text, in which & is only an ampersand.
class LiteralButton : public QAbstractButton {
public:
    using QAbstractButton::QAbstractButton;

    void setText(const QString& text)
    {
        QAbstractButton::setText(text);
        setShortcut({});
    }
};

class FlatButton : public LiteralButton {
public:
    enum class Look {
        Icon,    ///< `content` names an icon
        Round,   ///< the same on a disc of the accent colour
        Link,    ///< text in the accent colour
        Quiet,   ///< muted text
        Segment, ///< one of a row of choices
        Title,   ///< strong text that opens a menu
        Heading, ///< the same as `Title`, but large
        Field,   ///< boxed text that opens a menu
    };

    FlatButton(Look look, const QString& content, QWidget* parent = nullptr);

    /// Triggers `action`, and takes its name and shortcut as a tooltip.
    void standFor(QAction* action);
    void setIconName(const QString& name);
    /// For its text, in place of the theme's. An invalid one goes back to that.
    void setInk(const QColor& ink);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QFont textFont() const;
    double scale() const;
    bool opensMenu() const { return look_ == Look::Title || look_ == Look::Heading || look_ == Look::Field; }
    QColor paintBackground(QPainter& painter) const;

    Look look_;
    QString icon_;
    QColor ink_;
};

/// A horizontal slider that leaves the wheel to the panel that it scrolls in.
class Slider : public QSlider {
public:
    explicit Slider(QWidget* parent = nullptr);

protected:
    void wheelEvent(QWheelEvent* event) override;
};

/// A label whose text is never read as HTML.
QLabel* plainLabel(const QString& text, Type type = Type::Body,
                   QPalette::ColorRole role = QPalette::WindowText);

/// Small capitals over a group.
QLabel* headingLabel(const QString& text);

/// `text` for a tooltip, which would otherwise read it as HTML.
QString plainTip(const QString& text);

/// `text` for a menu, which would otherwise read & as a shortcut.
QString plainItem(QString text);

/// Shows the menu that `fill` builds, under `anchor`.
void popUpMenu(QWidget* anchor, const std::function<void(QMenu&)>& fill);

/// Adds an item with a tick.
QAction* addTick(QMenu& menu, const QString& text, bool ticked, const std::function<void()>& triggered);

/// Takes in a number that has been typed and not yet entered.
void finishTyping(const QWidget& window);

// A picture is laid out and painted in its own pixels, which presenting magnifies.
QRect unmagnified(const QWidget& widget);
QPointF unmagnified(const QSinglePointEvent& event);
QRect magnified(const QRectF& area);
/// Scales the painter, and returns the widget's area in those pixels.
QRect magnify(QPainter& painter, const QWidget& widget);

} // namespace timestep
