#include "app/commands/commands.h"
#include "lessons/catalogue.h"
#include "workbench/text/names.h"
#include "workbench/text/write_number.h"

namespace timestep {

namespace {

std::string cellOf(const std::string& text)
{
    return replaced(replaced(text, "|", "\\|"), "\n", "; ");
}

std::string rowOf(const ParameterSpec& spec)
{
    const std::string initial = spec.isChoice() || spec.isText()
                                    ? fmt::format("`{}`", std::get<std::string>(spec.initial))
                                    : spec.text(spec.initial);
    std::string values = spec.isSwitch() ? "on, off" : "text";
    if (spec.isNumber()) {
        values = fmt::format("{} to {}", numberText(spec.limits.low), numberText(spec.limits.high));
    } else if (spec.isChoice()) {
        values = fmt::format("`{}`", joined(keysOf(spec.choices), "`, `"));
    }
    return fmt::format("| `{}` | {} | {} | {}. {}{} |\n", spec.key, cellOf(initial), values,
                       cellOf(spec.label), cellOf(spec.help), spec.restarts ? " Fixed at the start." : "");
}

template <class Items>
std::string lineOf(const char* title, const Items& items)
{
    std::vector<std::string> parts;
    for (const auto& item : items) {
        if constexpr (requires { item.unit; }) {
            parts.push_back(titled(fmt::format("`{}`", item.key), item.unit));
        } else {
            parts.push_back(fmt::format("`{}`", item.key));
        }
    }
    return parts.empty() ? "" : fmt::format("\n{}: {}.\n", title, joined(parts, ", "));
}

} // namespace

std::string lessonReference()
{
    std::string page = "# Lesson reference\n\nMade from the lessons' declarations by `timestep list --format "
                       "markdown > docs/reference.md`.\n";
    for (const LessonSpec& lesson : catalogue()) {
        page += fmt::format("\n## {} (`{}`)\n\n{}\n\n| parameter | default | allowed | meaning |\n| --- | "
                            "--- | --- | --- |\n",
                            lesson.title, lesson.key, lesson.summary);
        for (const ParameterSpec& spec : lesson.parameters) {
            page += rowOf(spec);
        }
        page += lineOf("Signals", lesson.signalSpecs) + lineOf("Results", lesson.results) +
                lineOf("Presets", lesson.presets) + lineOf("Keys", lesson.interaction.keys);
    }
    return page;
}

} // namespace timestep
