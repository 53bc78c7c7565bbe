#pragma once

#include "app/files/disk_store.h"
#include "ui/graph/graph_panel.h"
#include "ui/main_window.h"
#include "ui/scene/scene_view.h"

namespace timestep {

/// The real window, paused, and the ways that a person works it.
class WindowDriver {
public:
    explicit WindowDriver(const Document& document, QSize size = {1280, 720});

    /// A visible widget, by its object name.
    template <class Widget>
    Widget* find(const QString& name = {}, QWidget* within = nullptr)
    {
        window.settle();
        for (Widget* widget : (within != nullptr ? within : &window)->findChildren<Widget*>(name)) {
            if (widget->isVisible()) {
                return widget;
            }
        }
        return nullptr;
    }

    Session& session() { return window.session(); }
    Player& player() { return session().player(); }
    const Snapshot& shown();
    double value(const std::string& signal, std::size_t lane = 0);

    /// What a graph is drawing.
    const Plot& plot(std::size_t graph);

    /// By the menu under the title.
    void goTo(const QString& lesson);
    void seek(double t);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& parameter, const QString& text);
    void drag(QWidget* widget, QPointF from, QPointF to);
    void dragInScene(Vec2 from, Vec2 to);

    /// Clicks `button`, and in its menu follows the items with these texts.
    bool choose(QWidget* button, const QStringList& path);
    // Each waits until that has been done or given up, and says which.
    bool openFile(const QString& path)
    {
        return await([&](const Then& then) { window.files().openFile(path, then); });
    }
    bool saveTo(const QString& path)
    {
        return await([&](const Then& then) { window.files().saveTo(path, then); });
    }
    bool save()
    {
        return await([&](const Then& then) { window.files().save(then); });
    }
    bool saveAs()
    {
        return await([&](const Then& then) { window.files().saveAs(then); });
    }
    bool await(const std::function<void(const Then&)>& action);
    /// Until no dialog is open, and what was asked for has been done.
    void finishDialogs();

    /// Gives the next dialog to `answer`, once it is open.
    static void onNextDialog(const std::function<void(QWidget*)>& answer);

    DiskStore store;
    MainWindow window;
};

} // namespace timestep
