#include "ui/guide/predict_card.h"

#include "ui/model/navigation.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"

#include <QGridLayout>

namespace timestep {

PredictCard::PredictCard(Session& session)
    : session_(session), lesson_(&session.lesson()), guide_(*lesson_), heading_(plainLabel({}, Type::Strong)),
      text_(plainLabel({})), reveal_(new FlatButton(FlatButton::Look::Quiet, {}))
{
    auto* next = new FlatButton(FlatButton::Look::Quiet, tr("Next ›"));
    auto* tryIt = new FlatButton(FlatButton::Look::Link, tr("Try it"));
    tryIt->setObjectName("try it");
    text_->setWordWrap(true);
    for (QLabel* label : {heading_, text_}) {
        label->setContentsMargins(gap / 2, 0, gap / 2, 0);
    }
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(gap + 2, gap + 2, gap + 2, gap + 2);
    grid->setSpacing(gap / 2);
    grid->addWidget(heading_, 0, 0, 1, 2);
    grid->addWidget(next, 0, 2);
    grid->addWidget(text_, 1, 0, 1, 3);
    grid->addWidget(tryIt, 2, 0);
    grid->addWidget(reveal_, 2, 1, 1, 2, Qt::AlignLeft);
    grid->setColumnStretch(1, 1);

    connect(next, &FlatButton::clicked, this,
            [this] { showPrompt((prompt_ + 1) % guide_.prompts().size(), false); });
    connect(reveal_, &FlatButton::clicked, this, [this] { showPrompt(prompt_, !revealed_); });
    connect(tryIt, &FlatButton::clicked, this, [this] { tryOut(session_, guide_.experiment(prompt_)); });
    connect(&session, &Session::changed, this, [this] {
        if (std::exchange(lesson_, &session_.lesson()) != &session_.lesson()) {
            guide_ = Guide(*lesson_);
            showPrompt(0, false);
        }
    });
    showPrompt(0, false);
}

void PredictCard::showPrompt(std::size_t prompt, bool revealed)
{
    prompt_ = prompt;
    revealed_ = revealed;
    setEnabled(!guide_.prompts().empty());
    if (isEnabled()) {
        heading_->setText(revealed ? tr("Answer") : tr("Predict"));
        text_->setText(revealed ? unbroken(guide_.prompts()[prompt].answer)
                                : guide_.prompts()[prompt].question);
        reveal_->setText(revealed ? tr("Show the question") : tr("Show the answer"));
    }
}

void PredictCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawBox(painter, rect(), theme().canvas, theme().border, gap);
}

} // namespace timestep
