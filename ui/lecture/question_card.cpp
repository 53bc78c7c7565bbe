#include "ui/lecture/question_card.h"

#include "ui/lecture/note_view.h"
#include "ui/model/navigation.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QGridLayout>
#include <QPainter>

namespace timestep {

QuestionCard::QuestionCard(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), heading_(plainLabel({}, Type::Strong)), question_(new NoteView),
      answer_(new QPlainTextEdit)
{
    answer_->setObjectName("answer");
    answer_->setAccessibleName(tr("Your answer"));
    answer_->setPlaceholderText(tr("Your answer"));
    answer_->setTabChangesFocus(true);
    question_->document()->setDocumentMargin(0);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(2 * gap, 2 * gap, 2 * gap, 2 * gap);
    grid->setSpacing(gap / 2);
    grid->addWidget(heading_, 0, 0);
    grid->setColumnStretch(0, 1);
    for (const int way : {-1, 1}) {
        auto* button = new FlatButton(FlatButton::Look::Link, way < 0 ? tr("‹ Back") : tr("Next ›"));
        grid->addWidget(button, 0, way < 0 ? 1 : 2);
        connect(button, &FlatButton::clicked, this, [this, way] {
            if (const std::size_t next = session_.stops().place + way; next < session_.stops().all.size()) {
                goToStop(session_, next);
            }
        });
    }
    grid->addWidget(question_, 1, 0, 1, 3);
    grid->addWidget(answer_, 2, 0, 1, 3);

    connect(answer_, &QPlainTextEdit::textChanged, this, [this] {
        StopList& stops = *session_.desk().stops;
        const std::string typed = answer_->toPlainText().toStdString();
        if (!stops.empty() && std::exchange(stops.all[stops.place].answer, typed) != typed) {
            emit session_.changed();
        }
    });
    connect(&session, &Session::changed, this, &QuestionCard::refresh);
    refresh();
}

void QuestionCard::refresh()
{
    const StopList& stops = session_.stops();
    const LiveStop stop = stops.empty() ? LiveStop() : stops.all[stops.place];
    setHidden(stop.question.empty() && stop.answer.empty());
    heading_->setText(tr("Stop %1 of %2").arg(stops.place + 1).arg(stops.all.size()));
    question_->showNote(noteAndQuestion(stop));
    showAnswer(stop);
    fitHeights();
}

void QuestionCard::showAnswer(const LiveStop& stop)
{
    const QSignalBlocker quiet(answer_);
    QTextDocument*& own = answers_[stop.work];
    if (own == nullptr) {
        own = new QTextDocument(this);
        own->setDocumentLayout(new QPlainTextDocumentLayout(own));
    }
    if (answer_->document() != own) {
        own->setDefaultFont(answer_->font());
        answer_->setDocument(own);
    }
    if (answer_->toPlainText() != qt(stop.answer)) {
        answer_->setPlainText(qt(stop.answer));
    }
}

void QuestionCard::fitHeights()
{
    if (!isHidden()) {
        question_->fitHeight(width() - 4 * gap, 20 * gap, 14);
        const int lines =
            std::clamp(qRound(answer_->document()->size().height()), 3, 8); // it is laid out in lines
        answer_->setFixedHeight(lines * answer_->fontMetrics().lineSpacing() + 2 * gap);
    }
}

void QuestionCard::resizeEvent(QResizeEvent* /*event*/)
{
    fitHeights();
}

void QuestionCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    drawBox(painter, rect().adjusted(gap, gap, -gap, -gap), theme().canvas, theme().accent, gap);
}

} // namespace timestep
