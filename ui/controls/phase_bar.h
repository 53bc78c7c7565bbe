#pragma once

#include "ui/model/session.h"

#include <QLabel>

namespace timestep {

class FlatButton;

/// Buttons in the foot of the scene, in a lesson whose steps can be walked through: it goes from phase to
/// phase. When the machine cannot keep up, it offers the lesson's remedy.
class PhaseBar : public QWidget {
    Q_OBJECT

public:
    PhaseBar(Session& session, QWidget* parent);

private:
    void refresh(const std::shared_ptr<const Snapshot>& shown);

    Session& session_;
    FlatButton* walk_;
    FlatButton* back_;
    FlatButton* next_;
    QLabel* place_;
    FlatButton* remedy_;
    const Action* offered_ = nullptr;
};

} // namespace timestep
