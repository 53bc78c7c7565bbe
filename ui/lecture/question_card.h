#pragma once

#include "ui/model/session.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QWidget>

namespace timestep {

class NoteView;

/// The note and question of the stop at the present place, and the student's answer. It is hidden if there is
/// no question.
class QuestionCard : public QWidget {
    Q_OBJECT

public:
    explicit QuestionCard(Session& session, QWidget* parent);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void showAnswer(const LiveStop& stop);
    void fitHeights();

    Session& session_;
    QLabel* heading_;
    NoteView* question_;
    QPlainTextEdit* answer_;
    std::map<const Work*, QTextDocument*> answers_; ///< so that each stop's keeps its undo
};

} // namespace timestep
