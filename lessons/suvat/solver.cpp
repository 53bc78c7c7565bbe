#include "lessons/suvat/solver.h"

#include "lessons/common/drawing.h"
#include "workbench/text/text.h"

#include <array>
#include <cmath>

namespace timestep::suvat {
namespace {

Answer none(std::string why)
{
    return {{}, std::move(why)};
}

Answer anyTime()
{
    return none(tr("any time t fits these three, so there are infinitely many answers"));
}

/// Given t, and two more.
Answer withTime(const std::string& given, Values k)
{
    if (k.t == 0 && given != "uat" && given != "vat") {
        const bool fits = given == "uvt" ? k.u == k.v : k.s == 0;
        return none(fits ? tr("in no time anything fits, so there are infinitely many answers")
                         : tr("it never does that in no time: t must be more than 0"));
    }
    if (given == "sut" || given == "svt") {
        (given == "sut" ? k.v : k.u) = 2 * k.s / k.t - (given == "sut" ? k.u : k.v);
    } else if (given == "sat") {
        k.u = k.s / k.t - k.a * k.t / 2;
    }
    if (given == "sat" || given == "uat") {
        k.v = k.u + k.a * k.t;
    } else if (given == "vat") {
        k.u = k.v - k.a * k.t;
    } else {
        k.a = (k.v - k.u) / k.t;
    }
    k.s = given[0] == 's' ? k.s : (k.u + k.v) * k.t / 2;
    return {{k}};
}

Answer fromUva(Values k)
{
    if (k.a == 0) {
        return k.u == k.v ? anyTime()
                          : none(tr("it never reaches {}: with no acceleration it stays at {}",
                                    quantity(k.v, "m/s"), quantity(k.u, "m/s")));
    }
    k.t = (k.v - k.u) / k.a + 0.0;
    k.s = (k.u + k.v) * k.t / 2;
    return k.t >= 0 ? Answer{{k}}
                    : none(tr("it never reaches {}: the acceleration takes it the other way",
                              quantity(k.v, "m/s")));
}

Answer fromSuv(Values k)
{
    const double mean = (k.u + k.v) / 2;
    if (k.s == 0 && mean == 0) {
        return anyTime();
    }
    if (k.s == 0 && k.u == k.v) {
        return none(tr("that takes no time, so any acceleration fits: there are infinitely many answers"));
    }
    if (k.s * mean <= 0) {
        return none(
            tr("it never ends at {}: its mean velocity is {}", quantity(k.s, "m"), quantity(mean, "m/s")));
    }
    k.t = k.s / mean;
    k.a = (k.v - k.u) / k.t;
    return {{k}};
}

/// The times t ≥ 0, earliest first, at which u·t + ½a·t² = s.
std::vector<double> arrivals(double s, double u, double a)
{
    std::vector<double> times;
    const double square = u * u + 2 * a * s;
    if (a == 0) {
        times = u != 0 ? std::vector{s / u} : times;
    } else if (std::abs(square) <= 1e-14 * u * u) { // it just touches s
        times = {-u / a};
    } else if (square > 0) {
        // Each root in the form that subtracts no nearly equal numbers.
        const double sum = u + std::copysign(std::sqrt(square), u);
        times = {2 * s / sum, -sum / a};
    }
    std::erase_if(times, [](double t) { return t < 0; });
    std::ranges::sort(times);
    return times;
}

Answer fromSua(Values k)
{
    if (k.s == 0 && k.u == 0 && k.a == 0) {
        return anyTime();
    }
    Answer answer;
    for (const double t : arrivals(k.s, k.u, k.a)) {
        answer.solutions.push_back({k.s, k.u, k.u + k.a * t, k.a, t + 0.0});
    }
    if (answer.solutions.empty() && k.u * k.s > 0) {
        return none(tr("it never reaches {}: it turns back at {}", quantity(k.s, "m", 6),
                       quantity(-k.u * k.u / (2 * k.a), "m")));
    }
    const std::string why = k.u == 0 && k.a == 0 ? tr("it does not move") : tr("it only moves the other way");
    return answer.solutions.empty() ? none(tr("it never reaches {}: {}", quantity(k.s, "m", 6), why))
                                    : answer;
}

/// Seen from its end, the motion covers s = v·t − ½a·t².
Answer fromSva(Values k)
{
    if (k.s == 0 && k.v == 0 && k.a == 0) {
        return anyTime();
    }
    Answer answer;
    for (const double t : arrivals(k.s, k.v, -k.a)) {
        answer.solutions.push_back({k.s, k.v - k.a * t, k.v, k.a, t + 0.0});
    }
    return answer.solutions.empty()
               ? none(tr("it never passes {} at {} with that acceleration, however it starts",
                         quantity(k.s, "m", 6), quantity(k.v, "m/s")))
               : answer;
}

struct Rule {
    std::string_view given;
    char unknown;
    std::string_view equation;
    std::string_view rearranged;
};

// Each of the five equations leaves one letter out.
constexpr std::string_view withoutS = "v = u + a·t";
constexpr std::string_view withoutU = "s = v·t − ½a·t²";
constexpr std::string_view withoutV = "s = u·t + ½a·t²";
constexpr std::string_view withoutA = "s = ½(u + v)·t";
constexpr std::string_view withoutT = "v² = u² + 2a·s";

constexpr std::array<Rule, 24> rules{{
    {"suv", 'a', withoutT, "(v² − u²)/(2·s)"},
    {"suv", 't', withoutA, "2·s/(u + v)"},
    {"sua", 'v', withoutT, "±√(u² + 2·a·s)"},
    {"sua", 't', withoutS, "(v − u)/a"},
    {"sut", 'v', withoutA, "2·s/t − u"},
    {"sut", 'a', withoutV, "2·(s − u·t)/t²"},
    {"sva", 'u', withoutT, "±√(v² − 2·a·s)"},
    {"sva", 't', withoutS, "(v − u)/a"},
    {"svt", 'u', withoutA, "2·s/t − v"},
    {"svt", 'a', withoutU, "2·(v·t − s)/t²"},
    {"sat", 'u', withoutV, "s/t − a·t/2"},
    {"sat", 'v', withoutU, "s/t + a·t/2"},
    {"uva", 's', withoutT, "(v² − u²)/(2·a)"},
    {"uva", 't', withoutS, "(v − u)/a"},
    {"uvt", 's', withoutA, "(u + v)·t/2"},
    {"uvt", 'a', withoutS, "(v − u)/t"},
    {"uat", 's', withoutV, "u·t + a·t²/2"},
    {"uat", 'v', withoutS, "u + a·t"},
    {"vat", 's', withoutU, "v·t − a·t²/2"},
    {"vat", 'u', withoutS, "v − a·t"},
    // With no acceleration, which must not be divided by:
    {"sua0", 'v', withoutS, "u"},
    {"sua0", 't', withoutV, "s/u"},
    {"sva0", 'u', withoutS, "v"},
    {"sva0", 't', withoutU, "s/v"},
}};

std::string filledIn(const Rule& rule, const Values& values)
{
    std::string text;
    for (const char c :
         replaced(replaced(rule.rearranged, "±", values[rule.unknown] < 0 ? "−" : "+"), "·", "×")) {
        if (letters.find(c) == std::string_view::npos) {
            text += c;
        } else {
            text += fmt::format(fmt::runtime(values[c] < 0 ? "({})" : "{}"), quantity(values[c], "", 5));
        }
    }
    return text;
}

} // namespace

double& Values::operator[](char letter)
{
    return *std::array{&s, &u, &v, &a, &t}.at(letters.find(letter));
}

std::string_view unitOf(char letter)
{
    return std::array{"m", "m/s", "m/s", "m/s²", "s"}.at(letters.find(letter));
}

Answer solve(const std::string& given, Values known)
{
    Answer answer;
    if (given.ends_with('t')) {
        answer = withTime(given, known);
    } else if (given.starts_with("su")) {
        answer = given == "suv" ? fromSuv(known) : fromSua(known);
    } else {
        answer = given == "sva" ? fromSva(known) : fromUva(known);
    }
    const auto isHuge = [](const Values& values) {
        return !std::ranges::all_of(letters, [&](char letter) { return std::abs(values[letter]) < 1e100; });
    };
    return std::erase_if(answer.solutions, isHuge) > 0 && answer.solutions.empty()
               ? none(tr("the answer is too large to work out"))
               : answer;
}

std::vector<Working> working(const std::string& given, const Values& solution)
{
    const std::string key = solution.a == 0 && (given == "sua" || given == "sva") ? given + "0" : given;
    std::vector<Working> lines;
    for (const Rule& rule : rules) {
        if (rule.given == key) {
            lines.push_back(
                {std::string(rule.equation),
                 fmt::format("{} = {} = {} = {}", rule.unknown, rule.rearranged, filledIn(rule, solution),
                             quantity(solution[rule.unknown], unitOf(rule.unknown), 5))});
        }
    }
    return lines;
}

} // namespace timestep::suvat
