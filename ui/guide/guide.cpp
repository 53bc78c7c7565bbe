#include "ui/guide/guide.h"

#include "ui/theme/theme.h"
#include "workbench/document/setup.h"

#include <QCoreApplication>
#include <QFile>
#include <QRegularExpression>

namespace timestep {
namespace {

void addToPrompt(Prompt& prompt, const QString& line)
{
    if (line.startsWith(u'>')) {
        prompt.answer = (prompt.answer + line.mid(1)).simplified();
    } else if (line.contains(u"](try:")) {
        prompt.link = line.section("](try:", 1).trimmed().chopped(1);
    } else {
        prompt.question = (prompt.question + u' ' + line).simplified();
    }
}

} // namespace

QString unbroken(QString text)
{
    static const QRegularExpression beforeAUnit(QStringLiteral(R"((?<=\d) (?=(s|m|J|N|kg|Hz|rad|cm|mm)\b))"));
    return text.replace(beforeAUnit, QStringLiteral("\u00a0"));
}

Guide::Guide(const LessonSpec& lesson) : lesson_(&lesson)
{
    QFile file(":/guides/" + qt(lesson.key) + ".md");
    if (!file.open(QFile::ReadOnly | QFile::Text)) {
        return;
    }
    for (const QString& line :
         QCoreApplication::translate("Guide", file.readAll().constData()).split(u'\n')) {
        if (line.startsWith(u"### ")) {
            prompts_.push_back({line.mid(4)});
        } else if (prompts_.empty()) {
            before_ += line + u'\n';
        } else if (!after_.isEmpty() || line.startsWith(u"## ")) {
            after_ += line + u'\n';
        } else {
            addToPrompt(prompts_.back(), line);
        }
    }
}

Document Guide::experiment(std::size_t prompt) const
{
    Setup setup;
    for (const QString& part : prompts_[prompt].link.split(u'&', Qt::SkipEmptyParts)) {
        setup.add(part.section(u'=', 0, 0).toStdString(), part.section(u'=', 1).toStdString());
    }
    return withSetup(openLesson(*lesson_), setup);
}

std::size_t Guide::presetOf(std::size_t prompt) const
{
    const QString key = prompts_[prompt].link.section("preset=", 1).section(u'&', 0, 0);
    return key.isEmpty() ? 0 : &lesson_->preset(key.toStdString()) - lesson_->presets.data();
}

QString Guide::markdown(const std::set<std::size_t>& revealed) const
{
    QString page = before_;
    if (lesson_->source &&
        !lesson_->source->guide.empty()) { // its words stay words: no HTML, picture or link
        QString own = qt(lesson_->source->guide);
        for (const QChar sign : {u'\\', u'<', u'[', u'`', u'$'}) {
            own.replace(sign, QString(u'\\') + sign);
        }
        page = own + "\n\n## " + QCoreApplication::translate("Guide", "About typed models") + "\n\n" + page;
    }
    for (std::size_t i = 0; i < prompts_.size(); ++i) {
        const Prompt& prompt = prompts_[i];
        const bool open = revealed.contains(i);
        page += QStringLiteral("**%1.** %2\n\n[**%3**](try:%5) \u2003 [%4](answer:%5)\n\n")
                    .arg(prompt.title, prompt.question, QCoreApplication::translate("Guide", "Try it"),
                         open ? QCoreApplication::translate("Guide", "Hide the answer")
                              : QCoreApplication::translate("Guide", "Show the answer"),
                         QString::number(i));
        page += open ? "> " + prompt.answer + "\n\n" : QString();
    }
    return unbroken(page + after_);
}

} // namespace timestep
