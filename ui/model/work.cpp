#include "ui/model/work.h"

#include "workbench/document/setup.h"

namespace timestep {

namespace {

auto handiworkIn(const Document& document)
{
    const Experiment& experiment = document.experiment;
    std::set<Value> texts;
    const Parameters shared = experiment.parametersAt(document.time);
    for (std::size_t lane = 0; lane < experiment.lanes.size(); ++lane) {
        const Parameters own = shared.with(experiment.overridesAt(lane, document.time));
        for (const ParameterSpec& spec : experiment.lesson->parameters) {
            if (spec.isText() && std::ranges::count(spec.examples, std::get<std::string>(own.at(spec.key)),
                                                    &Choice::key) == 0) {
                texts.insert(own.at(spec.key));
            }
        }
    }
    std::vector<Shared<Measurements>> data;
    for (const GraphSpec& graph : document.view.graphs) {
        if (graph.data) {
            data.push_back(graph.data);
        }
    }
    return std::tuple(experiment.scene, texts, document.view.drafts, data);
}

bool isPreset(const Experiment& experiment, const Preset& preset)
{
    const Experiment pristine = openPreset(*experiment.lesson, preset).experiment;
    if (pristine.scene != experiment.scene || pristine.lesson != experiment.lesson) {
        return false;
    }
    const Parameters latest = experiment.parametersAt(std::numeric_limits<double>::infinity());
    return experiment.lesson->only(false, latest) == experiment.lesson->only(false, pristine.parameters) &&
           std::ranges::equal(experiment.lanes, pristine.lanes, {}, &LaneSetup::overrides,
                              &LaneSetup::overrides);
}

} // namespace

bool isLike(const Document& one, const Document& other)
{
    Experiment same = other.experiment;
    if (same.lesson != one.experiment.lesson) {
        return false;
    }
    same.parameters = same.parameters.with(same.lesson->only(true, one.experiment.parameters));
    const auto marks = [](const Document& document) {
        std::vector<GraphSpec> graphs = document.view.graphs;
        std::erase_if(graphs, [](const GraphSpec& graph) { return graph.sketch.empty() && !graph.data; });
        return graphs;
    };
    return same == one.experiment && marks(other) == marks(one) && other.view.pinned == one.view.pinned &&
           other.view.drafts == one.view.drafts;
}

bool hasSameHandiwork(const Document& one, const Document& other)
{
    return handiworkIn(one) == handiworkIn(other);
}

void Work::notePreset()
{
    const std::vector<Preset>& presets = lesson().presets;
    const auto matches = [this](const Preset& one) { return isPreset(document.experiment, one); };
    const auto match = preset && matches(presets[*preset])
                           ? presets.begin() + static_cast<std::ptrdiff_t>(*preset)
                           : std::ranges::find_if(presets, matches);
    isPresetChanged = match == presets.end();
    if (preset && lesson().source && openPreset(lesson(), presets[*preset]).experiment.lesson != &lesson()) {
        preset.reset(); // other equations are another model, and no change to this one
    }
    preset = isPresetChanged ? preset : std::optional<std::size_t>(match - presets.begin());
}

bool Work::differsFromSaved() const
{
    if (!saved) {
        return true;
    }
    View seen = document.view;
    seen.speed = saved->view.speed; // playing it is no change, at any speed and to any time
    return !isLike(document, *saved) || seen != saved->view;
}

} // namespace timestep
