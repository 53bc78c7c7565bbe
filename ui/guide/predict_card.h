#pragma once

#include "ui/guide/guide.h"
#include "ui/model/session.h"

#include <QWidget>

class QLabel;

namespace timestep {

class FlatButton;

/// One of the guide's things to try, kept in sight for those who never open the guide. It asks only about
/// the preset on show. Any other is just offered, by its title.
class PredictCard : public QWidget {
    Q_OBJECT

public:
    PredictCard(Session& session, QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showPrompt(std::size_t prompt, bool revealed);
    void giveWayToAStop();
    void showOwnPrompt();

    Session& session_;
    const LessonSpec* lesson_;
    Guide guide_;
    std::optional<std::size_t> preset_;
    std::size_t prompt_ = 0;
    bool revealed_ = false;
    QLabel* heading_;
    QLabel* text_;
    FlatButton* reveal_;
};

} // namespace timestep
