#pragma once

#include "engine/math/interval.h"
#include "workbench/formula/formulas.h"

#include <optional>
#include <string>

namespace timestep {

/// A typed model, as it was read.
struct Equations {
    static constexpr std::size_t longestText = 20'000; // characters
    static constexpr std::size_t mostVariables = 100;
    static constexpr std::size_t mostOfAKind = 200; ///< of numbers, signals, events, switches and shapes

    /// A plain number, which gets a slider.
    struct Number {
        std::string name; ///< "k", or for a starting value "x(0)"
        Term term;
        double value = 0;
        std::string unit;
        std::string remark;
        Interval slider;  ///< empty if none was given
        double scale = 1; ///< of the formulas' value, for each of its own: they see degrees as radians
        bool isStated = true;
    };

    /// One of first order is kept as a velocity, beside a position that nothing reads.
    struct Variable {
        std::string name;
        bool isSecondOrder;
        Term x;
        Term v;
        Term a = Formulas::zero;
        Term startX = Formulas::zero;
        Term startV = Formulas::zero;
        std::string unit;
    };

    struct Quantity {
        std::string name;
        Term term;
        std::string unit;
    };

    struct Trigger {
        Term condition;
        std::vector<std::pair<Term, Term>> changes; ///< a position or velocity, and its new value
        bool stops = false;
        int line = 0;
    };

    struct Mark {
        enum class Kind { Ball, Block, Rod, Spring, Arrow, Ground, Wall, Label, Trail, View, Bead };
        Kind kind;
        std::vector<Term> terms;
        std::string text;
    };

    struct Graph {
        std::vector<std::string> y;
        std::string x;
    };

    Formulas formulas;
    Term time = formulas.input();
    std::vector<Number> numbers;
    std::vector<Variable> variables;
    std::vector<Quantity> quantities;
    std::vector<Trigger> triggers;

    std::vector<Mark> marks;
    std::vector<Graph> graphs;
    std::optional<double> dt;
    std::optional<double> span;
    std::string title;
    std::string guide; ///< Markdown

    /// The rate of change of a term, along the motion.
    Term rateOf(Term term);
    /// The time, and every position and velocity.
    std::vector<Term> state() const;
};

/// Refuses a mistake by its line. docs/models.md gives the language.
Equations readEquations(const std::string& text);

} // namespace timestep
