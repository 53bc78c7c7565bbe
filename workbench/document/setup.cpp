#include "workbench/document/setup.h"

#include "workbench/text/names.h"
#include "workbench/text/text.h"

namespace timestep {
namespace {

std::vector<LaneSetup> lanesWith(const std::vector<Parameters>& overrides)
{
    std::vector<LaneSetup> lanes(std::max<std::size_t>(1, overrides.size()));
    for (std::size_t i = 0; i < overrides.size(); ++i) {
        lanes[i] = {.overrides = overrides[i], .colour = i};
    }
    return lanes;
}

void applyPreset(Document& document, const Preset& preset)
{
    Experiment& experiment = document.experiment;
    if (const auto& source = experiment.lesson->source) {
        setSource(document, experiment.lesson->defaults().with(preset.parameters).choice(source->key));
    }
    experiment.parameters = experiment.parameters.with(preset.parameters);
    experiment.lanes = lanesWith(preset.lanes);
    experiment.scene = preset.scene ? preset.scene() : Shared<Scene>();
    document.view = preset.view.value_or(experiment.lesson->view);
}

std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view form)
{
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
        throw Refusal(tr("{} should have the form {}", quote(text), form));
    }
    return {text.substr(0, equals), text.substr(equals + 1)};
}

Parameters readSets(const LessonSpec& lesson, const std::vector<std::string>& sets)
{
    Parameters values;
    for (const std::string& text : sets) {
        const auto [name, typed] = splitAssignment(text, "KEY=VALUE");
        const auto [key, value] = lesson.accept(name, typed);
        values[key] = value;
    }
    return values;
}

std::vector<Parameters> readCompares(const LessonSpec& lesson, const std::vector<std::string>& compares)
{
    std::vector<Parameters> lanes;
    for (const std::string& text : compares) {
        const auto [name, list] = splitAssignment(text, "KEY=A,B,C");
        const std::vector<std::string> typed = split(list, ',');
        if (typed.size() > mostLanes) {
            throw Refusal(
                tr("{}: {} values, but there can be at most {} lanes", name, typed.size(), mostLanes));
        }
        if (!lanes.empty() && lanes.size() != typed.size()) {
            throw Refusal(
                tr("{}: {} values do not pair up with the {} before", name, typed.size(), lanes.size()));
        }
        lanes.resize(typed.size());
        checkComparable(lesson, {{lesson.parameter(name).key, {}}});
        for (std::size_t i = 0; i < typed.size(); ++i) {
            if (!lanes[i].insert(lesson.accept(name, typed[i])).second) {
                throw Refusal(tr("{} is compared twice", name));
            }
        }
    }
    return lanes;
}

/// Lanes that differed only in `key` become one, and a name that spoke of it goes.
void shareKey(std::vector<LaneSetup>& lanes, const std::string& key)
{
    std::size_t removed = 0;
    for (LaneSetup& lane : lanes) {
        removed += lane.overrides.erase(key);
    }
    const auto likeFirst = [&](const LaneSetup& lane) { return lane.overrides == lanes[0].overrides; };
    if (removed > 0 && lanes.size() > 1 && std::ranges::all_of(lanes, likeFirst)) {
        lanes = lanesWith({lanes[0].overrides});
    }
}

/// Those of `values` that mean the same in both lessons.
Parameters carriedOver(Parameters values, const LessonSpec& from, const LessonSpec& to)
{
    std::erase_if(values, [&](const auto& item) {
        const auto same = std::ranges::find(to.parameters, item.first, &ParameterSpec::key);
        return same == to.parameters.end() || same->initial != from.parameter(item.first).initial;
    });
    return values;
}

void carryOver(View& view, const LessonSpec& from, const LessonSpec& to)
{
    const auto isGone = [&](const std::string& key) {
        return !key.empty() && std::ranges::count(to.signalSpecs, key, &SignalSpec::key) == 0;
    };
    const auto isNoParameter = [&](const std::string& key) {
        return std::ranges::count(to.parameters, key, &ParameterSpec::key) == 0;
    };
    const bool wereChosen = view.graphs != from.view.graphs;
    std::erase_if(view.graphs, [&](GraphSpec& graph) {
        std::erase_if(graph.y, isGone);
        return graph.y.empty() || isGone(graph.x);
    });
    view.graphs = wereChosen && !view.graphs.empty() ? view.graphs : to.view.graphs;
    view.span = from.view.span == to.view.span ? view.span : to.view.span;
    view.speed = from.view.speed == to.view.speed ? view.speed : to.view.speed;
    view.sweep = isNoParameter(view.sweep.parameter) || isGone(view.sweep.output) ? SweepSpec() : view.sweep;
    std::erase_if(view.pinned, isNoParameter);
}

} // namespace

void checkComparable(const LessonSpec& lesson, const Parameters& overrides)
{
    if (lesson.source && overrides.contains(lesson.source->key)) {
        throw Refusal(tr("all lanes have the same {}: compare a number in them", lesson.source->key));
    }
}

void setSource(Document& document, std::string text)
{
    Experiment& experiment = document.experiment;
    const LessonSpec& from = *experiment.lesson;
    std::shared_ptr<const LessonSpec> to =
        naming(from.source->key, [&] { return from.source->lessonFor(text); });
    restart(document);
    experiment.parameters = to->defaults().with(carriedOver(experiment.parameters, from, *to));
    experiment.parameters[from.source->key] = std::move(text);
    for (const std::string& key : experiment.comparedKeys()) {
        if (std::ranges::count(to->parameters, key, &ParameterSpec::key) == 0) {
            shareKey(experiment.lanes, key);
        }
    }
    carryOver(document.view, from, *to);
    experiment.lesson = to.get();
    experiment.typedLesson = std::move(to);
}

void Setup::add(std::string_view key, std::string value)
{
    const std::size_t kind = findName(key, {"preset", "set", "compare"}, tr("option"));
    (kind == 0   ? preset.emplace()
     : kind == 1 ? sets.emplace_back()
                 : compares.emplace_back()) = std::move(value);
}

Document openLesson(const LessonSpec& lesson)
{
    return openPreset(lesson, lesson.presets.front());
}

Document openPreset(const LessonSpec& lesson, const Preset& preset)
{
    Document document{.experiment = {.lesson = &lesson, .parameters = lesson.defaults()},
                      .view = lesson.view};
    applyPreset(document, preset);
    return document;
}

Document withSetup(Document document, const Setup& setup)
{
    Experiment& experiment = document.experiment;
    if (setup.preset) {
        applyPreset(document, Preset(experiment.lesson->preset(*setup.preset)));
    }
    for (const std::string& text : setup.sets) { // first, since it says what else can be set
        if (const std::size_t equals = text.find('=');
            equals != std::string::npos &&
            experiment.lesson->isSource(lowerCase(trimmed(text.substr(0, equals))))) {
            naming("--set", [&] { setSource(document, text.substr(equals + 1)); });
        }
    }
    const LessonSpec& lesson = *experiment.lesson;
    const Parameters fixed = naming("--set", [&] { return readSets(lesson, setup.sets); });
    const auto compared = naming("--compare", [&] { return readCompares(lesson, setup.compares); });
    experiment.parameters = experiment.parameters.with(fixed);
    for (const auto& [key, value] : fixed) {
        if (!compared.empty() && compared[0].contains(key)) {
            throw Refusal(tr("{} is given to both --set and --compare", key));
        }
        shareKey(experiment.lanes, key);
    }
    if (!compared.empty()) {
        experiment.lanes = lanesWith(compared);
    }
    return document;
}

} // namespace timestep
