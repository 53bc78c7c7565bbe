#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace timestep {

/// Set once, at the start. It gives the user's language for a text, or nothing.
inline std::string (*translator)(const char* source) = nullptr;

/// `source` in the user's language with each {} filled, or as it is if the translation's do not match.
std::string translated(const char* source, fmt::format_args arguments);

/// Marks text that people read, for translation, and fills each {} with an argument.
template <class... Arguments>
std::string tr(const char* source, const Arguments&... arguments)
{
    return translated(source, fmt::make_format_args(arguments...));
}

/// Bad input. The message names the cause, and nothing has been changed.
class Refusal : public std::runtime_error {
public:
    explicit Refusal(const std::string& message, int inLine = 0, std::string atWord = {})
        : std::runtime_error(message), line(inLine), word(std::move(atWord))
    {
    }

    int line;           ///< of the text at fault, counting from 1, if that is known
    std::string word;   ///< in that line
    std::string remedy; ///< a line that would mend it
};

/// Runs `read`, and puts `place` in front of the message of any refusal.
template <class Read>
auto naming(std::string_view place, const Read& read)
{
    try {
        return read();
    } catch (const Refusal& refusal) {
        throw Refusal(fmt::format("{}: {}", place, refusal.what()));
    }
}

/// The same for a line of a text, which an editor can then mark.
template <class Read>
auto atLine(int line, const Read& read)
{
    try {
        return read();
    } catch (const Refusal& refusal) {
        Refusal placed(tr("line {}: {}", line, refusal.what()), line, refusal.word);
        placed.remedy = refusal.remedy;
        throw Refusal(placed);
    }
}

/// Someone's text as a message repeats it: in quotes, on one line, and cut short if long.
std::string quote(std::string_view text);

/// Without the spaces around it, the non-breaking kinds too.
std::string_view trimmed(std::string_view text);

/// A to Z only, so that no locale changes what a key means.
std::string lowerCase(std::string_view text);

std::size_t characterCount(std::string_view text);
/// Refuses text that is longer.
void checkLength(std::string_view text, std::size_t mostCharacters);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);

} // namespace timestep
