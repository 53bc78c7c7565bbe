#include "tests/support/window_driver.h"

#include "lessons/catalogue.h"
#include "ui/controls/parameter_control.h"
#include "workbench/text/names.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QTest>

namespace timestep {

WindowDriver::WindowDriver(const Document& document, QSize size) : window(catalogue(), store, document)
{
    window.resize(size);
    window.show();
    QVERIFY(QTest::qWaitForWindowActive(&window));
    window.settle();
}

const Snapshot& WindowDriver::shown()
{
    window.settle();
    return *player().snapshot();
}

double WindowDriver::value(const std::string& signal, std::size_t lane)
{
    const Snapshot& snapshot = shown();
    return snapshot.lanes.at(lane).now.row[snapshot.experiment().signalIndex(signal)];
}

const Plot& WindowDriver::plot(std::size_t graph)
{
    return find<GraphPanel>()->graphs().at(graph)->plot();
}

void WindowDriver::goTo(const QString& lesson)
{
    QVERIFY(choose(find<QAbstractButton>("lessons"),
                   {QString::fromStdString(findByKey(lesson.toStdString(), catalogue(), "lesson").title)}));
    window.activateWindow(); // as a window manager would, once the menu has closed
    QVERIFY(QTest::qWaitForWindowActive(&window));
}

void WindowDriver::seek(double t)
{
    player().seek(t);
    window.settle();
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(window.windowHandle(), key, modifiers);
    window.settle();
}

void WindowDriver::type(const QString& parameter, const QString& text)
{
    auto* field = find<QLineEdit>({}, find<ParameterControl>(parameter));
    field->setFocus();
    field->selectAll();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    window.settle();
}

void WindowDriver::drag(QWidget* widget, QPointF from, QPointF to)
{
    const auto inWindow = [&](QPointF point) { return widget->mapTo(&window, point).toPoint(); };
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, inWindow(from));
    for (const double part : {0.25, 0.5, 1.0}) {
        QTest::mouseMove(window.windowHandle(), inWindow(from + (to - from) * part));
        window.settle();
    }
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, inWindow(to));
    window.settle();
}

void WindowDriver::dragInScene(Vec2 from, Vec2 to)
{
    auto* scene = find<SceneView>();
    drag(scene, scene->toPixels(0, from), scene->toPixels(0, to));
}

bool WindowDriver::choose(QWidget* button, const QStringList& path)
{
    QTest::mouseClick(button, Qt::LeftButton);
    auto* top = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QAction* item = top != nullptr ? top->menuAction() : nullptr;
    for (const QString& text : path) {
        const QList<QAction*> items = item != nullptr ? item->menu()->actions() : QList<QAction*>();
        const auto found = std::ranges::find(items, text, &QAction::text);
        item = found != items.end() ? *found : nullptr;
    }
    if (top != nullptr) {
        top->close();
    }
    if (item != nullptr) {
        item->trigger();
    }
    window.settle();
    return item != nullptr;
}

bool WindowDriver::await(const std::function<void(const Then&)>& action)
{
    const auto result = std::make_shared<std::optional<bool>>();
    action([result](bool isDone) { *result = isDone; });
    const bool hasEnded = QTest::qWaitFor([&] { return result->has_value(); }, 30'000);
    finishDialogs();
    return QTest::qVerify(hasEnded, "hasEnded", "", __FILE__, __LINE__) && **result;
}

void WindowDriver::finishDialogs()
{
    do {
        window.settle();
        QVERIFY(QTest::qWaitFor([] { return QApplication::activeModalWidget() == nullptr; }));
        window.settle();
    } while (QApplication::activeModalWidget() != nullptr);
}

void WindowDriver::onNextDialog(const std::function<void(QWidget*)>& answer)
{
    QTimer::singleShot(1, [answer] {
        QWidget* dialog = QApplication::activeModalWidget();
        dialog != nullptr ? answer(dialog) : onNextDialog(answer);
    });
}

} // namespace timestep
