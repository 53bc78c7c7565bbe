#include "ui/controls/formula_colours.h"

#include "ui/theme/theme.h"
#include "workbench/formula/read_formula.h"

#include <QRegularExpression>

namespace timestep {

void FormulaColours::highlightBlock(const QString& text)
{
    static const QRegularExpression token(
        QStringLiteral(
            R"((?<remark>(#|//|^\s*>|^\s*title:).*)|(?<words>"[^"]*"|\[[^\]]*\](?=\s*(from|#|$)))|(?<call>^\s*\w+(?=\((?!0\))))|)"
            R"((?<number>\d+\.?\d*([eE][-+]?\d+)?°?)|(?<name>\w+))"),
        QRegularExpression::UseUnicodePropertiesOption);
    static const QStringList keywords{"when", "stop", "from", "to", "against"};
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
        const QString name = match.captured(u"name");
        const bool isKeyword =
            match.hasCaptured(u"call") || keywords.contains(name) || isBuiltInName(name.toStdString());
        const QColor colour = match.hasCaptured(u"remark")   ? theme().muted
                              : match.hasCaptured(u"words")  ? theme().lanes[2]
                              : match.hasCaptured(u"number") ? theme().lanes[0]
                              : isKeyword                    ? theme().accent
                                                             : theme().ink;
        setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), colour);
    }
}

} // namespace timestep
