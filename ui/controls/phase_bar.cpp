#include "ui/controls/phase_bar.h"

#include "ui/model/run_controls.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QHBoxLayout>

namespace timestep {

PhaseBar::PhaseBar(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), walk_(new FlatButton(FlatButton::Look::Link, {})),
      back_(new FlatButton(FlatButton::Look::Link, tr("‹ Back"))),
      next_(new FlatButton(FlatButton::Look::Link, tr("Next ›"))),
      place_(plainLabel({}, Type::Body, QPalette::PlaceholderText)),
      remedy_(new FlatButton(FlatButton::Look::Link, {}))
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 2 * gap, 0);
    for (QWidget* part : std::initializer_list<QWidget*>{remedy_, walk_, back_, place_, next_}) {
        row->addWidget(part);
    }
    setAttribute(Qt::WA_NoMousePropagation);
    walk_->setObjectName("walk");
    next_->setObjectName("next phase");
    remedy_->setObjectName("remedy");

    Player& player = session.player();
    connect(walk_, &FlatButton::clicked, &player, &Player::beginPhases);
    connect(back_, &FlatButton::clicked, this,
            [&player] { player.setPhase(std::max(0, player.phase() - 1)); });
    connect(next_, &FlatButton::clicked, &player, &Player::nextPhase);
    connect(remedy_, &FlatButton::clicked, this, [this] { perform(session_, *offered_); });
    connect(&session, &Session::leaving, remedy_, &QWidget::hide);
    connect(&player, &Player::shown, this, &PhaseBar::refresh);
    hide();
}

void PhaseBar::refresh(const std::shared_ptr<const Snapshot>& shown)
{
    const Snapshot& snapshot = *shown;
    setHidden(!snapshot.lesson().offers(Layer::Events));
    const int phase = std::min(snapshot.request.phase, snapshot.phaseCount());
    for (const LaneShot& lane : snapshot.lanes) {
        if (lane.frame.phaseCount > 0) {
            walk_->setText(tr("Walk through %1").arg(qt(lane.frame.phasesOf)));
        }
    }
    walk_->setVisible(phase == 0 && snapshot.phaseCount() > 0);
    for (QWidget* part : std::initializer_list<QWidget*>{back_, place_, next_}) {
        part->setVisible(phase > 0);
    }
    place_->setFont(scaledBy(typeface(Type::Body), controlScale()));
    place_->setText(tr("%1 of %2").arg(phase).arg(snapshot.phaseCount()));

    // Once offered it stays, so that it does not come and go under the pointer.
    const bool isSlow =
        session_.player().slowedTo() ||
        std::ranges::any_of(snapshot.lanes, [](const LaneShot& lane) { return lane.frame.hasOverrun; });
    const Action* wanted = nullptr;
    for (const Action& action : session_.lesson().interaction.actions) {
        wanted = action.whenSlow && (offered_ == &action || isSlow) && session_.matters(action.matters)
                     ? &action
                     : wanted;
    }
    offered_ = snapshot.clock > 0 ? wanted : nullptr;
    remedy_->setText(offered_ != nullptr ? qt(offered_->label) : QString());
    remedy_->setVisible(offered_ != nullptr);
    layout()->invalidate();
}

} // namespace timestep
