#include "workbench/equations/textbook.h"

#include "workbench/formula/read_formula.h"
#include "workbench/text/text.h"

namespace timestep {

namespace {

/// Of the name that ends at `end`, or of the letters and digits there.
std::size_t startOfWord(std::string_view text, std::size_t end)
{
    while (end > 0 && isName(std::string{'_', text[end - 1]})) {
        --end;
    }
    return end;
}

/// Respells the rate whose "/dt" is at `at`, if that is what it is.
void respellLeibniz(std::string& text, std::size_t at)
{
    const std::string_view after = std::string_view(text).substr(at + 3);
    const std::size_t squared = after.starts_with("^2") ? 2 : after.starts_with('2') ? 1 : 0;
    const std::string mark = "d" + std::string(after.substr(0, squared));
    const std::size_t start = squared > 0 ? text.rfind(mark, at) : startOfWord(text, at);
    if (start < at && text.compare(start, mark.size(), mark) == 0) {
        const std::string name(trimmed(text.substr(start + mark.size(), at - start - mark.size())));
        if (isName(name)) {
            text.replace(start, at + 3 + squared - start, name + (squared > 0 ? "''" : "'"));
        }
    }
}

} // namespace

std::string withPrimes(std::string_view typed)
{
    checkLength(typed, longestFormula);
    std::string text = plainlySpelt(typed);
    for (const auto& [dotted, primed] : {std::pair{"ẋ", "x'"},
                                         {"ẍ", "x''"},
                                         {"ẏ", "y'"},
                                         {"ÿ", "y''"},
                                         {"θ\u0307", "θ'"},
                                         {"θ\u0308", "θ''"}}) {
        text = replaced(text, dotted, primed);
    }
    for (std::size_t at = text.find("/dt"); at != std::string::npos; at = text.find("/dt", at + 1)) {
        respellLeibniz(text, at);
    }
    for (std::size_t at = text.find("(t)"); at != std::string::npos; at = text.find("(t)", at + 1)) {
        const std::size_t end = at == 0 ? 0 : text.find_last_not_of('\'', at - 1) + 1;
        const std::size_t start = text.find_first_not_of("0123456789", startOfWord(text, end));
        if (start < end && !isBuiltInName(text.substr(start, end - start))) {
            text.replace(at, 3, "   ");
        }
    }
    return text;
}

std::vector<std::string> namesIn(std::string_view formula)
{
    std::vector<std::string> names;
    Formulas scrap;
    readFormula(scrap, formula, {[&](const std::string& name) {
                    names.push_back(name);
                    return Formulas::zero;
                }});
    return names;
}

} // namespace timestep
