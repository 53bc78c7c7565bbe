#pragma once

#include "ui/model/file_link.h"

#include <QUndoStack>

namespace timestep {

/// A live set-up, with its own undo history. It is one of the stops, or else a lesson's own.
struct Work {
    explicit Work(const Document& start) : document(start), saved(start) { undo.setUndoLimit(500); }

    Document document;
    /// As it was last opened or saved, or as it was made. None for work that was recovered.
    std::optional<Document> saved;
    QUndoStack undo;
    FileLink file;                     ///< of a lesson's own work, if it has one
    std::optional<std::size_t> preset; ///< the last that it was
    bool isPresetChanged = false;
    bool wasPlaying = false; ///< when it was left
    int lastVisit = 0;       ///< later ones are larger

    const LessonSpec& lesson() const { return *document.experiment.lesson; }
    void notePreset();
    bool differsFromSaved() const;
};

/// How things are looked at is no great loss, so it does not count.
bool isLike(const Document& one, const Document& other);
/// Compares what takes longer to make again than moving a slider does: a scene, typed text and measurements.
bool hasSameHandiwork(const Document& one, const Document& other);

} // namespace timestep
