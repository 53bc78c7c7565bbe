#include "ui/model/desk.h"

#include "workbench/document/setup.h"

namespace timestep {

Work* Desk::ownWork(const LessonSpec& lesson)
{
    const auto found = own_.find(lesson.key);
    return found == own_.end() ? nullptr : &found->second;
}

Work& Desk::replaceOwnWork(const Document& document)
{
    const LessonSpec& lesson = *document.experiment.lesson;
    Work& work = own_.try_emplace(lesson.key, document).first->second;
    work.saved = work.document = document;
    work.file = {};
    work.undo.clear();
    work.preset.reset();
    return work;
}

/// As it began, from a stop, or from a preset.
bool Desk::canBeHadAgain(const Work& own, bool (*matches)(const Document&, const Document&)) const
{
    const auto isIn = [&](const Document& other) { return matches(own.document, other); };
    return (own.saved && isIn(*own.saved)) ||
           std::ranges::any_of(stops->all, [&](const LiveStop& stop) { return isIn(stop.work->document); }) ||
           std::ranges::any_of(own.lesson().presets,
                               [&](const Preset& preset) { return isIn(openPreset(own.lesson(), preset)); });
}

bool Desk::isUnsaved(const Work& own) const
{
    return own.file.path.isEmpty() ? !canBeHadAgain(own, isLike) : own.differsFromSaved();
}

bool Desk::hasUnsavedHandiwork(const Work& own) const
{
    return isUnsaved(own) && !canBeHadAgain(own, hasSameHandiwork);
}

std::vector<Saving> Desk::unsaved()
{
    std::vector<Saving> all;
    if (stops->isModified()) {
        all.push_back(savingOfStops());
    }
    for (auto& [lesson, own] : own_) {
        if (isUnsaved(own)) {
            all.push_back(savingOf(own));
        }
    }
    return all;
}

void Desk::markSaved(const Saving& saving) const
{
    if (saving.work != nullptr) {
        saving.work->saved = saving.contents.opening();
        saving.work->file = saving.file;
        return;
    }
    stops->saved = saving.stops;
    stops->file = saving.file;
    for (std::size_t i = 0; i < saving.stops.size(); ++i) {
        saving.stops[i].work->saved = saving.contents.stops[i].document;
    }
}

} // namespace timestep
