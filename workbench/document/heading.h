#pragma once

#include <string>
#include <vector>

namespace timestep {

/// What the words over a column say.
struct Heading {
    std::string text;
    std::vector<std::string>
        names;        ///< in small letters, without the unit; a logger may give a long one and a short one
    std::string unit; ///< which may not be understood

    /// Takes in the cell of another row of headings.
    void read(const std::string& cell);

    bool isCalled(const std::string& name) const;
    bool isOfTime() const;
    /// A row or frame number.
    bool isOfIndex() const;
    bool isOfUncertainty() const;
};

} // namespace timestep
