#include "workbench/text/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace timestep {

namespace {

bool continuesCharacter(char byte)
{
    return (byte & 0xC0) == 0x80;
}

} // namespace

std::size_t characterCount(std::string_view text)
{
    return text.size() - std::ranges::count_if(text, continuesCharacter);
}

void checkLength(std::string_view text, std::size_t mostCharacters)
{
    if (characterCount(text) > mostCharacters) {
        throw Refusal(tr("can be at most {} characters long", mostCharacters));
    }
}

std::string quote(std::string_view text)
{
    std::size_t end = std::min<std::size_t>(text.size(), 40);
    while (end < text.size() && continuesCharacter(text[end])) {
        ++end;
    }
    std::string shown(text.substr(0, end));
    std::ranges::replace_if(
        shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return fmt::format("\"{}{}\"", shown, end < text.size() ? "…" : "");
}

std::string_view trimmed(std::string_view text)
{
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00A0", "\u202F", "\u200B"}) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    }
    return text;
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return lower;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to)
{
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::vector<std::string> split(std::string_view text, char separator)
{
    std::vector<std::string> parts;
    for (std::size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.emplace_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    parts.emplace_back(text);
    return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator)
{
    return fmt::to_string(fmt::join(parts, separator));
}

std::string translated(const char* source, fmt::format_args arguments)
{
    const std::string own = translator != nullptr ? translator(source) : "";
    try {
        return fmt::vformat(own.empty() ? source : own.c_str(), arguments);
    } catch (const fmt::format_error&) {
        return fmt::vformat(source, arguments);
    }
}

} // namespace timestep
