#include "workbench/lesson/lesson_spec.h"

#include "workbench/text/names.h"
#include "workbench/text/text.h"

namespace timestep {

const ParameterSpec& LessonSpec::parameter(std::string_view name) const
{
    return findByKey(name, parameters, tr("parameter"));
}

bool LessonSpec::offers(Layer layer) const
{
    switch (layer) {
    case Layer::Exact:
        return std::ranges::any_of(signalSpecs,
                                   [](const SignalSpec& signal) { return !signal.exact.empty(); });
    case Layer::Trail:
        return !display.trail.empty();
    case Layer::Grid:
        return interaction.isGame;
    case Layer::Ruler:
    case Layer::Stopwatch:
        return true;
    default:
        return display.layers.contains(layer == Layer::PauseAtImpacts ? Layer::Events : layer);
    }
}

const Preset& LessonSpec::preset(std::string_view name) const
{
    return findByKey(name, presets, tr("preset"));
}

Parameters LessonSpec::defaults() const
{
    Parameters values;
    for (const ParameterSpec& spec : parameters) {
        values[spec.key] = spec.initial;
    }
    return values;
}

std::pair<std::string, Value> LessonSpec::accept(std::string_view name, const Value& given) const
{
    const ParameterSpec& spec = parameter(name);
    return {spec.key, naming(spec.key, [&] { return spec.accept(given); })};
}

Parameters LessonSpec::only(bool cosmetic, Parameters values) const
{
    for (const ParameterSpec& spec : parameters) {
        if (spec.cosmetic != cosmetic) {
            values.erase(spec.key);
        }
    }
    return values;
}

} // namespace timestep
