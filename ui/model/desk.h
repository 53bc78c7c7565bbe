#pragma once

#include "ui/model/stop_list.h"

#include <map>

namespace timestep {

/// What one save writes: the stops, or one lesson's own work.
struct Saving {
    Lecture contents;
    FileLink file;
    Work* work = nullptr;        ///< none for the stops
    std::vector<LiveStop> stops; ///< as they were then
};

/// All that is open: the stops of one lecture, and a set-up for each lesson that has been visited. It knows
/// which of that is in no file.
class Desk {
public:
    /// Another lecture is another list, so that an undo history can tell that its own has gone.
    std::shared_ptr<StopList> stops = std::make_shared<StopList>();

    Work* ownWork(const LessonSpec& lesson);
    /// In place of what the lesson had, undo history and all.
    Work& replaceOwnWork(const Document& document);

    bool isUnsaved(const Work& own) const;
    bool hasUnsavedHandiwork(const Work& own) const;

    Saving savingOfStops() const { return {stops->contents(), stops->file, nullptr, stops->all}; }
    static Saving savingOf(Work& own) { return {own.document, own.file, &own}; }
    /// All that closing would lose.
    std::vector<Saving> unsaved();
    void markSaved(const Saving& saving) const;

private:
    bool canBeHadAgain(const Work& own, bool (*matches)(const Document&, const Document&)) const;

    std::map<std::string, Work> own_; ///< by the lesson's key
};

} // namespace timestep
