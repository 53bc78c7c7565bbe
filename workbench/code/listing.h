#pragma once

#include "workbench/code/language.h"

#include <fmt/format.h>
#include <set>

namespace timestep {

/// A program's text, as it is written statement by statement in any language.
class Listing {
public:
    using Words = std::vector<std::string>;

    explicit Listing(const Language& spelling);

    const Language& language() const { return language_; }
    const std::string& text() const { return text_; }

    template <class... Parts>
    static std::string filled(const std::string& form, const Parts&... parts)
    {
        return fmt::format(fmt::runtime(form), parts...);
    }

    /// A name like `wanted` that is not yet in use, and means nothing in any of the languages.
    std::string newName(const std::string& wanted);

    /// Without anything that could end a comment or a string.
    static std::string harmless(const std::string& words);

    void verbatim(const std::string& lines) { text_ += lines + '\n'; }
    void comment(const std::string& words);
    void statement(const std::string& code, const std::string& remark = {});
    void open(const std::string& head);
    void close();

    /// One value as it is, and several as a tuple.
    std::string packed(const Words& values) const;

    void declare(const Words& names, const std::string& value);
    void assign(const Words& names, const std::string& value);

    /// `results` is how many numbers it returns, or 0 for a truth value.
    void openFunction(const std::string& name, const Words& parameters, std::size_t results);

private:
    void line(const std::string& code);

    const Language& language_;
    std::string text_;
    int depth_;
    std::set<std::string> used_;
};

} // namespace timestep
