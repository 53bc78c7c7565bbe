#include "ui/guide/page_view.h"

#include "ui/guide/diagram.h"
#include "ui/guide/pages.h"
#include "ui/lecture/note_view.h"
#include "ui/theme/theme.h"

#include <QEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace timestep {

namespace {

constexpr QChar equationMark = u'\u2063'; // it cannot be seen

/// Markdown ignores style sheets, so the look is put on block by block.
void styleBlock(const QTextBlock& block)
{
    QTextBlockFormat format = block.blockFormat();
    QTextCursor cursor(block);
    const bool heading = format.headingLevel() > 0;
    const bool inTable = cursor.currentTable() != nullptr;
    const bool links = block.begin() != block.end() && block.begin().fragment().charFormat().isAnchor() &&
                       block.text().size() < 60;
    format.setTopMargin(heading ? 2 * gap : 0);
    format.setBottomMargin(inTable ? 0 : gap + (links ? gap / 2 : -2));
    format.setLineHeight(112, QTextBlockFormat::ProportionalHeight);
    if (format.hasProperty(QTextFormat::BlockQuoteLevel)) {
        format.setLeftMargin(0);
        format.setRightMargin(0);
        format.setBottomMargin(2 * gap);
        format.setBackground(theme().selection);
    }
    const bool isCode =
        format.hasProperty(QTextFormat::BlockCodeLanguage) || format.hasProperty(QTextFormat::BlockCodeFence);
    if (isCode) {
        format.setNonBreakableLines(false);
        format.setBackground(theme().canvas);
        format.setBottomMargin(block.next().blockFormat().hasProperty(QTextFormat::BlockCodeFence) ? 0 : gap);
        format.setLineHeight(100, QTextBlockFormat::ProportionalHeight);
    } else if (block.text().startsWith(equationMark)) {
        format.setNonBreakableLines(true);
        format.setLeftMargin(gap);
        format.setBottomMargin(block.next().text().startsWith(equationMark) ? 2 : gap);
    } else if (block.text() == QChar(QChar::ObjectReplacementCharacter)) {
        format.setLineHeight(100, QTextBlockFormat::ProportionalHeight);
    }
    cursor.setBlockFormat(format);

    QTextCharFormat letters;
    letters.setFontUnderline(false);
    if (heading) {
        letters.setFont(typeface(Type::Heading));
        letters.setProperty(QTextFormat::FontSizeAdjustment, -1);
        letters.setFontCapitalization(QFont::AllUppercase);
    }
    if (isCode) {
        letters.setFont(typeface(Type::Code));
    }
    if (heading || links) {
        letters.setForeground(heading ? theme().muted : theme().accent);
    }
    cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    cursor.mergeCharFormat(letters);
}

void styleTable(QTextTable& table)
{
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(theme().border);
    format.setBackground(theme().canvas);
    format.setCellSpacing(0);
    format.setCellPadding(gap / 2.0);
    format.setBottomMargin(gap);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    table.setFormat(format);
}

} // namespace

PageView::PageView(int diagramWidth) : diagramWidth_(diagramWidth)
{
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    viewport()->setBackgroundRole(QPalette::Window);
    document()->setDocumentMargin(2 * gap);
}

QString PageView::expanded(QString markdown)
{
    static const QRegularExpression special(
        R"(^```diagram\n([^`]*)```$|^```source (\S+) (\w+)\n```$|^\$\$ (.*)$|^<!--.*-->$)",
        QRegularExpression::MultilineOption);
    static const QRegularExpression sign(R"(([*_<\[|]))");
    diagrams_.clear();
    for (QRegularExpressionMatch found = special.match(markdown); found.hasMatch();) {
        QString own;
        if (found.hasCaptured(1)) {
            own = QStringLiteral("![diagram](diagram:%1)").arg(diagrams_.size());
            diagrams_.push_back(drawDiagram(found.captured(1), diagramWidth_));
        } else if (found.hasCaptured(2)) {
            own = "```\n" + functionIn(found.captured(2), found.captured(3)) + "```";
        } else if (found.hasCaptured(4)) {
            own = u'\n' + QString(equationMark) + found.captured(4).replace(sign, R"(\\1)") + u'\n';
        }
        const qsizetype start = found.capturedStart();
        markdown.replace(start, found.capturedLength(), own);
        found = special.match(markdown, start + own.size());
    }
    return markdown;
}

QVariant PageView::loadResource(int /*type*/, const QUrl& name)
{
    return name.scheme() == u"diagram" && name.path().toUInt() < diagrams_.size()
               ? diagrams_[name.path().toUInt()]
               : blankPicture();
}

void PageView::showPage(const QString& markdown)
{
    const int scrolled = verticalScrollBar()->value();
    document()->clear(); // with the diagrams that it has kept
    setMarkdown(expanded(markdown_ = markdown));
    QTextCursor whole(document());
    whole.beginEditBlock(); // so that it is laid out once
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        styleBlock(block);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            styleTable(*table);
        }
    }
    whole.endEditBlock();
    document()->size(); // lays the page out, so that the scroll bar has its range again
    verticalScrollBar()->setValue(scrolled);
}

void PageView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !markdown_.isEmpty()) {
        showPage(QString(markdown_));
    }
}

} // namespace timestep
