#include "ui/controls/source_pane.h"

#include "ui/controls/lines_editor.h"
#include "ui/theme/theme.h"
#include "workbench/document/setup.h"

#include <QVBoxLayout>

namespace timestep {

SourcePane::SourcePane(Session& session, QWidget* parent) : QWidget(parent), session_(session)
{
    (new QVBoxLayout(this))->setContentsMargins(2 * gap, gap / 2, 0, gap / 2);
    connect(&session, &Session::changed, this, &SourcePane::refresh);
    refresh();
}

QSize SourcePane::sizeHint() const
{
    return QSize(56 * gap, 24 * gap) * magnification();
}

void SourcePane::refresh()
{
    const std::optional<Source>& source = session_.lesson().source;
    setHidden(!source || !session_.view().shows(Layer::Source));
    if (isHidden()) {
        return;
    }
    if (editor_ == nullptr) {
        layout()->addWidget(editor_ = new LinesEditor(session_.lesson().parameter(source->key), true));
        editor_->setObjectName("source");
        connect(editor_, &LinesEditor::typed, this, &SourcePane::take);
    }
    const std::string& good = session_.experiment().parameters.choice(source->key);
    const auto draft = session_.view().drafts.find({std::nullopt, good});
    editor_->showText(qt(draft == session_.view().drafts.end() ? good : draft->second));
}

/// Text with a mistake in it is kept beside the last good one, and saved with it.
void SourcePane::take(const QString& text, bool isGood)
{
    const std::string good = session_.experiment().parameters.choice(session_.lesson().source->key);
    const auto change = [&](Document& document) {
        document.view.drafts.erase({std::nullopt, good});
        if (!isGood) {
            document.view.drafts[{std::nullopt, good}] = text.left(longestDraft).toStdString();
        } else if (text.toStdString() != good) {
            setSource(document, text.toStdString());
        }
    };
    const bool hadEnded = session_.player().hasEnded();
    const double usualSpeed = session_.lesson().view.speed;
    session_.edit(tr("typing"), change, "source");
    if (session_.lesson().view.speed != usualSpeed) {
        session_.player().setSpeed(session_.lesson().view.speed);
    }
    if (hadEnded && isGood) { // it stopped by itself, on a model that was half typed
        session_.player().resume();
    }
}

} // namespace timestep
