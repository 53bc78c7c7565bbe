#include "tests/support/monkey.h"

#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "ui/controls/parameter_control.h"
#include "ui/lab/study_panel.h"
#include "ui/lab/study_view.h"
#include "ui/model/navigation.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QProgressDialog>
#include <QSlider>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QWheelEvent>

namespace timestep {

namespace {

/// The lessons that have editors of their own come up most.
Document anyStart(Dice& dice)
{
    const std::size_t kind = dice.below(5);
    const LessonSpec& lesson = kind == 0   ? lessonNamed("sandbox")
                               : kind == 1 ? lessonNamed("model")
                                           : catalogue()[dice.below(catalogue().size())];
    return openPreset(lesson, lesson.presets[dice.below(lesson.presets.size())]);
}

} // namespace

Monkey::Monkey(Dice& dice, QSize size) : WindowDriver(anyStart(dice), size), dice_(dice) {}

void Monkey::beginAStudy()
{
    showStudy(session(), Study::Sweep);
    QApplication::processEvents();
}

void Monkey::act()
{
    QList<QDialog*> dialogs = window.findChildren<QDialog*>();
    dialogs.removeIf([](const QDialog* dialog) { return !dialog->isVisible(); });
    if (auto* modal = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
        workADialog(*modal);
    } else if (!dialogs.empty() && dice_.below(4) == 0) {
        workADialog(*anyOf(dialogs));
    } else {
        workTheWindow();
    }
    if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
        chooseFrom(*menu);
    }
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Monkey::workTheWindow()
{
    top_ = &window;
    if (!window.isActiveWindow()) {
        window.activateWindow();
        QApplication::processEvents();
    }
    const double kind = dice_.between(0, 100);
    if (kind < 0.5) {
        switchTo(session(), catalogue()[dice_.below(catalogue().size())]);
    } else if (kind < 20) {
        pressAKey();
    } else if (kind < 25) {
        chooseFrom(*anyOf(window.menuBar()->actions())->menu());
    } else if (kind < 27) {
        paste();
    } else if (kind < 30) {
        turnTheWheel();
    } else if (kind < 68) {
        workAControl();
    } else {
        stroke(
            anyOf(QList<QWidget*>{any<SceneView>(), any<SceneView>(), any<GraphView>(), any<StudyView>()}));
    }
}

void Monkey::workADialog(QDialog& dialog)
{
    top_ = &dialog;
    if (auto* files = qobject_cast<QFileDialog*>(&dialog)) {
        const QStringList saved = QDir(folder_.path()).entryList(QDir::Files);
        const bool saves = files->acceptMode() == QFileDialog::AcceptSave;
        const QString name = saves ? QString::number(saved.size()) : saved.empty() ? "" : anyOf(saved);
        files->findChild<QLineEdit*>("fileNameEdit")->setText(folder_.filePath(name));
        name.isEmpty() ? dialog.reject() : dialog.accept();
    } else if (qobject_cast<QProgressDialog*>(&dialog) != nullptr) {
        QTest::qWait(5);
        if (top_ != nullptr && dice_.below(4) == 0) {
            QTest::keyClick(top_, Qt::Key_Escape);
        }
    } else if (dice_.below(6) == 0) {
        QTest::keyClick(&dialog, dice_.below(3) == 0 ? Qt::Key_Escape : Qt::Key_Return);
    } else {
        workAControl();
    }
}

void Monkey::workAControl()
{
    const std::size_t kind = dice_.below(20);
    if (auto* button = any<QAbstractButton>(); kind < 9 && button != nullptr) {
        button->click();
    } else if (kind < 14) {
        slide();
    } else if (kind < 16) {
        typeANumber();
    } else if (kind < 18) {
        typeALine();
    } else if (kind < 19) {
        pickFromAList();
    } else {
        followALink();
    }
}

void Monkey::pressAKey()
{
    using enum Qt::Key;
    static const std::vector<QKeyCombination> keys{Key_Space,
                                                   Key_R,
                                                   Key_Comma,
                                                   Key_Period,
                                                   Key_PageDown,
                                                   Key_PageUp,
                                                   Key_Up,
                                                   Key_Left,
                                                   Key_Right,
                                                   Key_Return,
                                                   Key_B,
                                                   Key_P,
                                                   Key_F1,
                                                   Key_F2,
                                                   Key_F3,
                                                   Key_F5,
                                                   Key_Escape,
                                                   Key_Escape,
                                                   Key_Escape,
                                                   Key_Escape,
                                                   Key_D,
                                                   Key_E,
                                                   Key_G,
                                                   Key_H,
                                                   Key_M,
                                                   Key_V,
                                                   Key_0,
                                                   Key_1,
                                                   Key_Delete,
                                                   Qt::SHIFT | Key_Left,
                                                   Qt::CTRL | Key_Z,
                                                   Qt::CTRL | Key_Z,
                                                   Qt::CTRL | Key_Y,
                                                   Qt::CTRL | Key_L,
                                                   Qt::CTRL | Key_T,
                                                   Qt::CTRL | Key_B,
                                                   Qt::CTRL | Key_C,
                                                   Qt::CTRL | Key_X,
                                                   Qt::CTRL | Key_V};
    const QKeyCombination key = anyOf(keys);
    QTest::keyClick(window.windowHandle(), key.key(), key.keyboardModifiers());
}

void Monkey::slide()
{
    if (auto* choices = any<QComboBox>();
        choices != nullptr && dice_.below(4) == 0 && choices->objectName() != u"speed") {
        const auto index = static_cast<int>(dice_.below(choices->count()));
        const QPointer<QComboBox> kept = choices;
        choices->setCurrentIndex(index);
        if (kept != nullptr) {
            emit choices->activated(index);
        }
    } else if (auto* slider = any<QSlider>()) {
        slider->setValue(static_cast<int>(dice_.below(slider->maximum() + 1)));
    }
}

void Monkey::typeANumber()
{
    if (const QPointer<QLineEdit> field = any<QLineEdit>()) {
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field,
                         anyOf(QStringList{"0", "1", "-1", "2,5", "1/7", "1e-3", "300", "x", "cm", ""}));
        if (dice_.below(3) > 0) { // or it is left half done
            QTest::keyClick(field, Qt::Key_Return);
        }
    }
}

void Monkey::typeALine()
{
    static const QStringList lines{"\nz'' = -z\n",
                                   "\nq' = 1 - q\n",
                                   "\nwhen t > 0.1: stop\n",
                                   "\nk = 3\n",
                                   "\nball(t, 1)\n",
                                   "\ngraph(x)\n",
                                   "\ndt = 0.1\n",
                                   "\n",
                                   "'",
                                   "#",
                                   "-",
                                   "*sign(t - 0.05)",
                                   "**bold** <b>",
                                   ""};
    if (auto* text = any<QPlainTextEdit>(); text != nullptr && !text->isReadOnly()) {
        text->setFocus();
        QTextCursor cursor = text->textCursor();
        cursor.setPosition(static_cast<int>(dice_.below(text->document()->characterCount())));
        cursor.movePosition(QTextCursor::EndOfBlock,
                            dice_.below(3) == 0 ? QTextCursor::KeepAnchor : QTextCursor::MoveAnchor);
        cursor.insertText(anyOf(lines));
    }
}

void Monkey::pickFromAList()
{
    if (auto* tabs = any<QTabBar>(); tabs != nullptr && dice_.below(2) == 0) {
        tabs->setCurrentIndex(static_cast<int>(dice_.below(tabs->count())));
    } else if (auto* list = any<QListWidget>(); list != nullptr && list->count() > 0) {
        const QRect row = list->visualItemRect(list->item(static_cast<int>(dice_.below(list->count()))));
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, row.center());
    } else if (auto* control = any<ParameterControl>()) {
        emit control->customContextMenuRequested({});
    }
}

void Monkey::followALink()
{
    auto* page = any<QTextBrowser>();
    QStringList links;
    for (const QTextFormat& format :
         page != nullptr ? page->document()->allFormats() : QList<QTextFormat>()) {
        if (format.toCharFormat().isAnchor()) {
            links << format.toCharFormat().anchorHref();
        }
    }
    if (!links.empty()) {
        emit page->anchorClicked(anyOf(links));
    }
}

void Monkey::paste()
{
    static const QStringList texts{
        "t\tx\n0\t1\n0.1\t0.98\n0.2\t0.92\n0.3\t0.83\n0.4\t0.7\n0.5\t0.54\n", "0,1\n0.5,2\n1,0\n",
        "t,x,v\n0,1,0\n0.025,1,-0.1\n", "words",
        R"({"bodies": [{"name": "a", "shape": {"circle": 0.2}}], "joints": [{"a": "a", "rope": [[0, 0], [1, 1], [2, 0]]}]})"};
    QApplication::clipboard()->setText(anyOf(texts));
    QTest::keyClick(window.windowHandle(), Qt::Key_V, Qt::ControlModifier);
}

void Monkey::turnTheWheel()
{
    const QPointF at(dice_.between(0, window.width()), dice_.between(0, window.height()));
    QWheelEvent turn(at, window.mapToGlobal(at), {}, {0, dice_.below(2) == 0 ? 360 : -360}, {}, {},
                     Qt::NoScrollPhase, false);
    QApplication::sendEvent(window.windowHandle(), &turn);
}

void Monkey::stroke(QWidget* picture)
{
    if (picture == nullptr) {
        return;
    }
    const QRect area(picture->mapTo(&window, QPoint()), picture->size());
    const auto anywhere = [&] {
        return area.topLeft() + QPoint(static_cast<int>(dice_.below(area.width())),
                                       static_cast<int>(dice_.below(area.height())));
    };
    const Qt::MouseButton button = dice_.below(8) == 0 ? Qt::RightButton : Qt::LeftButton;
    const Qt::KeyboardModifier held = dice_.below(8) == 0 ? Qt::ShiftModifier : Qt::NoModifier;
    QPoint at = anywhere();
    if (dice_.below(16) == 0) {
        QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, at);
        return;
    }
    QTest::mousePress(window.windowHandle(), button, held, at);
    for (std::size_t moves = dice_.below(4); moves > 0; --moves) {
        QTest::mouseMove(window.windowHandle(), at = anywhere());
        if (dice_.below(8) == 0) { // in the middle of the drag
            pressAKey();
        }
    }
    QTest::mouseRelease(window.windowHandle(), button, held, at);
}

void Monkey::chooseFrom(QMenu& menu)
{
    QPointer<QAction> item = menu.menuAction();
    while (item != nullptr && item->menu() != nullptr) {
        if (!item->menu()->isVisible()) {
            emit item->menu()->aboutToShow();
        }
        const QList<QAction*> items = item->menu()->actions();
        item = items.value(static_cast<int>(dice_.below(items.size())));
    }
    menu.close();
    if (item != nullptr && item->isEnabled() && item->isVisible() && item->objectName() != u"quit") {
        item->trigger();
    }
}

} // namespace timestep
