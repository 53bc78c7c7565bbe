#include "ui/controls/lines_editor.h"

#include "ui/controls/formula_colours.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/formula/read_formula.h"
#include "workbench/text/text.h"

#include <QMenu>
#include <QTextBlock>
#include <QVBoxLayout>

namespace timestep {

LinesEditor::LinesEditor(ParameterSpec spec, bool fillsRoom)
    : spec_(std::move(spec)), fillsRoom_(fillsRoom), editor_(new QPlainTextEdit),
      mistake_(plainLabel({}, Type::Small, QPalette::BrightText)),
      remedy_(new FlatButton(FlatButton::Look::Link, {})), colours_(new FormulaColours(editor_->document()))
{
    editor_->setFont(shaped(scaledBy(typeface(Type::Code), fillsRoom ? 1.1 * magnification() : 1)));
    editor_->setLineWrapMode(fillsRoom ? QPlainTextEdit::WidgetWidth : QPlainTextEdit::NoWrap);
    editor_->setTabChangesFocus(true);
    editor_->setAccessibleName(qt(spec_.label));
    mistake_->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    layout->addWidget(editor_);
    layout->addWidget(mistake_);
    layout->addWidget(remedy_);
    remedy_->setObjectName("make a slider");
    remedy_->hide();
    connect(remedy_, &FlatButton::clicked, this, [this] {
        QTextCursor(editor_->document()->findBlockByNumber(refusal_->line - 1))
            .insertText(qt(refusal_->remedy) + '\n');
        editor_->setFocus();
    });
    auto* examples = new FlatButton(FlatButton::Look::Title, tr("Start from a built-in method"));
    examples->setObjectName("examples");
    layout->addWidget(examples);
    examples->setHidden(spec_.examples.empty());
    connect(examples, &FlatButton::clicked, this, [this, examples] {
        popUpMenu(examples, [this](QMenu& menu) {
            for (const Choice& example : spec_.examples) {
                menu.addAction(qt(example.label), this,
                               [this, text = qt(example.key)] { editor_->setPlainText(text); });
            }
        });
    });
    mistake_->hide();
    connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
        if (const QString text = editor_->toPlainText();
            std::exchange(shown_, text) != text) { // and not just its colours
            emit typed(text, check());
        }
    });
}

void LinesEditor::showText(const QString& text)
{
    if (std::exchange(shown_, text) != text) {
        const QSignalBlocker quiet(editor_);
        editor_->setPlainText(text);
        check();
    }
}

void LinesEditor::fitHeight()
{
    editor_->setFixedHeight(
        std::clamp(editor_->blockCount() + 1, 3, 14) * editor_->fontMetrics().lineSpacing() + 2 * gap);
}

void LinesEditor::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        const QSignalBlocker quiet(editor_);
        editor_->setFont(shaped(scaledBy(typeface(Type::Code), fillsRoom_ ? 1.1 * magnification() : 1)));
        colours_->rehighlight();
    }
}

/// Tints the line, and underlines the word at fault.
void LinesEditor::mark(const Refusal& refusal)
{
    const QTextBlock line = editor_->document()->findBlockByNumber(refusal.line - 1);
    QList<QTextEdit::ExtraSelection> marks{{QTextCursor(line)}};
    marks[0].cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    marks[0].format.setBackground(withAlpha(theme().error, 0.14));
    marks[0].format.setProperty(QTextFormat::FullWidthSelection, true);
    const QString word = qt(refusal.word);
    if (const QTextCursor found = editor_->document()->find(
            word, line.position(),
            QTextDocument::FindCaseSensitively |
                (isName(refusal.word) ? QTextDocument::FindWholeWords : QTextDocument::FindFlags()));
        !word.isEmpty() && found.block() == line) {
        marks.push_back({found});
        marks[1].format.setBackground(withAlpha(theme().error, 0.3));
        marks[1].format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        marks[1].format.setUnderlineColor(theme().error);
    }
    editor_->setExtraSelections(marks);
    mistake_->setText(tr("%1. The last good text is still running.").arg(QString::fromUtf8(refusal.what())));
    remedy_->setText(tr("Make a slider for %1").arg(word));
}

bool LinesEditor::check()
{
    if (!fillsRoom_) {
        fitHeight();
    }
    refusal_.reset();
    editor_->setExtraSelections({});
    try {
        spec_.checkText(shown_->toStdString());
    } catch (const Refusal& refusal) {
        mark(refusal_.emplace(refusal));
    }
    mistake_->setVisible(refusal_.has_value());
    remedy_->setVisible(refusal_ && !refusal_->remedy.empty());
    return !refusal_;
}

} // namespace timestep
