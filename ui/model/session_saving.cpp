// Which of a session's work is unsaved, and which file each piece goes to.

#include "ui/model/session.h"

#include "engine/sim/setup.h"

namespace timestep {

namespace {

/// How things are looked at is no great loss, so it does not count.
bool isLike(const Document& one, const Document& other)
{
    Experiment same = other.experiment;
    if (same.lesson != one.experiment.lesson) {
        return false;
    }
    same.parameters = same.parameters.with(same.lesson->only(true, one.experiment.parameters));
    const auto marks = [](const Document& document) {
        std::vector<GraphSpec> graphs = document.view.graphs;
        std::erase_if(graphs, [](const GraphSpec& graph) { return graph.sketch.empty() && !graph.data; });
        return graphs;
    };
    return same == one.experiment && marks(other) == marks(one) && other.view.pinned == one.view.pinned &&
           other.view.drafts == one.view.drafts;
}

} // namespace

bool Session::isAStop(const Document& document) const
{
    return std::ranges::any_of(lecture_.stops,
                               [&](const Shared<Stop>& stop) { return isLike(document, stop->document); });
}

/// As a preset, a guide's set-up or a stop can.
bool Session::canBeHadAgain(const Document& document) const
{
    const LessonSpec& lesson = *document.experiment.lesson;
    const std::optional<Document>& tried = works_.at(&lesson).tried;
    return (tried && isLike(document, *tried)) || isAStop(document) ||
           std::ranges::any_of(lesson.presets, [&](const Preset& preset) {
               return isLike(document, openPreset(lesson, preset));
           });
}

bool Session::isUnsaved(const Work& work) const
{
    const Document& now = work.document;
    const bool isAsSaved = work.saved && isLike(now, *work.saved);
    if (work.saved && !work.path.isEmpty()) {
        return !isAStop(now) && (!isAsSaved || work.saved->view.graphs != now.view.graphs);
    }
    return !isAsSaved && !canBeHadAgain(now);
}

Unsaved Session::withStops(Document document) const
{
    std::vector<Stop> stops;
    for (const Shared<Stop>& stop : lecture_.stops) {
        stops.push_back(*stop);
    }
    document.stops = stops.empty() ? nullptr : std::make_shared<const std::vector<Stop>>(std::move(stops));
    return {std::move(document), savePath(), lecture_.exists()};
}

Unsaved Session::toSaveAs() const
{
    return withStops(document());
}

Unsaved Session::toSave() const
{
    const std::optional<Document>& front = lecture_.front;
    if (!lecture_.exists() || !front || canBeHadAgain(*front)) {
        return toSaveAs();
    }
    Unsaved whole =
        withStops(lecture_.isFrontInHand ? documentOf(works_.at(front->experiment.lesson)) : *front);
    whole.isInHand = lecture_.isFrontInHand;
    return whole;
}

void Session::markSaved(const Unsaved& saved)
{
    Document own = saved.document;
    const bool hasStops = std::exchange(own.stops, nullptr) != nullptr;
    if (saved.isInHand) {
        Work& work = works_[own.experiment.lesson];
        work.saved = own;
        work.path = hasStops ? QString() : saved.path;
    }
    if (saved.isLecture) {
        lecture_.saved = lecture_.stops;
        lecture_.path = hasStops ? saved.path : QString();
        setFront(hasStops ? std::optional(own) : std::nullopt, saved.isInHand);
    } else if (saved.path == lecture_.path) { // it was saved over the stops
        lecture_ = {.stops = lecture_.stops, .current = lecture_.current};
    } else {
        leaveFront(*own.experiment.lesson);
    }
    emit changed();
}

void Session::setFront(const std::optional<Document>& front, bool isInHand)
{
    lecture_.front = front && !canBeHadAgain(*front) ? front : std::nullopt;
    lecture_.isFrontInHand = isInHand;
}

void Session::leaveFront(const LessonSpec& lesson)
{
    lecture_.isFrontInHand =
        lecture_.isFrontInHand && lecture_.front && lecture_.front->experiment.lesson != &lesson;
}

std::vector<Unsaved> Session::unsaved() const
{
    std::vector<Unsaved> all;
    const Work* inLecture = nullptr;
    if (lecture_.exists()) {
        const Unsaved whole = toSave();
        inLecture = whole.isInHand ? &works_.at(whole.document.experiment.lesson) : nullptr;
        if (lecture_.isUnsaved() || (inLecture != nullptr && isUnsaved(*inLecture))) {
            all.push_back(whole);
        }
    }
    for (const auto& [lesson, work] : works_) {
        if (&work != inLecture && isUnsaved(work)) {
            all.push_back({documentOf(work), work.path});
        }
    }
    return all;
}

} // namespace timestep
