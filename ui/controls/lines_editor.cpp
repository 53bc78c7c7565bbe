#include "ui/controls/lines_editor.h"

#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/text/text.h"

#include <QMenu>
#include <QTextBlock>
#include <QVBoxLayout>

namespace timestep {

LinesEditor::LinesEditor(const ParameterSpec& spec)
    : spec_(spec), editor_(new QPlainTextEdit), mistake_(plainLabel({}, Type::Small, QPalette::BrightText))
{
    editor_->setFont(typeface(Type::Code));
    editor_->setLineWrapMode(QPlainTextEdit::NoWrap);
    editor_->setTabChangesFocus(true);
    editor_->setAccessibleName(qt(spec.label));
    mistake_->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    layout->addWidget(editor_);
    layout->addWidget(mistake_);
    auto* examples = new FlatButton(FlatButton::Look::Title, tr("Start from a built-in method"));
    examples->setObjectName("examples");
    layout->addWidget(examples);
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
        shown_ = editor_->toPlainText();
        emit typed(*shown_, check());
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

bool LinesEditor::check()
{
    fitHeight();
    try {
        spec_.checkText(shown_->toStdString());
    } catch (const Refusal& refusal) {
        QTextEdit::ExtraSelection mark{QTextCursor(editor_->document()->findBlockByNumber(refusal.line - 1))};
        mark.format.setBackground(withAlpha(theme().error, 0.18));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        editor_->setExtraSelections({mark});
        mistake_->setText(
            tr("%1. The last good rule is still running.").arg(QString::fromUtf8(refusal.what())));
        mistake_->show();
        return false;
    }
    editor_->setExtraSelections({});
    mistake_->hide();
    return true;
}

} // namespace timestep
