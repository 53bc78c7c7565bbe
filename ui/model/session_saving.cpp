// Which of a session's work is unsaved, and which file each piece goes to.

#include "ui/model/session.h"

#include "engine/sim/setup.h"

#include <QFileInfo>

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

/// What takes longer to make again than moving a slider does: a scene, typed text and measurements.
auto handiworkIn(const Document& document)
{
    const Experiment& experiment = document.experiment;
    std::set<Value> texts;
    const Parameters shared = experiment.parametersAt(document.time);
    for (std::size_t lane = 0; lane < experiment.lanes.size(); ++lane) {
        const Parameters own = shared.with(experiment.overridesAt(lane, document.time));
        for (const ParameterSpec& spec : experiment.lesson->parameters) {
            if (spec.isText() && std::ranges::count(spec.examples, std::get<std::string>(own.at(spec.key)),
                                                    &Choice::key) == 0) {
                texts.insert(own.at(spec.key));
            }
        }
    }
    std::vector<Shared<Measurements>> data;
    for (const GraphSpec& graph : document.view.graphs) {
        if (graph.data) {
            data.push_back(graph.data);
        }
    }
    return std::tuple(experiment.scene, texts, document.view.drafts, data);
}

} // namespace

bool Session::isAStop(const Document& document) const
{
    return std::ranges::any_of(lecture_.stops,
                               [&](const Shared<Stop>& stop) { return isLike(document, stop->document); });
}

/// Among the set-ups that are always there to go back to: the guide's last, the stops and the presets.
bool Session::anyKept(const LessonSpec& lesson, const std::function<bool(const Document&)>& matches) const
{
    const std::optional<Document>& tried = works_.at(&lesson).tried;
    return (tried && matches(*tried)) ||
           std::ranges::any_of(lecture_.stops,
                               [&](const Shared<Stop>& stop) { return matches(stop->document); }) ||
           std::ranges::any_of(lesson.presets,
                               [&](const Preset& preset) { return matches(openPreset(lesson, preset)); });
}

bool Session::canBeHadAgain(const Document& document) const
{
    return anyKept(*document.experiment.lesson, [&](const Document& kept) { return isLike(document, kept); });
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

bool Session::hasUnsavedHandiwork() const
{
    if (!isUnsaved(*work_)) {
        return false;
    }
    const auto hasIt = [made = handiworkIn(document())](const Document& other) {
        return handiworkIn(other) == made;
    };
    return !(work_->saved && hasIt(*work_->saved)) && !anyKept(lesson(), hasIt);
}

Unsaved Session::withStops(Document document, bool isInHand) const
{
    std::vector<Stop> stops;
    for (const Shared<Stop>& stop : lecture_.stops) {
        stops.push_back(*stop);
    }
    document.stops = stops.empty() ? nullptr : std::make_shared<const std::vector<Stop>>(std::move(stops));
    return {std::move(document), lecture_.exists() ? lecture_.path : work_->path, lecture_.exists(),
            isInHand};
}

Unsaved Session::toSaveAs() const
{
    return withStops(document(), true);
}

Unsaved Session::toSave() const
{
    if (!lecture_.exists()) {
        return toSaveAs();
    }
    if (const std::optional<Document>& front = lecture_.front; front && !canBeHadAgain(*front)) {
        return withStops(lecture_.isFrontInHand ? documentOf(works_.at(front->experiment.lesson)) : *front,
                         lecture_.isFrontInHand);
    }
    if (!work_->path.isEmpty()) {
        return withStops(lecture_.stops.empty() ? openLesson(lesson()) : lecture_.stops.front()->document,
                         false);
    }
    return toSaveAs();
}

/// A file belongs to one lesson's work, or to the stops, so that no save undoes another.
void Session::takeFile(const Document& opened, const QString& given, bool hasStops)
{
    const QString path = given.isEmpty() ? given : QFileInfo(given).absoluteFilePath();
    Work& work = works_.at(opened.experiment.lesson);
    work.path.clear();
    forgetFile(path);
    if (hasStops || (lecture_.exists() && !path.isEmpty() && path == lecture_.path)) {
        lecture_.path = path;
        setFront(opened, true);
    } else {
        work.path = path;
        lecture_.path = path == lecture_.path ? QString() : lecture_.path;
        leaveFront(*opened.experiment.lesson);
    }
}

void Session::forgetFile(const QString& path)
{
    for (auto& [lesson, work] : works_) {
        if (!path.isEmpty() && work.path == path) {
            work.path.clear();
            work.saved.reset();
        }
    }
}

void Session::markSaved(const Unsaved& saved)
{
    Document own = saved.document;
    const bool hasStops = std::exchange(own.stops, nullptr) != nullptr;
    forgetFile(saved.path);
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

void Session::noteFingerprint(const QString& path, const QByteArray& fingerprint)
{
    fingerprints_[QFileInfo(path).absoluteFilePath()] = fingerprint;
}

QByteArray Session::fingerprintOf(const QString& path) const
{
    return fingerprints_.value(QFileInfo(path).absoluteFilePath());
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

std::vector<Unsaved> Session::unsavedIn(const LessonSpec& lesson) const
{
    const auto work = works_.find(&lesson);
    if (work == works_.end() || !isUnsaved(work->second)) {
        return {};
    }
    const Unsaved whole = toSave();
    const bool goesWithStops = whole.holdsWorkOf(lesson) && !whole.path.isEmpty();
    return {goesWithStops ? whole : Unsaved{documentOf(work->second), work->second.path}};
}

} // namespace timestep
