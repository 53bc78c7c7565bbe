#pragma once

#include "workbench/code/language.h"
#include "workbench/formula/formulas.h"

#include <map>
#include <optional>

namespace timestep {

/// Writes the terms of some formulas in a programming language, with just the brackets that keep their order.
class Expressions {
public:
    Expressions(const Formulas& formulas, const Language& language) : formulas_(formulas), language_(language)
    {
    }

    /// What is written for a term in place of its formula. Every input needs one.
    std::map<Term, std::string> names;

    // Each refuses a formula that would be far too long.
    std::string number(Term term) const { return write(term).text; }
    std::string test(Term term) const { return condition(term).text; }

    /// With a decimal point, so that no language takes it for an integer.
    static std::string literal(double value);

private:
    enum Binding { Choice, Either, Both, Comparison, Sum, Product, Sign, Atom };

    struct Written {
        std::string text;
        Binding binding = Atom;

        std::string within(int least) const { return binding < least ? '(' + text + ')' : text; }
    };

    Written write(Term term) const;
    Written compose(Term term) const;
    Written product(const Operation& operation) const;
    Written call(const std::string& function, const std::vector<Term>& arguments) const;
    Written condition(Term term, bool isWanted = true) const;
    std::optional<Written> signOf(const Operation& difference) const;

    const Formulas& formulas_;
    const Language& language_;
};

} // namespace timestep
