#pragma once

#include "workbench/equations/equations.h"

#include <memory>
#include <optional>

namespace timestep {

/// A lesson's force law and its start, as equations, from which a program can be written.
struct WrittenLaw {
    /// The signal that a position or a velocity is, if any.
    struct Column {
        std::string key;
        double scale = 1; ///< of the signal, for each unit of the state
    };

    std::shared_ptr<const Equations> equations;
    std::vector<double> numbers;   ///< in the order of the equations' own
    std::vector<Column> positions; ///< one of each for each variable
    std::vector<Column> velocities;
    std::optional<double> duration; ///< if the run ends then

    /// From a text in the language of docs/models.md.
    static WrittenLaw of(const std::string& text, std::vector<Column> positions,
                         std::vector<Column> velocities)
    {
        WrittenLaw law{std::make_shared<const Equations>(readEquations(text)),
                       {},
                       std::move(positions),
                       std::move(velocities)};
        for (const Equations::Number& number : law.equations->numbers) {
            law.numbers.push_back(number.value);
        }
        return law;
    }
};

} // namespace timestep
