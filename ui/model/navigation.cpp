#include "ui/model/navigation.h"

#include "workbench/document/setup.h"

namespace timestep {

namespace {

Work& ownWorkOf(Desk& desk, const LessonSpec& lesson)
{
    Work* own = desk.ownWork(lesson);
    if (own == nullptr) {
        own = &desk.replaceOwnWork(openLesson(lesson));
        own->wasPlaying = playsAtOnce(own->document);
    }
    return *own;
}

void load(Session& session, const QString& name, Document document, std::size_t preset)
{
    document.view.pinned = session.view().pinned;
    std::erase_if(document.view.pinned,
                  [&](const std::string& key) { return !document.experiment.parameters.contains(key); });
    Work& own = ownWorkOf(session.desk(), session.lesson());
    const auto goOn = [=, &session, &own](bool isAllowed) {
        if (!isAllowed) {
            emit session.changed(); // so that what was chosen is unchosen
            return;
        }
        if (&own != &session.work()) {
            session.turnTo([&]() -> Work& { return own; });
        }
        own.file = {}; // Save must not put this over the file that was open
        own.saved = document;
        own.preset = preset;
        session.replace(name, document);
        playsAtOnce(document) ? session.player().play() : session.player().pause();
    };
    session.mayDiscard&& session.desk().hasUnsavedHandiwork(own)
        ? session.mayDiscard({Desk::savingOf(own)}, goOn)
        : goOn(true);
}

} // namespace

void switchTo(Session& session, const LessonSpec& lesson)
{
    if (lesson.key == session.lesson().key) {
        return;
    }
    Desk& desk = session.desk();
    const StopList& stops = session.stops();
    Work* stop = stops.empty() ? nullptr : stops.all[stops.place].work;
    const Work* own = desk.ownWork(lesson);
    const bool returns = stop != nullptr && stop->lesson().key == lesson.key &&
                         (own == nullptr || stop->lastVisit > own->lastVisit);
    session.turnTo([&]() -> Work& { return returns ? *stop : ownWorkOf(desk, lesson); });
    if (session.work().wasPlaying) {
        session.player().play();
    }
}

void goToStop(Session& session, std::size_t stop)
{
    StopList& stops = *session.desk().stops;
    if (stop < stops.all.size() && stops.all[stop].work != &session.work()) {
        stops.place = stop;
        stops.isJustOpened = false;
        session.turnTo([&]() -> Work& { return *stops.all[stop].work; });
    }
}

void turnPage(Session& session, int by)
{
    if (const StopList& stops = session.stops(); !stops.empty()) {
        const auto wanted =
            static_cast<std::ptrdiff_t>(stops.place) + (session.isAtStop() ? by : std::max(0, by));
        goToStop(session, std::clamp<std::ptrdiff_t>(wanted, 0, std::ssize(stops.all) - 1));
        return;
    }
    const std::optional<std::size_t> now = session.work().preset;
    if (const std::ptrdiff_t wanted = now ? static_cast<std::ptrdiff_t>(*now) + by : 0;
        wanted >= 0 && wanted < std::ssize(session.lesson().presets)) {
        loadPreset(session, wanted);
    }
}

void loadPreset(Session& session, std::size_t preset)
{
    load(session, Session::tr("preset"), openPreset(session.lesson(), session.lesson().presets[preset]),
         preset);
}

void tryOut(Session& session, const Document& document, std::size_t preset)
{
    load(session, Session::tr("thing to try"), document, preset);
}

} // namespace timestep
