#pragma once

#include "workbench/run/experiment.h"

#include <QString>

#include <set>

namespace timestep {

/// A thing to try: it asks for a prediction, sets the experiment up, and keeps the answer folded.
struct Prompt {
    QString title;
    QString question;
    QString link;
    QString answer;
};

/// With each number tied to its unit, so that no line ends between them.
QString unbroken(QString text);

/// A lesson's page, from resources/guides. docs/writing-a-lesson.md gives the format.
class Guide {
public:
    explicit Guide(const LessonSpec& lesson);

    const std::vector<Prompt>& prompts() const { return prompts_; }

    /// The experiment that a prompt's link sets up.
    Document experiment(std::size_t prompt) const;

    /// The preset that it starts from.
    std::size_t presetOf(std::size_t prompt) const;

    /// What comes before the things to try.
    QString opening() const { return before_.left(before_.lastIndexOf(u"## ")); }

    /// The page, with links "try:N" and "answer:N", and only the `revealed` answers.
    QString markdown(const std::set<std::size_t>& revealed) const;

private:
    const LessonSpec* lesson_;
    QString before_;
    std::vector<Prompt> prompts_;
    QString after_;
};

} // namespace timestep
