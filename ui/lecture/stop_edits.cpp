#include "ui/lecture/stop_edits.h"

#include "ui/model/navigation.h"
#include "workbench/document/edits.h"
#include "workbench/document/setup.h"

namespace timestep {

namespace {

/// After the stop on show has gone: to the one at its place, or else to the lesson's own work.
void leaveLostStop(Session& session)
{
    const StopList& stops = session.stops();
    Desk& desk = session.desk();
    Work* own = desk.ownWork(session.lesson());
    session.turnTo([&]() -> Work& {
        return !stops.empty()   ? *stops.all[stops.place].work
               : own != nullptr ? *own
                                : desk.replaceOwnWork(openLesson(session.lesson()));
    });
}

class StopChange : public QUndoCommand {
public:
    struct Placed {
        LiveStop stop; ///< or none
        std::size_t position = 0;
    };

    /// Makes the change, and then puts it in the history of whatever is on show.
    static void make(Session& session, const QString& name, const Placed& out, const Placed& in)
    {
        auto* change = new StopChange(session, name, out, in);
        change->exchange(out, in);
        session.work().undo.push(change);
    }

    void redo() override
    {
        if (!std::exchange(isFresh_, false)) {
            exchange(out_, in_);
        }
    }
    void undo() override { exchange(in_, out_); }

private:
    StopChange(Session& session, const QString& name, Placed out, Placed in)
        : QUndoCommand(name), session_(session), list_(session.desk().stops), out_(std::move(out)),
          in_(std::move(in))
    {
    }

    void exchange(const Placed& out, const Placed& in)
    {
        if (const std::shared_ptr<StopList> list = list_.lock()) {
            const bool wasAtStop = session_.isAtStop();
            list->exchange(out.stop, in.stop, (in.stop.work != nullptr ? in : out).position);
            if (wasAtStop) {
                list->empty() ? leaveLostStop(session_) : goToStop(session_, list->place);
            }
            emit session_.changed();
        }
    }

    Session& session_;
    std::weak_ptr<StopList> list_;
    Placed out_;
    Placed in_;
    bool isFresh_ = true;
};

StopChange::Placed presentStop(const Session& session)
{
    return {session.stops().all[session.stops().place], session.stops().place};
}

/// So that whoever comes to the stop does not draw with the last tool that was used to build it.
Document withToolPutDown(Document document)
{
    const LessonSpec& lesson = *document.experiment.lesson;
    for (const ParameterSpec& spec : lesson.parameters) {
        if (lesson.editor && spec.onToolbar) {
            setShared(document, {{spec.key, spec.initial}});
        }
    }
    return document;
}

/// The first stop joins the file that is open, whose own set-up stays in it too.
void adoptFile(StopList& stops, Work& own)
{
    stops.file = std::exchange(own.file, {});
    if (!stops.file.path.isEmpty() && own.saved && own.differsFromSaved()) {
        stops.exchange({}, {{own.lesson().title}, &stops.newWork(*own.saved)}, 0);
    }
}

} // namespace

void addStop(Session& session, const StopWords& words)
{
    StopList& stops = *session.desk().stops;
    if (stops.empty()) {
        adoptFile(stops, session.work());
    }
    if (stops.all.size() < mostStops) {
        if (!session.isAtStop() && session.work().file.path.isEmpty()) { // the stop keeps it from now on
            session.work().saved = session.document();
        }
        StopChange::make(session, Session::tr("adding of a stop"), {},
                         {{words, &stops.newWork(withToolPutDown(session.document()))}, stops.place + 1});
    }
}

void rewordStop(Session& session, const StopWords& words)
{
    const StopChange::Placed old = presentStop(session);
    StopChange::make(session, Session::tr("change of a stop"), old, {{words, old.stop.work}, old.position});
}

void moveStop(Session& session, int by)
{
    const StopChange::Placed old = presentStop(session);
    const auto position = std::max<std::ptrdiff_t>(0, static_cast<std::ptrdiff_t>(old.position) + by);
    StopChange::make(session, Session::tr("move of a stop"), old,
                     {old.stop, static_cast<std::size_t>(position)});
}

void removeStop(Session& session)
{
    StopChange::make(session, Session::tr("removal of a stop"), presentStop(session), {});
}

void replaceStop(Session& session)
{
    const Document detour = session.document();
    goToStop(session, session.stops().place);
    session.replace(Session::tr("change of a stop"), detour);
}

void revert(Session& session)
{
    if (const std::optional<Document> saved = session.work().saved) {
        session.player().pause();
        session.replace(Session::tr("reverting"), *saved);
    }
}

void closeStops(Session& session)
{
    const bool wasAtStop = session.isAtStop();
    const std::shared_ptr<StopList> old = std::exchange(session.desk().stops, std::make_shared<StopList>());
    if (wasAtStop) {
        leaveLostStop(session);
    }
    emit session.changed();
}

void setPinned(Session& session, const std::string& key, bool pinned)
{
    const auto change = [&](Document& document) {
        if (document.view.pinned.erase(key); pinned) {
            document.view.pinned.insert(key);
        }
    };
    for (const LiveStop& stop : session.stops().all) {
        if (stop.work != &session.work() && &stop.work->lesson() == &session.lesson()) {
            change(stop.work->document);
        }
    }
    session.edit(Session::tr("pinning of a control"), change);
}

} // namespace timestep
