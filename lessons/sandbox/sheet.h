#pragma once

#include "lessons/sandbox/scene_edits.h"

#include <functional>

namespace timestep::sandbox {

/// With the one rule that the parameter `key` belongs to taken from `chosen`.
ImpactRules withRule(const ImpactRules& rules, const std::string& key, ImpactRules chosen);

/// `rename` is given a name that is not taken.
Property nameProperty(const std::string& now, const std::function<bool(const std::string&)>& isTaken,
                      const std::function<void(Document&, const std::string&)>& rename);

/// Gathers the properties of one `Thing` in the scene.
template <class Thing>
struct Sheet {
    const Thing& thing;
    std::function<void(Document&, const std::function<void(Thing&)>&)> edit;
    std::vector<Property> properties;

    /// `place` gives the number's place in a thing.
    template <class Place>
    void number(const ParameterSpec& spec, Place place)
    {
        Thing copy = thing;
        add(spec, std::invoke(place, copy), [place](Thing& changed, const Value& value) {
            std::invoke(place, changed) = std::get<double>(value);
        });
    }

    void add(ParameterSpec spec, const Value& now, std::function<void(Thing&, const Value&)> set)
    {
        spec.restarts = true;
        properties.push_back({std::move(spec), now,
                              [edit = edit, set = std::move(set)](Document& document, const Value& value) {
                                  edit(document, [&](Thing& changed) { set(changed, value); });
                              }});
    }

    /// A rule is its own once it has been changed here.
    void rules(bool folded)
    {
        const ImpactRules& own = thing.impact;
        const Falloff falloff = own.falloff.value_or(Falloff{5, 20, 1});
        const Parameters now{{"scale", own.scale.value_or(1)},
                             {"threshold", own.threshold.value_or(0)},
                             {"stick", own.stick.value_or(false)},
                             {"falloff_factor", falloff.factor},
                             {"falloff_from", falloff.from},
                             {"falloff_to", falloff.to},
                             {"min_event_speed", own.minEventSpeed.value_or(0)}};
        for (ParameterSpec spec : specsOf(RigidSettings::parameters())) {
            spec.folded = folded;
            if (!spec.matters || spec.matters(now)) {
                add(spec, now.at(spec.key), [now, key = spec.key](Thing& changed, const Value& value) {
                    changed.impact =
                        withRule(changed.impact, key, RigidSettings(now.with({{key, value}})).rules());
                });
            }
        }
        if (own != ImpactRules()) {
            const ParameterSpec spec = switchParameter("own_rules", tr("Has rules of its own"), true,
                                                       tr("Untick it to go back to the wider rules."));
            add(folded ? spec.underMore() : spec, true,
                [](Thing& changed, const Value& /*off*/) { changed.impact = {}; });
        }
    }
};

template <class Thing>
Sheet<Thing> sheetOf(const Scene& scene, std::vector<Thing> Scene::*list, int number)
{
    return {(scene.*list)[number], [=](Document& document, const auto& change) {
                editScene(document, [&](Scene& changed) { change((changed.*list)[number]); });
            }};
}

} // namespace timestep::sandbox
