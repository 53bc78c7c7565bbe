// `list`, `describe` and `save`.

#include "app/commands/commands.h"

#include "app/files/disk_store.h"
#include "app/files/output.h"
#include "lessons/catalogue.h"
#include "workbench/document/json.h"
#include "workbench/text/names.h"
#include "workbench/text/write_number.h"

namespace timestep {
namespace {

bool wantsJson(const Arguments& arguments)
{
    return arguments.choice("format", {"text", "json"}) == "json";
}

OrderedJson headingJson(const LessonSpec& lesson)
{
    return {
        {"key", lesson.key}, {"title", lesson.title}, {"group", lesson.group}, {"summary", lesson.summary}};
}

OrderedJson parameterJson(const ParameterSpec& spec)
{
    OrderedJson json{
        {"key", spec.key}, {"label", spec.label}, {"unit", spec.unit}, {"default", toJson(spec.initial)}};
    if (spec.isNumber()) {
        json["kind"] = spec.whole ? "count" : "number";
        json["slider"] = {spec.slider.low, spec.slider.high};
        json["limits"] = {spec.limits.low, spec.limits.high};
    } else if (spec.isChoice()) {
        json["kind"] = "choice";
        json["choices"] = keysOf(spec.choices);
    } else {
        json["kind"] = spec.isText() ? "text" : "switch";
    }
    json["restarts"] = spec.restarts;
    json["help"] = spec.help;
    return json;
}

OrderedJson lessonJson(const LessonSpec& lesson)
{
    OrderedJson json = headingJson(lesson);
    for (const ParameterSpec& spec : lesson.parameters) {
        json["parameters"].push_back(parameterJson(spec));
    }
    for (const SignalSpec& signal : lesson.signalSpecs) {
        json["signals"].push_back({{"key", signal.key}, {"label", signal.label}, {"unit", signal.unit}});
    }
    json["keys"] = json["results"] = OrderedJson::array();
    for (const KeySpec& key : lesson.interaction.keys) {
        json["keys"].push_back({{"key", key.key}, {"label", key.label}});
    }
    for (const ResultSpec& result : lesson.results) {
        json["results"].push_back({{"key", result.key}, {"label", result.label}, {"unit", result.unit}});
    }
    for (const Preset& preset : lesson.presets) {
        OrderedJson lanes = OrderedJson::array();
        for (const Parameters& overrides : preset.lanes) {
            lanes.push_back(toJson(overrides));
        }
        json["presets"].push_back({{"key", preset.key},
                                   {"title", preset.title},
                                   {"parameters", toJson(preset.parameters)},
                                   {"lanes", lanes}});
    }
    return json;
}

std::string entry(const std::string& key, const std::string& text)
{
    return fmt::format("  {:<20} {}\n", key, text);
}

std::string parameterText(const ParameterSpec& spec)
{
    const std::string initial =
        spec.isChoice() ? std::get<std::string>(spec.initial) : spec.text(spec.initial);
    std::string text = entry(spec.key, tr("{}: {} by default. {}", spec.label, initial, spec.help));
    if (spec.isNumber()) {
        text += entry("", tr("Slider {} to {}; limits {} to {}. {}", numberText(spec.slider.low),
                             numberText(spec.slider.high), numberText(spec.limits.low),
                             withUnit(numberText(spec.limits.high), spec.unit),
                             spec.restarts ? tr("Fixed at the start.") : ""));
    } else if (spec.isChoice()) {
        text += entry("", tr("One of {}.", joined(keysOf(spec.choices), ", ")));
    }
    return text;
}

std::string lessonText(const LessonSpec& lesson)
{
    std::string text =
        fmt::format("{} ({})\n{}\n\n{}\n", lesson.title, lesson.key, lesson.summary, tr("Parameters"));
    for (const ParameterSpec& spec : lesson.parameters) {
        text += parameterText(spec);
    }
    text += fmt::format("\n{}\n", tr("Signals"));
    for (const SignalSpec& signal : lesson.signalSpecs) {
        text += entry(signal.key, titled(signal.label, signal.unit));
    }
    text += lesson.results.empty() ? "" : fmt::format("\n{}\n", tr("Results"));
    for (const ResultSpec& result : lesson.results) {
        text += entry(result.key, titled(result.label, result.unit));
    }
    text += lesson.interaction.keys.empty() ? "" : fmt::format("\n{}\n", tr("Keys"));
    for (const KeySpec& key : lesson.interaction.keys) {
        text += entry(key.key, key.label);
    }
    text += fmt::format("\n{}\n", tr("Presets"));
    for (const Preset& preset : lesson.presets) {
        text += entry(preset.key, preset.title);
    }
    return text;
}

} // namespace

int listLessons(const Arguments& arguments)
{
    OrderedJson json;
    std::string text;
    for (const LessonSpec& lesson : catalogue()) {
        json.push_back(headingJson(lesson));
        text += fmt::format("{:<12} {}: {}\n", lesson.key, lesson.title, lesson.summary);
    }
    const std::string format = arguments.choice("format", {"text", "json", "markdown"});
    Output().write(format == "markdown" ? lessonReference() : format == "json" ? json.dump(2) + "\n" : text);
    return 0;
}

int describeLesson(const Arguments& arguments)
{
    const LessonSpec& lesson = findByKey(arguments.operand().toStdString(), catalogue(), tr("lesson"));
    Output().write(wantsJson(arguments) ? lessonJson(lesson).dump(2) + "\n" : lessonText(lesson));
    return 0;
}

int saveExperiment(const Arguments& arguments)
{
    const Document document = arguments.document();
    const auto& opened = arguments.opened();
    Lecture lecture = opened && !opened->lecture.isPlain() ? opened->lecture : document;
    lecture.openOn(document);
    DiskStore().write(arguments.outputPath(), lecture);
    return 0;
}

} // namespace timestep
