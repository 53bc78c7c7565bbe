#include "ui/guide/predict_card.h"

#include "ui/model/navigation.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"

#include <QGridLayout>

namespace timestep {

PredictCard::PredictCard(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), lesson_(&session.lesson()), guide_(*lesson_),
      heading_(plainLabel({}, Type::Strong)), text_(plainLabel({})),
      reveal_(new FlatButton(FlatButton::Look::Quiet, {}))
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
    connect(tryIt, &FlatButton::clicked, this,
            [this] { tryOut(session_, guide_.experiment(prompt_), guide_.presetOf(prompt_)); });
    connect(&session, &Session::changed, this, [this] {
        if (std::exchange(lesson_, &session_.lesson()) != &session_.lesson()) {
            guide_ = Guide(*lesson_);
            prompt_ = 0;
            showOwnPrompt();
        } else if (preset_ != session_.work().preset) {
            showOwnPrompt();
        }
        giveWayToAStop();
    });
    showOwnPrompt();
    giveWayToAStop();
}

void PredictCard::giveWayToAStop()
{
    const StopList& stops = session_.stops();
    setHidden(session_.isAtStop() && !stops.all[stops.place].question.empty());
}

/// The first that is about the preset on show, counting on from the present one.
void PredictCard::showOwnPrompt()
{
    preset_ = session_.work().preset;
    const std::size_t count = guide_.prompts().size();
    std::size_t ahead = 0;
    while (ahead < count && guide_.presetOf((prompt_ + ahead) % count) != preset_) {
        ++ahead;
    }
    showPrompt(count == 0 ? 0 : (prompt_ + ahead) % count, false);
}

void PredictCard::showPrompt(std::size_t prompt, bool revealed)
{
    prompt_ = prompt;
    revealed_ = revealed;
    setEnabled(!guide_.prompts().empty());
    if (isEnabled()) {
        const Prompt& shown = guide_.prompts()[prompt];
        const bool isOwn = guide_.presetOf(prompt) == preset_;
        heading_->setText(!isOwn ? tr("Something to try") : revealed ? tr("Answer") : tr("Predict"));
        text_->setText(!isOwn ? shown.title : revealed ? unbroken(shown.answer) : shown.question);
        reveal_->setText(revealed ? tr("Show the question") : tr("Show the answer"));
        reveal_->setVisible(isOwn);
    }
}

void PredictCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawBox(painter, rect(), theme().canvas, theme().border, gap);
}

} // namespace timestep
