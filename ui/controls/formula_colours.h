#pragma once

#include <QSyntaxHighlighter>

namespace timestep {

/// Colours the numbers, functions, units and remarks of typed formulas.
class FormulaColours : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override;
};

} // namespace timestep
