#include "engine/rigid/impact_rules.h"

namespace timestep {

namespace {

enum RuleKey { Scale, MinusThreshold, MinusEventSpeed, MinusStick, FalloffFactor };

} // namespace

void RuleFinder::consider(const ImpactRules& rules)
{
    const auto offer = [&](RuleKey key, double value) {
        inScope_[key] = std::min(inScope_[key].value_or(value), value);
    };
    if (rules.scale) {
        offer(Scale, *rules.scale);
    }
    if (rules.threshold) {
        offer(MinusThreshold, -*rules.threshold);
    }
    if (rules.minEventSpeed) {
        offer(MinusEventSpeed, -*rules.minEventSpeed);
    }
    if (rules.stick) {
        offer(MinusStick, *rules.stick ? -1 : 0);
    }
    if (rules.falloff) {
        offer(FalloffFactor, rules.falloff->at(speed_));
    }
}

void RuleFinder::widen()
{
    for (std::size_t key = 0; key < settled_.size(); ++key) {
        settled_[key] = settled_[key] ? settled_[key] : inScope_[key];
    }
}

ImpactResponse RuleFinder::response(double pairRestitution) const
{
    const auto value = [&](RuleKey key, double usual) {
        return settled_[key].value_or(inScope_[key].value_or(usual));
    };
    const bool sticks = value(MinusStick, 0) < 0;
    const double bounce = std::min(1.0, pairRestitution * value(Scale, 1) * value(FalloffFactor, 1));
    return {sticks || speed_ < -value(MinusThreshold, 0) ? 0 : bounce, sticks,
            speed_ >= -value(MinusEventSpeed, 0)};
}

} // namespace timestep
