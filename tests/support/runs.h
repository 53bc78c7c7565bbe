#pragma once

// Short ways for a test to set up an experiment and read its numbers.

#include "workbench/document/setup.h"
#include "workbench/run/lane.h"

#include <QString>

namespace timestep {

const LessonSpec& lessonNamed(const std::string& key);

/// One lane of a lesson, with these parameters changed.
Document oneLane(const std::string& lesson, const Parameters& changes = {});

/// A lane run straight through, with every row kept.
class Run {
public:
    Run(const Document& document, double seconds, std::size_t laneIndex = 0);

    const Lane& lane() const { return lane_; }
    const std::vector<Row>& rows() const { return rows_; }
    std::vector<double> all(const std::string& signal) const;
    double first(const std::string& signal) const { return all(signal).front(); }
    double last(const std::string& signal) const { return all(signal).back(); }
    Interval extent(const std::string& signal) const;

    double result(const std::string& key) const { return lane_.simulation()->results().at(key); }
    Frame frame(int phase = 0) const;
    const std::vector<Event>& events() const { return events_; }

    /// The time of the first or last row at which `holds` for the signal.
    double firstTime(const std::string& signal, const std::function<bool(double)>& holds) const;
    double lastTime(const std::string& signal, const std::function<bool(double)>& holds) const;

    /// The last value over the first.
    double ratio(const std::string& signal) const { return last(signal) / first(signal); }

private:
    Experiment experiment_;
    Lane lane_;
    std::vector<Row> rows_;
    std::vector<Event> events_;
};

QString textOf(const std::vector<Note>& notes);

} // namespace timestep
