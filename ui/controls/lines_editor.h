#pragma once

#include "workbench/lesson/parameters.h"

#include <QLabel>
#include <QPlainTextEdit>

namespace timestep {

/// A few lines of text that are checked as they are typed. A mistake is marked at its line.
class LinesEditor : public QWidget {
    Q_OBJECT

public:
    explicit LinesEditor(const ParameterSpec& spec);

    /// Unless it is there already, so that the caret stays.
    void showText(const QString& text);

signals:
    void typed(const QString& text, bool isGood);

private:
    bool check();
    void fitHeight();

    const ParameterSpec& spec_;
    QPlainTextEdit* editor_;
    QLabel* mistake_;
    std::optional<QString> shown_;
};

} // namespace timestep
