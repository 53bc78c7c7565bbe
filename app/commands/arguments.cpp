#include "app/commands/arguments.h"

#include "app/files/disk_store.h"
#include "lessons/catalogue.h"
#include "ui/files/link.h"
#include "workbench/document/setup.h"
#include "workbench/text/names.h"
#include "workbench/text/text.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace timestep {

Arguments::Arguments(const QStringList& words, const std::vector<std::string>& options, int mostOperands)
{
    std::vector<std::string> spelt;
    for (const std::string& option : options) {
        parser_.addOption(
            {QString::fromStdString(option), {}, option == "present" ? QString() : QStringLiteral("value")});
        spelt.push_back("--" + option);
    }
    parser_.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    if (!parser_.parse(QStringList{QStringLiteral("timestep")} + words)) {
        for (const QString& unknown : parser_.unknownOptionNames()) {
            findName("--" + unknown.toStdString(), spelt, tr("option"));
        }
        throw Refusal(parser_.errorText().toStdString());
    }
    if (parser_.positionalArguments().size() > mostOperands) {
        throw Refusal(tr("{} is one word too many; see timestep --help",
                         quote(parser_.positionalArguments()[mostOperands].toStdString())));
    }
}

std::vector<std::string> Arguments::all(const char* option) const
{
    std::vector<std::string> values;
    for (const QString& value : parser_.values(QString::fromLatin1(option))) {
        values.push_back(value.toStdString());
    }
    return values;
}

std::optional<std::string> Arguments::text(const char* option) const
{
    const std::vector<std::string> values = all(option);
    if (values.size() > 1) {
        throw Refusal(tr("--{} is given twice", option));
    }
    return values.empty() ? std::nullopt : std::optional(values[0]);
}

std::optional<double> Arguments::number(const char* option, const ParameterSpec& spec) const
{
    const auto typed = text(option);
    if (!typed) {
        return std::nullopt;
    }
    return naming(std::string("--") + option, [&] { return std::get<double>(spec.accept(*typed)); });
}

std::optional<QSize> Arguments::size(QSize least, QSize most) const
{
    const std::optional<std::string> given = text("size");
    if (!given) {
        return std::nullopt;
    }
    const auto match = QRegularExpression(QStringLiteral(R"(^\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*$)"))
                           .match(QString::fromStdString(*given));
    const QSize read(match.captured(1).toInt(), match.captured(2).toInt());
    if (read.expandedTo(least).boundedTo(most) != read) {
        throw Refusal(tr("--size: {} should be WIDTHxHEIGHT, from {}x{} to {}x{}", quote(*given),
                         least.width(), least.height(), most.width(), most.height()));
    }
    return read;
}

std::string Arguments::choice(const char* option, const std::vector<std::string>& choices) const
{
    return choices[findName(text(option).value_or(choices[0]), choices, option)];
}

QString Arguments::file() const
{
    const QString word = operand();
    const bool isLesson =
        std::ranges::count(catalogue(), lowerCase(word.toStdString()), &LessonSpec::key) > 0;
    const bool isPath =
        isLink(word) || word.contains(u'.') || word.contains(u'/') || QFileInfo(word).isFile();
    return isPath && !isLesson ? word : QString();
}

const std::optional<OpenedFile>& Arguments::opened() const
{
    if (!opened_ && !file().isEmpty()) {
        opened_ = DiskStore().read(file());
        const Interval numbers{1, static_cast<double>(opened_->lecture.stops.size())};
        if (const auto stop = number("stop", {.limits = numbers, .whole = true})) {
            opened_->lecture.opensAt = static_cast<std::size_t>(*stop) - 1;
        }
    }
    return opened_;
}

std::optional<std::string> Arguments::valueSet(const std::string& key) const
{
    std::optional<std::string> value;
    for (const std::string& set : all("set")) {
        value = set.starts_with(key + "=") ? set.substr(key.size() + 1) : value;
    }
    return value;
}

Document Arguments::document(const std::vector<std::string>& others) const
{
    Setup setup{.preset = text("preset"), .sets = all("set"), .compares = all("compare")};
    for (const std::string& key : others) {
        std::erase_if(setup.sets, [&](const std::string& set) { return set.starts_with(key + "="); });
    }
    Document made = withSetup(start(), setup);
    for (const std::string& key : others) {
        if (const auto value = valueSet(key); value && made.experiment.parameters.contains(key)) {
            made = withSetup(made, {.sets = {key + "=" + *value}});
        }
    }
    return made;
}

Document Arguments::start() const
{
    if (opened()) {
        return opened()->lecture.opening();
    }
    if (text("stop")) {
        throw Refusal(tr("--stop: {} has no stops", quote(operand().toStdString())));
    }
    const LessonSpec& lesson =
        operand().isEmpty() ? firstLesson() : findByKey(operand().toStdString(), catalogue(), tr("lesson"));
    return openLesson(lesson);
}

QString Arguments::outputPath() const
{
    QString path = QString::fromStdString(text("output").value_or(""));
    if (!path.isEmpty() && !file().isEmpty() && QFileInfo(path) == QFileInfo(file())) {
        throw Refusal(tr("--output: {} is the experiment itself, and would be lost", path.toStdString()));
    }
    return path;
}

bool Arguments::wantsJson() const
{
    return text("format") ? choice("format", {"csv", "json"}) == "json"
                          : outputPath().endsWith(u".json", Qt::CaseInsensitive);
}

} // namespace timestep
