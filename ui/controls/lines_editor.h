#pragma once

#include "workbench/lesson/parameters.h"
#include "workbench/text/text.h"

#include <QLabel>
#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace timestep {

class FlatButton;

/// A few lines of text that are checked as they are typed. A mistake is marked at its line.
class LinesEditor : public QWidget {
    Q_OBJECT

public:
    /// It is as high as its lines, unless it `fillsRoom`.
    explicit LinesEditor(ParameterSpec spec, bool fillsRoom = false);

    /// Unless it is there already, so that the caret stays.
    void showText(const QString& text);

signals:
    void typed(const QString& text, bool isGood);

protected:
    void changeEvent(QEvent* event) override;

private:
    void mark(const Refusal& refusal);
    bool check();
    void fitHeight();

    ParameterSpec spec_;
    bool fillsRoom_;
    QPlainTextEdit* editor_;
    QLabel* mistake_;
    FlatButton* remedy_;
    QSyntaxHighlighter* colours_;
    std::optional<Refusal> refusal_;
    std::optional<QString> shown_;
};

} // namespace timestep
