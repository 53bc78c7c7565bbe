#include "tests/support/runs.h"

#include "lessons/catalogue.h"
#include "workbench/text/names.h"

namespace timestep {

const LessonSpec& lessonNamed(const std::string& key)
{
    return findByKey(key, catalogue(), "lesson");
}

Document oneLane(const std::string& lesson, const Parameters& changes)
{
    const LessonSpec& spec = lessonNamed(lesson);
    Parameters accepted;
    for (const auto& [key, value] : changes) {
        accepted.insert(spec.accept(key, value));
    }
    return openPreset(spec, {.parameters = accepted, .scene = spec.presets[0].scene});
}

Run::Run(const Document& document, double seconds, std::size_t laneIndex)
    : experiment_(document.experiment.recordingAll()), lane_(experiment_, laneIndex), rows_{lane_.row()}
{
    for (const Step steps = std::llround(seconds / lane_.dt()); lane_.running() && lane_.step() < steps;) {
        lane_.advance(document.experiment.inputs);
        rows_.push_back(lane_.row());
        std::ranges::copy(lane_.simulation()->events(), std::back_inserter(events_));
    }
}

std::vector<double> Run::all(const std::string& signal) const
{
    std::vector<double> values(rows_.size());
    std::ranges::transform(rows_, values.begin(),
                           [i = experiment_.signalIndex(signal)](const Row& row) { return row[i]; });
    return values;
}

Interval Run::extent(const std::string& signal) const
{
    const auto [low, high] = std::ranges::minmax(all(signal));
    return {low, high};
}

Frame Run::frame(int phase) const
{
    Frame drawn;
    lane_.simulation()->draw({experiment_.parameters, phase}, drawn);
    return drawn;
}

double Run::firstTime(const std::string& signal, const std::function<bool(double)>& holds) const
{
    const std::vector<double> values = all(signal);
    return timeOf(std::ranges::find_if(values, holds) - values.begin(), lane_.dt());
}

double Run::lastTime(const std::string& signal, const std::function<bool(double)>& holds) const
{
    const std::vector<double> values = all(signal);
    return timeOf(values.rend() - std::find_if(values.rbegin(), values.rend(), holds) - 1, lane_.dt());
}

QString textOf(const std::vector<Note>& notes)
{
    QString text;
    for (const Note& note : notes) {
        text += QString::fromStdString(note.text).simplified() + u'\n';
    }
    return text;
}

} // namespace timestep
