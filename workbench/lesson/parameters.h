#pragma once

#include "engine/math/interval.h"

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace timestep {

/// A number, a switch, the key of a choice, or text.
using Value = std::variant<double, bool, std::string>;

template <class Settings>
concept HasParameters = requires
{
    Settings::parameters();
};

/// Values by key: all of a lesson's, or the few that a lane or an input changes.
struct Parameters : std::map<std::string, Value, std::less<>> {
    using map::map;

    double number(const std::string& key) const { return std::get<double>(at(key)); }
    bool isOn(const std::string& key) const { return std::get<bool>(at(key)); }
    const std::string& choice(const std::string& key) const { return std::get<std::string>(at(key)); }

    /// These values, with `changes` winning.
    Parameters with(const Parameters& changes) const;
    /// As a lesson reads them: see settings.h.
    template <HasParameters Settings>
    operator Settings() const;
};

struct Choice {
    std::string key;
    std::string label;
    std::string help;
};

/// All that the controls, the files and `describe` know about a parameter. The type of `initial` gives
/// its kind.
struct ParameterSpec {
    std::string key;
    std::string label;
    std::string unit;
    Value initial;
    Interval slider; ///< a suggestion; logarithmic if it is positive and wide
    Interval limits; ///< what a typed value must lie within
    std::string help;
    std::vector<Choice> choices;
    bool whole = false;     ///< a count
    bool restarts = false;  ///< a starting condition, which cannot change during a run
    bool numerical = false; ///< part of the method, so the exact solution ignores it
    bool folded = false;    ///< shown under "More"
    /// It chooses what is watched and changes no motion, so it holds for the whole run, which is replayed.
    bool watches = false;
    bool cosmetic = false;  ///< the same, but it changes only the picture: a model reads it as it draws
    bool onToolbar = false; ///< a choice shown as a row of buttons over the scene

    /// The controls hide a parameter that the others make meaningless. Always shown if empty.
    std::function<bool(const Parameters&)> matters;

    /// Turns another spelling of a choice into its key.
    std::function<std::string(const std::string&)> respell;
    /// Makes it a text parameter, and refuses text that does not fit.
    std::function<void(const std::string&)> checkText;
    bool hasLines = false;
    std::vector<Choice> examples; ///< texts to start from, each as a key

    // Copies with one more trait, for declaring a parameter in one expression.
    ParameterSpec atStart() const { return with(&ParameterSpec::restarts, true); }
    ParameterSpec underMore() const { return with(&ParameterSpec::folded, true); }
    ParameterSpec counted() const { return with(&ParameterSpec::whole, true); }
    ParameterSpec forWatching() const { return with(&ParameterSpec::watches, true); }
    ParameterSpec forLooks() const { return forWatching().with(&ParameterSpec::cosmetic, true); }
    ParameterSpec asButtons() const { return forLooks().with(&ParameterSpec::onToolbar, true); }
    ParameterSpec onlyIf(std::function<bool(const Parameters&)> condition) const
    {
        return with(&ParameterSpec::matters, std::move(condition));
    }

    bool isNumber() const { return std::holds_alternative<double>(initial); }
    bool isSwitch() const { return std::holds_alternative<bool>(initial); }
    bool isChoice() const { return std::holds_alternative<std::string>(initial) && !isText(); }
    bool isText() const { return checkText != nullptr; }
    bool isLogarithmic() const { return slider.isWide(); }

    /// `given` as this parameter holds it. Text is read as it was typed. Refuses what does not fit.
    Value accept(const Value& given) const;

    /// "0.025 s", "Explicit Euler" or "on".
    std::string text(const Value& value) const;

    /// The allowed value near `number` that has about as many digits as a pointer can choose.
    double rounded(double number) const;

    /// The round numbers that the slider stops at, in order.
    std::vector<double> stops() const;

private:
    template <class Trait>
    ParameterSpec with(Trait ParameterSpec::*trait, Trait value) const
    {
        ParameterSpec copy = *this;
        copy.*trait = std::move(value);
        return copy;
    }
};

ParameterSpec numberParameter(std::string key, std::string label, std::string unit, double initial,
                              Interval slider, Interval limits, std::string help);
ParameterSpec switchParameter(std::string key, std::string label, bool initial, std::string help);

/// The first choice is the default.
ParameterSpec choiceParameter(std::string key, std::string label, std::vector<Choice> choices,
                              std::string help);

} // namespace timestep
