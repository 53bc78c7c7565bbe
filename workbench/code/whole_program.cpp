#include "workbench/code/whole_program.h"

#include "workbench/code/rule_lines.h"
#include "workbench/lesson/methods.h"
#include "workbench/run/steps.h"
#include "workbench/text/text.h"

namespace timestep {

namespace {

class ProgramWriter {
public:
    ProgramWriter(const WrittenLaw& law, const Rule& rule, const Language& language)
        : law_(law), equations_(*law.equations), rule_(rule), language_(language), listing_(language),
          written_(equations_.formulas, language)
    {
        written_.names[equations_.time] = "t";
        for (std::size_t i = 0; i < equations_.variables.size(); ++i) {
            const Equations::Variable& variable = equations_.variables[i];
            StateNames& names = state_.emplace_back(StateNames{variable.name});
            const std::string& key = law.velocities[i].key;
            names.position = variable.isSecondOrder ? listing_.newName(variable.name) : "";
            names.velocity = listing_.newName(!variable.isSecondOrder ? variable.name
                                              : key.ends_with('\'')   ? "v_" + variable.name
                                                                      : key);
            written_.names[variable.x] = names.position;
            written_.names[variable.v] = names.velocity;
        }
    }

    std::string write(const std::string& title, double dt, Step steps)
    {
        listing_.verbatim(
            fmt::format("{0} {1}\n{0}\n{0} {2}\n{3}", language_.comment,
                        tr("Written by Timestep. It prints a table, which `timestep check` can compare."),
                        Listing::harmless(title), language_.opening));
        writeNumbers();
        writeSign();
        writeAcceleration();
        writeEventFunctions();
        writeMain(dt, steps);
        listing_.verbatim(language_.closing);
        return listing_.text();
    }

private:
    std::string arguments() const { return joined(inOrder(state_), ", "); }

    Listing::Words parameters(const Listing::Words& more) const
    {
        Listing::Words all = inOrder(state_);
        all.insert(all.end(), more.begin(), more.end());
        return all;
    }

    std::vector<Term> usedTerms() const
    {
        std::vector<Term> terms;
        for (const Equations::Variable& variable : equations_.variables) {
            terms.insert(terms.end(), {variable.a, variable.startX, variable.startV});
        }
        for (const Equations::Trigger& trigger : equations_.triggers) {
            terms.push_back(trigger.condition);
            std::ranges::transform(trigger.changes, std::back_inserter(terms),
                                   &std::pair<Term, Term>::second);
        }
        return terms;
    }

    /// A starting value is written where it is used.
    void writeNumbers()
    {
        const std::vector<bool> isUsed = equations_.formulas.neededBy(usedTerms());
        for (std::size_t i = 0; i < equations_.numbers.size(); ++i) {
            const Equations::Number& number = equations_.numbers[i];
            const std::string value =
                Expressions::literal(law_.numbers[i]) +
                (number.scale == 1 ? "" : " * " + Expressions::literal(pi) + " / 180.0");
            if (number.name.ends_with("(0)")) {
                written_.names[number.term] = value;
            } else if (isUsed[number.term]) {
                const std::string& name = written_.names[number.term] = listing_.newName(number.name);
                const std::string unit = number.scale == 1 ? number.unit : "rad";
                listing_.statement(Listing::filled(language_.constant, name, value),
                                   unit + (unit.empty() || number.remark.empty() ? "" : ": ") +
                                       number.remark);
            }
        }
    }

    void writeSign()
    {
        const std::vector<Operation>& all = equations_.formulas.operations();
        const auto isHalfStep = [&](const Operation& one) {
            return one.op == Op::Side && all[one.c].value == 0.5;
        };
        if (std::ranges::any_of(all, [&](const Operation& one) {
                return one.op == Op::Subtract && isHalfStep(all[one.a]);
            })) {
            listing_.openFunction("sign", {"t"}, 1);
            listing_.statement(
                "return " +
                Listing::filled(language_.choice, "t > 0", "1.0",
                                '(' + Listing::filled(language_.choice, "t < 0", "-1.0", "0.0") + ')'));
            listing_.close();
        }
    }

    /// Declares the named quantities that these terms need, and returns what can then write them.
    Expressions withQuantities(const std::vector<Term>& terms)
    {
        const std::vector<bool> isNeeded = equations_.formulas.neededBy(terms);
        std::map<Term, std::string> quantities;
        for (const Equations::Quantity& quantity : equations_.quantities) {
            if (isNeeded[quantity.term] && !written_.names.contains(quantity.term) &&
                equations_.formulas.operations()[quantity.term].op != Op::Constant) {
                quantities.emplace(quantity.term, quantity.name);
            }
        }
        Expressions own = written_;
        for (const auto& [term, name] : quantities) {
            const std::string identifier = listing_.newName(name);
            listing_.declare({identifier}, own.number(term));
            own.names[term] = identifier;
        }
        return own;
    }

    std::string packed(const std::vector<Term>& terms)
    {
        const Expressions own = withQuantities(terms);
        Listing::Words values;
        for (const Term term : terms) {
            values.push_back(own.number(term));
        }
        return listing_.packed(values);
    }

    void writeAcceleration()
    {
        std::vector<Term> terms;
        std::ranges::transform(equations_.variables, std::back_inserter(terms), &Equations::Variable::a);
        listing_.openFunction("acceleration", parameters({"t"}), terms.size());
        listing_.statement("return " + packed(terms));
        listing_.close();
    }

    void writeEventFunctions()
    {
        for (const Equations::Trigger& trigger : equations_.triggers) {
            listing_.openFunction(
                events_.emplace_back(listing_.newName(fmt::format("event_{}", events_.size() + 1))),
                parameters({"t"}), 0);
            listing_.statement("return " + withQuantities({trigger.condition}).test(trigger.condition));
            listing_.close();
        }
        if (!events_.empty()) {
            listing_.openFunction("step", parameters({"t", "dt"}), inOrder(state_).size());
            writeRule(listing_, rule_, state_);
            listing_.statement("return " + listing_.packed(inOrder(state_)));
            listing_.close();
        }
    }

    void writeStart()
    {
        std::vector<Term> terms;
        for (const Equations::Variable& variable : equations_.variables) {
            terms.insert(terms.end(), {variable.startX, variable.startV});
        }
        const Expressions own = withQuantities(terms);
        for (std::size_t i = 0; i < terms.size(); ++i) {
            if (const std::string& name = i % 2 == 0 ? state_[i / 2].position : state_[i / 2].velocity;
                !name.empty()) {
                listing_.declare({name}, own.number(terms[i]));
            }
        }
    }

    void writeMain(double dt, Step steps)
    {
        Listing::Words headings{"t"};
        Listing::Words values{"t"};
        for (const auto& [columns, part] :
             {std::pair{&law_.positions, &StateNames::position}, {&law_.velocities, &StateNames::velocity}}) {
            for (std::size_t i = 0; i < state_.size(); ++i) {
                if (const WrittenLaw::Column& column = (*columns)[i]; !column.key.empty()) {
                    headings.push_back(column.key);
                    values.push_back(state_[i].*part +
                                     (column.scale == 1 ? "" : " * " + Expressions::literal(column.scale)));
                }
            }
        }

        listing_.verbatim("");
        listing_.open(language_.main);
        listing_.declare({"dt"}, Expressions::literal(dt));
        writeStart();
        listing_.statement(Listing::filled(language_.printText, Listing::harmless(joined(headings, ","))));
        const std::string counter = listing_.newName("n");
        listing_.open(Listing::filled(language_.forHead, counter, steps + 1));
        listing_.declare({"t"}, counter + " * dt");
        listing_.statement(Listing::filled(language_.printNumbers, joined(values, ", "),
                                           joined(Listing::Words(values.size(), "%.12g"), ",")));
        events_.empty() ? writeRule(listing_, rule_, state_) : writeStepWithEvents();
        listing_.close();
        listing_.close();
    }

    void writeStepWithEvents()
    {
        const std::string left = listing_.newName("left");
        const std::string piece = listing_.newName("piece");
        Listing::Words ends;
        for (const std::string& name : inOrder(state_)) {
            ends.push_back(listing_.newName(name + "_end"));
        }
        const auto stepBy = [&](const std::string& length) {
            return fmt::format("step({}, t, {})", arguments(), length);
        };
        const auto holdsAfter = [&](const std::string& event, const std::string& length) {
            return fmt::format("{}({}, t + {})", event, joined(ends, ", "), length);
        };

        listing_.declare({left}, "dt");
        listing_.open(Listing::filled(language_.whileHead, left + " > 0"));
        listing_.comment(tr("An event is ready if it is not true now, or is about to stop being so."));
        listing_.declare(ends, stepBy("1e-6"));
        Listing::Words ready;
        for (const std::string& event : events_) {
            const std::string test = fmt::format("{0}({1}({2}, t) {3} {4})", language_.negation, event,
                                                 arguments(), language_.both, holdsAfter(event, "1e-6"));
            listing_.statement(Listing::filled(language_.flag,
                                               ready.emplace_back(listing_.newName(event + "_ready")), test));
        }
        const auto ifAnyAfter = [&](const std::string& length) {
            Listing::Words tests;
            for (std::size_t i = 0; i < events_.size(); ++i) {
                tests.push_back(
                    fmt::format("({} {} {})", ready[i], language_.both, holdsAfter(events_[i], length)));
            }
            listing_.assign(ends, stepBy(length));
            listing_.open(Listing::filled(language_.ifHead, joined(tests, ' ' + language_.either + ' ')));
        };

        listing_.declare({piece}, left);
        ifAnyAfter(piece);
        listing_.comment(tr("Find its instant by bisection."));
        const std::string half = listing_.newName("half");
        listing_.declare({half}, piece);
        listing_.open(Listing::filled(language_.forHead, listing_.newName("i"), 52));
        listing_.assign({half}, half + " / 2");
        ifAnyAfter(piece + " - " + half);
        listing_.assign({piece}, piece + " - " + half);
        listing_.close();
        listing_.close();
        listing_.open(Listing::filled(language_.ifHead,
                                      fmt::format("{} < dt {} {} < 1e-5", left, language_.both, piece)));
        listing_.statement("return", tr("events are piling up"));
        listing_.close();
        listing_.close();

        listing_.assign(inOrder(state_), stepBy(piece));
        listing_.assign({"t"}, "t + " + piece);
        listing_.assign({left}, left + " - " + piece);
        for (std::size_t i = 0; i < events_.size(); ++i) {
            listing_.open(
                Listing::filled(language_.ifHead, fmt::format("{} {} {}({}, t)", ready[i], language_.both,
                                                              events_[i], arguments())));
            writeChanges(equations_.triggers[i]);
            listing_.close();
        }
        listing_.close();
    }

    void writeChanges(const Equations::Trigger& trigger)
    {
        Listing::Words targets;
        std::vector<Term> values;
        for (const auto& [target, value] : trigger.changes) {
            targets.push_back(written_.names.at(target));
            values.push_back(value);
        }
        trigger.stops ? listing_.statement("return") : listing_.assign(targets, packed(values));
    }

    const WrittenLaw& law_;
    const Equations& equations_;
    const Rule& rule_;
    const Language& language_;
    Listing listing_;
    Expressions written_;
    std::vector<StateNames> state_;
    Listing::Words events_; ///< the names of their tests
};

} // namespace

bool needsStandIn(const Experiment& experiment)
{
    return experiment.lesson->law && !ruleText(experiment.laneParameters(0));
}

std::string programFor(const Document& document, const Language& language)
{
    const LessonSpec& lesson = *document.experiment.lesson;
    if (!lesson.law) {
        throw Refusal(tr(
            "a program is written for a force law on one body, and {} is not one: see its chapter for code",
            quote(lesson.title)));
    }
    const Parameters values = document.experiment.laneParameters(0);
    const WrittenLaw law = lesson.law(values);
    const std::string method = lesson.parameter("integrator").text(values.at("integrator"));
    const std::optional<std::string> rule = ruleText(values);
    if (!rule) {
        throw Refusal(tr("a program is written for an explicit integrator, and {} is not one: set "
                         "integrator to rk4, for example",
                         quote(method)));
    }
    const double dt = document.experiment.laneStep(0);
    return ProgramWriter(law, Rule(*rule), language)
        .write(tr("{}. Integrator: {}.", lesson.title, method), dt,
               stepAtOrBefore(law.duration.value_or(document.span()), dt));
}

} // namespace timestep
