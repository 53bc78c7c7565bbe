#include "tests/support/guides.h"

#include "ui/guide/guide.h"

#include <QRegularExpression>

namespace timestep {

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
