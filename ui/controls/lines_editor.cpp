#include "ui/controls/lines_editor.h"

#include "engine/text/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QMenu>
#include <QTextBlock>
#include <QVBoxLayout>
#include <map>

namespace timestep {

namespace {

/// Text with a mistake in it is in no document, and editors come and go. So it is kept here, by its parameter
/// and the last good text, until it is mended.
std::map<std::pair<std::string, QString>, QString>& drafts()
{
    static std::map<std::pair<std::string, QString>, QString> kept;
    return kept;
}

} // namespace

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
    connect(editor_, &QPlainTextEdit::textChanged, this, &LinesEditor::check);
}

void LinesEditor::showText(const QString& text)
{
    if (std::exchange(good_, text) != text) {
        const auto draft = drafts().find({spec_.key, text});
        editor_->setPlainText(draft == drafts().end() ? text : QString(draft->second));
    }
}

void LinesEditor::fitHeight()
{
    editor_->setFixedHeight(
        std::clamp(editor_->blockCount() + 1, 3, 14) * editor_->fontMetrics().lineSpacing() + 2 * gap);
}

void LinesEditor::check()
{
    fitHeight();
    const QString text = editor_->toPlainText();
    try {
        spec_.checkText(text.toStdString());
    } catch (const Refusal& refusal) {
        QTextEdit::ExtraSelection mark{QTextCursor(editor_->document()->findBlockByNumber(refusal.line - 1))};
        mark.format.setBackground(withAlpha(theme().error, 0.18));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        editor_->setExtraSelections({mark});
        mistake_->setText(
            tr("%1. The last good rule is still running.").arg(QString::fromUtf8(refusal.what())));
        mistake_->show();
        drafts()[{spec_.key, good_}] = text;
        return;
    }
    drafts().erase({spec_.key, good_});
    editor_->setExtraSelections({});
    mistake_->hide();
    if (std::exchange(good_, text) != text) {
        emit accepted(text);
    }
}

} // namespace timestep
