#pragma once

#include "workbench/run/experiment.h"

#include <algorithm>

namespace timestep {

constexpr std::size_t mostStops = 1000;

struct StopWords {
    std::string title;
    std::string note;
    std::string privateNote; ///< for the lecturer, and never projected
    std::string question;    ///< for a worksheet
    std::string answer;      ///< the student's

    bool operator==(const StopWords&) const = default;
};

/// One set-up of a file, as a slide is of a talk.
struct Stop : StopWords {
    Document document;
};

/// What a file holds: one or more stops.
struct Lecture {
    Lecture() = default;
    Lecture(Document only) : stops{{{}, std::move(only)}} {}

    std::vector<Stop> stops;
    std::size_t opensAt = 0;

    const Document& opening() const { return stops[opensAt].document; }
    /// Whether it is just one set-up, with no words of its own.
    bool isPlain() const { return stops.size() == 1 && stops[0] == StopWords(); }

    /// Whether it has questions, and no answer yet.
    bool isBlankWorksheet() const
    {
        return std::ranges::any_of(stops, [](const Stop& stop) { return !stop.question.empty(); }) &&
               std::ranges::all_of(stops, [](const Stop& stop) { return stop.answer.empty(); });
    }

    Lecture forStudents() const
    {
        Lecture copy = *this;
        copy.opensAt = 0;
        for (Stop& stop : copy.stops) {
            stop.privateNote.clear();
            stop.answer.clear();
        }
        return copy;
    }

    /// Makes it open at the stop that has `document`. If none has, that becomes the last.
    void openOn(const Document& document)
    {
        opensAt = std::ranges::find(stops, document, &Stop::document) - stops.begin();
        if (opensAt == stops.size()) {
            stops.push_back({{document.experiment.lesson->title}, document});
        }
    }
};

} // namespace timestep
