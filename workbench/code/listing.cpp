#include "workbench/code/listing.h"

#include "workbench/text/text.h"

#include <algorithm>

namespace timestep {

namespace {

/// The keywords of the four languages, the macros of C's headers, and the names that every program has.
const char* const reservedWords = "abstract alignas alignof and and_eq arguments as asm assert async auto "
                                  "await base bitand bitor bool break byte case catch char "
                                  "checked class compl concept const consteval constexpr constinit continue "
                                  "debugger decimal decltype def default del delegate "
                                  "delete do double elif else enum eval event except explicit export extends "
                                  "extern false False finally fixed float for foreach "
                                  "friend from function global goto if implicit import in inline instanceof "
                                  "int interface internal is lambda let lock long mutable "
                                  "namespace new noexcept None nonlocal not not_eq null nullptr object "
                                  "operator or or_eq out override params pass private protected "
                                  "public raise readonly ref register requires return sbyte sealed short "
                                  "signed sizeof stackalloc static string struct super switch "
                                  "template this throw true True try typedef typeid typename typeof uint "
                                  "ulong unchecked undefined union unsafe unsigned ushort "
                                  "using var virtual void volatile while with xor xor_eq yield NaN Infinity "
                                  "NAN INFINITY EOF NULL BUFSIZ errno stdin stdout stderr "
                                  "unix linux M_PI M_E std math Math Console console CultureInfo System "
                                  "Simulation Main Run run module require exports print range "
                                  "abs min max sign acceleration step t dt";

std::string inAscii(std::string name)
{
    const std::vector<std::string> greek =
        split("α alpha β beta γ gamma δ delta ε epsilon ζ zeta η eta θ theta κ kappa λ lambda μ mu ν nu ρ "
              "rho σ sigma τ tau φ phi ψ psi ω omega Ω Omega",
              ' ');
    for (std::size_t i = 0; i < greek.size(); i += 2) {
        name = replaced(name, greek[i], greek[i + 1]);
    }
    std::erase_if(name, [](char c) {
        return static_cast<unsigned char>(c) > 127 || (std::isalnum(c) == 0 && c != '_');
    });
    return name.empty() || std::isalpha(name[0]) == 0 ? "q" + name : name;
}

} // namespace

Listing::Listing(const Language& spelling) : language_(spelling), depth_(spelling.depth)
{
    std::ranges::copy(split(reservedWords, ' '), std::inserter(used_, used_.end()));
}

std::string Listing::newName(const std::string& wanted)
{
    const std::string stem = inAscii(wanted);
    std::string name = stem;
    for (int number = 2; !used_.insert(name).second; ++number) {
        name = fmt::format("{}_{}", stem, number);
    }
    return name;
}

std::string Listing::harmless(const std::string& words)
{
    std::string kept = replaced(replaced(replaced(words, "\u2028", " "), "\u2029", " "), "\xc2\x85", " ");
    std::ranges::replace_if(
        kept, [](char c) { return (c >= 0 && c < ' ') || c == '\\' || c == '"' || c == '?'; }, ' ');
    return kept;
}

void Listing::line(const std::string& code)
{
    text_.append(static_cast<std::size_t>(4) * depth_, ' ').append(code).push_back('\n');
}

void Listing::comment(const std::string& words)
{
    line(language_.comment + ' ' + harmless(words));
}

void Listing::statement(const std::string& code, const std::string& remark)
{
    line(code + language_.end +
         (remark.empty() ? "" : fmt::format("  {} {}", language_.comment, harmless(remark))));
}

void Listing::open(const std::string& head)
{
    line(head + language_.open);
    ++depth_;
}

void Listing::close()
{
    --depth_;
    if (!language_.close.empty()) {
        line(language_.close);
    }
}

std::string Listing::packed(const Words& values) const
{
    return values.size() == 1 ? values[0] : filled(language_.tuple, joined(values, ", "));
}

void Listing::declare(const Words& names, const std::string& value)
{
    statement(
        filled(names.size() == 1 ? language_.variable : language_.variables, joined(names, ", "), value));
}

void Listing::assign(const Words& names, const std::string& value)
{
    statement(filled(names.size() == 1 ? "{} = {}" : language_.assignments, joined(names, ", "), value));
}

void Listing::openFunction(const std::string& name, const Words& parameters, std::size_t results)
{
    Words declared;
    for (const std::string& parameter : parameters) {
        declared.push_back(filled(language_.parameter, parameter));
    }
    const std::string type = results == 0 ? "bool"
                             : results == 1
                                 ? "double"
                                 : filled(language_.tupleType, joined(Words(results, "double"), ", "));
    verbatim("");
    open(filled(language_.function, name, joined(declared, ", "), type));
}

} // namespace timestep
