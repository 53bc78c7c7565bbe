#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/lab/study_panel.h"
#include "ui/lab/study_view.h"
#include "ui/model/navigation.h"
#include "ui/scene/scene_view.h"
#include "workbench/document/experiment_file.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QWheelEvent>

namespace timestep {

class MonkeyTest : public QObject {
    Q_OBJECT

    /// Works the real window at random. TIMESTEP_MONKEY is the number of actions, and TIMESTEP_SEED the seed.
    class Monkey : public WindowDriver {
    public:
        Monkey(Dice& dice, QSize size)
            : WindowDriver(openLesson(catalogue()[dice.below(catalogue().size())]), size), dice_(dice)
        {
        }

        /// So that the window closes with one under way.
        void beginAStudy()
        {
            showStudy(session(), Study::Sweep);
            QApplication::processEvents();
        }

        void act()
        {
            const double kind = dice_.between(0, 100);
            if (kind < 1) {
                switchTo(session(), catalogue()[dice_.below(catalogue().size())]);
            } else if (kind < 25) {
                pressAKey();
            } else if (kind < 45) {
                if (auto* button = any<QAbstractButton>()) {
                    button->click();
                }
            } else if (kind < 60) {
                slide();
            } else if (kind < 64) {
                typeANumber();
            } else if (kind < 68) {
                turnTheWheel();
            } else {
                const QList<QWidget*> pictures{window.findChild<SceneView*>(), window.findChild<SceneView*>(),
                                               any<GraphView>(), any<StudyView>()};
                stroke(pictures[static_cast<int>(dice_.below(4))]);
            }
            answerAnyMenu();
            QApplication::processEvents();
        }

    private:
        template <class Widget>
        Widget* any()
        {
            QList<Widget*> all = window.findChildren<Widget*>();
            all.removeIf([](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
            return all.value(static_cast<int>(dice_.below(all.size())));
        }

        void pressAKey()
        {
            const std::vector<QKeyCombination> keys{Qt::Key_Space,
                                                    Qt::Key_R,
                                                    Qt::Key_Comma,
                                                    Qt::Key_Period,
                                                    Qt::Key_PageDown,
                                                    Qt::Key_PageUp,
                                                    Qt::Key_Up,
                                                    Qt::Key_Left,
                                                    Qt::Key_Return,
                                                    Qt::Key_B,
                                                    Qt::Key_P,
                                                    Qt::Key_F1,
                                                    Qt::Key_F2,
                                                    Qt::Key_F5,
                                                    Qt::Key_Escape,
                                                    Qt::Key_Escape,
                                                    Qt::Key_Escape,
                                                    Qt::Key_D,
                                                    Qt::Key_E,
                                                    Qt::Key_G,
                                                    Qt::Key_H,
                                                    Qt::Key_Delete,
                                                    Qt::SHIFT | Qt::Key_Left,
                                                    Qt::CTRL | Qt::Key_Z,
                                                    Qt::CTRL | Qt::Key_Z,
                                                    Qt::CTRL | Qt::Key_Y,
                                                    Qt::CTRL | Qt::Key_L,
                                                    Qt::CTRL | Qt::Key_T,
                                                    Qt::CTRL | Qt::Key_B};
            const QKeyCombination key = keys[dice_.below(keys.size())];
            QTest::keyClick(window.windowHandle(), key.key(), key.keyboardModifiers());
        }

        void slide()
        {
            if (auto* choices = any<QComboBox>();
                choices != nullptr && dice_.below(4) == 0 && choices->objectName() != u"speed") {
                const auto index = static_cast<int>(dice_.below(choices->count()));
                choices->setCurrentIndex(index);
                emit choices->activated(index);
            } else if (auto* slider = any<QSlider>()) {
                slider->setValue(static_cast<int>(dice_.below(slider->maximum() + 1)));
            }
        }

        void typeANumber()
        {
            if (const QPointer<QLineEdit> field = any<QLineEdit>()) {
                const QStringList texts{"0", "1", "-1", "2,5", "1/7", "1e-3", "300", "x", ""};
                field->setFocus();
                field->selectAll();
                QTest::keyClicks(field, texts[static_cast<int>(dice_.below(texts.size()))]);
                if (dice_.below(3) > 0) { // or it is left half done
                    QTest::keyClick(field, Qt::Key_Return);
                }
            }
        }

        void turnTheWheel()
        {
            const QPointF at(dice_.between(0, window.width()), dice_.between(0, window.height()));
            QWheelEvent turn(at, window.mapToGlobal(at), {}, {0, dice_.below(2) == 0 ? 360 : -360}, {}, {},
                             Qt::NoScrollPhase, false);
            QApplication::sendEvent(window.windowHandle(), &turn);
        }

        void stroke(QWidget* picture)
        {
            if (picture == nullptr) {
                return;
            }
            const QRect area(picture->mapTo(&window, QPoint()), picture->size());
            const auto anywhere = [&] {
                return area.topLeft() + QPoint(static_cast<int>(dice_.below(area.width())),
                                               static_cast<int>(dice_.below(area.height())));
            };
            QPoint at = anywhere();
            QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, at);
            for (std::size_t moves = dice_.below(4); moves > 0; --moves) {
                QTest::mouseMove(window.windowHandle(), at = anywhere());
                if (dice_.below(8) == 0) { // in the middle of the drag
                    pressAKey();
                }
            }
            QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, at);
        }

        void answerAnyMenu()
        {
            if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
                const QPointer<QAction> item =
                    menu->actions().value(static_cast<int>(dice_.below(menu->actions().size())));
                menu->close();
                if (item != nullptr && item->isEnabled() && !item->text().contains("Export") &&
                    !item->text().contains("measurements…")) {
                    item->trigger();
                }
            }
            if (!window.isActiveWindow()) {
                window.activateWindow();
            }
        }

        Dice& dice_;
    };

private slots:
    void nothingCrashesHangsOrCannotBeSaved()
    {
        QTimer accepter;
        connect(&accepter, &QTimer::timeout, [] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                dialog->accept();
            }
        });
        accepter.start(2);
        Dice dice(qEnvironmentVariableIntValue("TIMESTEP_SEED"));
        std::optional<Monkey> current;
        for (int left = std::max(600, qEnvironmentVariableIntValue("TIMESTEP_MONKEY")); left > 0; --left) {
            if (current && left % 500 == 0) {
                current->beginAStudy();
                current.reset();
            }
            Monkey& monkey = current ? *current
                                     : current.emplace(dice, dice.below(2) == 0 ? MainWindow::smallestSize
                                                                                : QSize(1280, 720));
            monkey.act();
            if (left % 50 == 0) {
                const Document document = monkey.session().document();
                const Document reread = readExperiment(writeExperiment(document), catalogue()).opening();
                QVERIFY2(reread.experiment == document.experiment && reread.view == document.view,
                         writeExperiment(document).substr(0, 3000).c_str());
            }
        }
    }
};

TIMESTEP_SUITE(MonkeyTest)

} // namespace timestep

#include "monkey_test.moc"
