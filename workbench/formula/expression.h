#pragma once

#include <memory>
#include <string>
#include <vector>

namespace mu {
class Parser;
}

namespace timestep {

/// A translated formula, ready to be worked out. Its variables are named q0, q1 and so on.
///
/// muParser keeps state as it evaluates, so each thread needs its own.
class Expression {
public:
    explicit Expression(const std::string& translated);
    Expression(Expression&& other) noexcept;
    ~Expression();

    static std::string nameOf(std::size_t variable)
    {
        return std::string("q").append(std::to_string(variable));
    }

    /// The numbers of the variables that it uses, and the places to put their values.
    const std::vector<std::size_t>& variables() const { return variables_; }
    double* values() { return values_.data(); }

    double evaluate() const;

private:
    std::unique_ptr<::mu::Parser> parser_;
    std::vector<std::size_t> variables_;
    std::vector<double> values_;
};

/// This thread's `Compiled` for a source that never changes. A few are kept.
template <class Compiled, class Source>
Compiled& compiledFor(const std::shared_ptr<const Source>& source)
{
    constexpr std::size_t mostKept = 16;
    thread_local std::vector<std::pair<std::shared_ptr<const Source>, std::unique_ptr<Compiled>>> kept;
    for (const auto& [known, compiled] : kept) {
        if (known == source) {
            return *compiled;
        }
    }
    if (kept.size() == mostKept) {
        kept.erase(kept.begin());
    }
    return *kept.emplace_back(source, std::make_unique<Compiled>(*source)).second;
}

} // namespace timestep
