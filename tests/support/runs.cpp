#include "tests/support/runs.h"

#include "engine/text/names.h"
#include "lessons/catalogue.h"
#include "ui/guide/guide.h"

#include <QRegularExpression>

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
    drawn.looks = experiment_.parameters;
    drawn.phase = phase;
    lane_.simulation()->draw(drawn);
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

Document tried(const std::string& lesson, std::size_t prompt)
{
    return Guide(lessonNamed(lesson)).experiment(prompt);
}

QString answerFaults(const std::string& lesson, std::size_t prompt, const std::vector<double>& measured)
{
    const QString answer = Guide(lessonNamed(lesson)).prompts().at(prompt).answer;
    QString faults;
    std::size_t count = 0;
    for (const auto& match : QRegularExpression(R"((?<![A-Za-z\d])−?\d+(?:\.(\d+))?)").globalMatch(answer)) {
        const double claimed = match.captured().replace(u'−', u'-').toDouble();
        const double halfDigit = 0.5 * std::pow(10.0, -static_cast<double>(match.capturedLength(1)));
        if (count < measured.size() && !(std::abs(claimed - measured[count]) <= halfDigit)) {
            faults +=
                QStringLiteral("it says %1, but that is %2; ").arg(match.captured()).arg(measured[count]);
        }
        ++count;
    }
    return count == measured.size() ? faults : QStringLiteral("it has %1 numbers: %2").arg(count).arg(answer);
}

} // namespace timestep
