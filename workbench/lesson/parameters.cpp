#include "workbench/lesson/parameters.h"

#include "workbench/text/names.h"
#include "workbench/text/read_number.h"
#include "workbench/text/round.h"
#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep {
namespace {

double acceptNumber(const ParameterSpec& spec, const Value& given)
{
    if (std::holds_alternative<bool>(given)) {
        throw Refusal(tr("must be a number, not true or false"));
    }
    const auto* typed = std::get_if<std::string>(&given);
    const double number = typed != nullptr ? readNumber(*typed, spec.unit) : std::get<double>(given);
    if (!spec.limits.contains(number)) {
        throw Refusal(tr("must be from {} to {}, not {}", numberText(spec.limits.low, 6),
                         withUnit(numberText(spec.limits.high, 6), spec.unit), exactText(number)));
    }
    if (spec.whole && number != std::floor(number)) {
        throw Refusal(tr("must be a whole number, not {}", exactText(number)));
    }
    return number;
}

bool acceptSwitch(const Value& given)
{
    if (const auto* typed = std::get_if<std::string>(&given)) {
        return findName(*typed, {"off", "on", "false", "true", "no", "yes", "0", "1"}, tr("setting")) % 2 ==
               1;
    }
    if (!std::holds_alternative<bool>(given)) {
        throw Refusal(tr("must be true or false"));
    }
    return std::get<bool>(given);
}

std::string acceptChoice(const ParameterSpec& spec, const Value& given)
{
    if (!std::holds_alternative<std::string>(given)) {
        throw Refusal(tr("must be one of {}", joined(keysOf(spec.choices), ", ")));
    }
    const auto& typed = std::get<std::string>(given);
    return findByKey(spec.respell ? spec.respell(typed) : typed, spec.choices, tr("choice")).key;
}

} // namespace

Parameters Parameters::with(const Parameters& changes) const
{
    Parameters result = changes;
    result.insert(begin(), end());
    return result;
}

Value ParameterSpec::accept(const Value& given) const
{
    if (isNumber()) {
        return acceptNumber(*this, given);
    }
    if (isText()) {
        if (std::holds_alternative<bool>(given)) {
            throw Refusal(tr("must be text, not true or false"));
        }
        const auto* number = std::get_if<double>(&given);
        const std::string typed =
            number != nullptr ? fmt::format("{}", *number) : std::get<std::string>(given);
        checkText(typed);
        return typed;
    }
    return isSwitch() ? Value(acceptSwitch(given)) : Value(acceptChoice(*this, given));
}

std::string ParameterSpec::text(const Value& value) const
{
    if (isNumber()) {
        return withUnit(exactText(std::get<double>(value)), unit);
    }
    if (isSwitch()) {
        return std::get<bool>(value) ? tr("on") : tr("off");
    }
    return isText() ? std::get<std::string>(value)
                    : findByKey(std::get<std::string>(value), choices, tr("choice")).label;
}

double ParameterSpec::rounded(double number) const
{
    const double fineness =
        isLogarithmic() ? std::max(std::abs(number), slider.low) / 100 : slider.size() / 360;
    return limits.clamp(roundTo(limits.clamp(number), whole ? 1 : roundUp(fineness)));
}

std::vector<double> ParameterSpec::stops() const
{
    std::vector<double> values{slider.low, std::get<double>(initial), slider.high};
    if (isLogarithmic()) {
        for (int exponent = decimalExponent(slider.low); decimal(1, exponent) < slider.high; ++exponent) {
            // Round numbers at nearly equal ratios.
            for (const double digits : {10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 24, 25, 28, 30,
                                        32, 35, 38, 40, 45, 50, 55, 60, 65, 70, 75, 80, 90}) {
                values.push_back(decimal(digits, exponent - 1));
            }
        }
    } else {
        const double step = roundUp(slider.size() / 360);
        for (int i = 0; slider.low + i * step < slider.high; ++i) {
            values.push_back(roundTo(slider.low + i * step, step));
        }
    }
    std::erase_if(values, [&](double v) { return !slider.contains(v) || (whole && v != std::floor(v)); });
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

ParameterSpec numberParameter(std::string key, std::string label, std::string unit, double initial,
                              Interval slider, Interval limits, std::string help)
{
    return {std::move(key), std::move(label), std::move(unit), initial, slider, limits, std::move(help)};
}

ParameterSpec switchParameter(std::string key, std::string label, bool initial, std::string help)
{
    return {.key = std::move(key), .label = std::move(label), .initial = initial, .help = std::move(help)};
}

ParameterSpec choiceParameter(std::string key, std::string label, std::vector<Choice> choices,
                              std::string help)
{
    const std::string first = choices.front().key;
    return {.key = std::move(key),
            .label = std::move(label),
            .initial = first,
            .help = std::move(help),
            .choices = std::move(choices)};
}

} // namespace timestep
