#include "lessons/sandbox/sheet.h"

namespace timestep::sandbox {

ImpactRules withRule(const ImpactRules& rules, const std::string& key, ImpactRules chosen)
{
    chosen.falloff->to = std::max(chosen.falloff->to, chosen.falloff->from);
    return {key == "scale" ? chosen.scale : rules.scale,
            key == "threshold" ? chosen.threshold : rules.threshold,
            key == "min_event_speed" ? chosen.minEventSpeed : rules.minEventSpeed,
            key == "stick" ? chosen.stick : rules.stick,
            key.starts_with("falloff") ? chosen.falloff : rules.falloff};
}

Property nameProperty(const std::string& now, const std::function<bool(const std::string&)>& isTaken,
                      const std::function<void(Document&, const std::string&)>& rename)
{
    ParameterSpec spec{.key = "name",
                       .label = tr("Name"),
                       .initial = now,
                       .help = tr("Its signals are called after it."),
                       .folded = true};
    spec.checkText = [=](const std::string& name) {
        checkName(name);
        if (!name.empty() && name != now && isTaken(name)) {
            throw Refusal(tr("the name {} is used twice", quote(name)));
        }
    };
    return {spec, now, [rename](Document& document, const Value& name) {
                rename(document, std::get<std::string>(name));
            }};
}

} // namespace timestep::sandbox
