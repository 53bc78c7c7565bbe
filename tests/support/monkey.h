#pragma once

#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QMenu>
#include <QTemporaryDir>

namespace timestep {

/// Works the real window at random, with its menus and dialogs. Its files go in a folder of its own.
class Monkey : public WindowDriver {
public:
    Monkey(Dice& dice, QSize size);

    void act();
    /// So that the window closes with one under way.
    void beginAStudy();

private:
    template <class List>
    auto anyOf(const List& list)
    {
        return list[dice_.below(list.size())];
    }

    /// One that could be used, in the window that has the monkey's attention.
    template <class Widget>
    Widget* any()
    {
        QList<Widget*> all = top_->findChildren<Widget*>();
        all.removeIf([this](const Widget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->window() != top_;
        });
        return all.value(static_cast<int>(dice_.below(all.size())));
    }

    void workTheWindow();
    void workADialog(QDialog& dialog);
    void workAControl();
    void pressAKey();
    void slide();
    void typeANumber();
    void typeALine();
    void pickFromAList();
    void followALink();
    void paste();
    void turnTheWheel();
    void stroke(QWidget* picture);
    void chooseFrom(QMenu& menu);

    Dice& dice_;
    QTemporaryDir folder_;
    QPointer<QWidget> top_;
};

} // namespace timestep
