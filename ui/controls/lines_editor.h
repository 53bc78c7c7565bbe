#pragma once

#include "engine/sim/parameters.h"

#include <QLabel>
#include <QPlainTextEdit>

namespace timestep {

/// A few lines of text that are checked as they are typed. A mistake is marked at its line, and is not passed
/// on.
class LinesEditor : public QWidget {
    Q_OBJECT

public:
    explicit LinesEditor(const ParameterSpec& spec);

    /// Unless it is the text that was last accepted here.
    void showText(const QString& text);

signals:
    void accepted(const QString& text);

private:
    void check();
    void fitHeight();

    const ParameterSpec& spec_;
    QPlainTextEdit* editor_;
    QLabel* mistake_;
    QString good_;
};

} // namespace timestep
