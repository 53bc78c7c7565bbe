#include "ui/model/run_controls.h"

#include "workbench/document/edits.h"

namespace timestep {

void perform(Session& session, const Action& action)
{
    if (action.edits) {
        session.player().pause();
        session.edit(QString::fromStdString(action.label).toLower(), action.edits);
        return;
    }
    const Parameters changes = action.sets(session.presentValues());
    session.act(QString::fromStdString(action.label).toLower(),
                [&](Document& document) { setShared(document, changes); });
}

bool isAtReadyScreen(Session& session)
{
    return session.lesson().interaction.isGame && !session.player().isPlaying() &&
           session.player().now() == 0 && session.experiment().inputs.empty() && !session.player().isOver();
}

bool waitsToBePlayed(Session& session)
{
    const auto& shown = session.player().snapshot();
    return isAtReadyScreen(session) &&
           (!shown || std::ranges::none_of(shown->lanes, &Frame::isIdle, &LaneShot::frame));
}

bool isLingering(const Snapshot& snapshot)
{
    return std::ranges::any_of(snapshot.lanes, [](const LaneShot& lane) { return lane.frame.lingers; });
}

void restartRun(Session& session)
{
    if (session.lesson().interaction.isGame) {
        session.player().pause();
    }
    session.edit(Session::tr("restart"), restart);
    session.player().start(session.document());
}

void playOn(Session& session)
{
    if (!session.player().hasEnded()) {
        takeControlOfGame(session);
    }
    session.player().play();
}

void takeControlOfGame(Session& session)
{
    if (session.lesson().interaction.isGame && !session.player().hasEnded()) {
        session.edit(Session::tr("taking of the controls"), takeControl);
    }
}

void replay(Session& session)
{
    const InputLog& inputs = session.experiment().inputs;
    if (inputs.countUpTo(session.player().now()) == inputs.size()) { // nothing is recorded ahead
        session.player().seek(0);
    }
    session.player().play();
}

void rewindRun(Session& session)
{
    session.player().pause();
    const double now = session.player().now();
    double time = now - 2;
    if (const auto& snapshot = session.player().snapshot();
        snapshot && !snapshot->lanes.empty() && session.player().progress() == std::nullopt) {
        const std::optional<double> wanted = snapshot->lanes[0].rewindTime;
        time = wanted && *wanted < now ? *wanted : time;
    }
    session.player().seek(std::max(0.0, time));
}

} // namespace timestep
