#pragma once

#include <optional>
#include <string>
#include <vector>

namespace timestep {

struct SignalSpec {
    std::string key;
    std::string label;
    std::string unit;
    std::string exact; ///< the key of the signal that is this one's exact solution, if any
    std::string slope; ///< what its slope against time is called here, if anything
    std::string area;
    double leastSpan = 0;  ///< of its axis, so that a solver's rounding does not fill the graph
    bool isCostly = false; ///< a model gives it only when it is asked to

    // For a signal of one rigid body, or of one joint or spring:
    int body = -1;
    int link = -1;
    int field = 0;
    std::optional<std::size_t> figure; ///< which of the scene's bodies it takes its colour from

    bool operator==(const SignalSpec&) const = default;
};

/// The values of a lesson's signals at one step, in the order that the lesson declares them.
using Row = std::vector<double>;

/// A signal, with the function that gives its value. That captures nothing, so only its type need be kept.
template <class Give>
struct Signal : SignalSpec {
    Signal(std::string ownKey, std::string ownLabel, std::string ownUnit, Give /*give*/)
        : SignalSpec{std::move(ownKey), std::move(ownLabel), std::move(ownUnit)}
    {
    }

    Signal against(const std::string& exactKey) const
    {
        Signal copy = *this;
        copy.exact = exactKey;
        return copy;
    }
    Signal colouredAs(std::size_t ownFigure) const
    {
        Signal copy = *this;
        copy.figure = ownFigure;
        return copy;
    }

    Signal naming(const std::string& slopeName, const std::string& areaName) const
    {
        Signal copy = *this;
        copy.slope = slopeName;
        copy.area = areaName;
        return copy;
    }
};

/// Gives each signal NAME the exact solution NAME_exact, if there is one.
std::vector<SignalSpec> pairedWithExact(std::vector<SignalSpec> specs);

template <class... Give>
struct Signals {
    explicit Signals(const Signal<Give>&... each)
        : specs(pairedWithExact({static_cast<const SignalSpec&>(each)...}))
    {
    }

    std::vector<SignalSpec> specs;
};

/// Fills a row with the signals that `declare` returns, each given `source`. It does not call `declare`.
template <class... Give, class Source>
void sampleSignals(Signals<Give...> (* /*declare*/)(), const Source& source, Row& row)
{
    row = {static_cast<double>(Give()(source))...};
}

} // namespace timestep
