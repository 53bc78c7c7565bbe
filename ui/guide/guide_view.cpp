#include "ui/guide/guide_view.h"

#include "ui/model/navigation.h"
#include "ui/theme/theme.h"

#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace timestep {
namespace {

/// Markdown ignores style sheets, so the look is put on block by block.
void styleBlock(const QTextBlock& block)
{
    QTextBlockFormat format = block.blockFormat();
    QTextCursor cursor(block);
    const bool heading = format.headingLevel() > 0;
    const bool inTable = cursor.currentTable() != nullptr;
    const bool links = block.begin() != block.end() && block.begin().fragment().charFormat().isAnchor();
    format.setTopMargin(heading ? 2 * gap : 0);
    format.setBottomMargin(inTable ? 0 : gap + (links ? gap / 2 : -2));
    format.setLineHeight(112, QTextBlockFormat::ProportionalHeight);
    if (format.hasProperty(QTextFormat::BlockQuoteLevel)) {
        format.setLeftMargin(0);
        format.setRightMargin(0);
        format.setBottomMargin(2 * gap);
        format.setBackground(theme().selection);
    }
    cursor.setBlockFormat(format);

    QTextCharFormat letters;
    letters.setFontUnderline(false);
    if (heading) {
        letters.setFont(typeface(Type::Heading));
        letters.setProperty(QTextFormat::FontSizeAdjustment, -1);
        letters.setFontCapitalization(QFont::AllUppercase);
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

GuideView::GuideView(Session& session) : session_(session), lesson_(&session.lesson())
{
    setAccessibleName(tr("Guide"));
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setFocusPolicy(Qt::TabFocus);
    viewport()->setBackgroundRole(QPalette::Window);
    document()->setDocumentMargin(2 * gap);
    connect(this, &QTextBrowser::anchorClicked, this, &GuideView::follow);
    connect(&session, &Session::changed, this, [this] {
        if (std::exchange(lesson_, &session_.lesson()) != &session_.lesson()) {
            if (std::exchange(key_, lesson_->key) !=
                lesson_->key) { // one may be reading it while typing a model
                revealed_.clear();
                verticalScrollBar()->setValue(0);
            }
            showPage();
        }
    });
    showPage();
}

void GuideView::follow(const QUrl& link)
{
    const std::size_t prompt = link.path().toUInt();
    if (prompt >= Guide(*lesson_).prompts().size()) {
        return;
    }
    if (link.scheme() == u"try") {
        tryOut(session_, Guide(*lesson_).experiment(prompt), Guide(*lesson_).presetOf(prompt));
        return;
    }
    if (revealed_.erase(prompt) == 0) {
        revealed_.insert(prompt);
    }
    showPage();
}

void GuideView::showPage()
{
    const int scrolled = verticalScrollBar()->value();
    setMarkdown(Guide(*lesson_).markdown(revealed_));
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        styleBlock(block);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            styleTable(*table);
        }
    }
    document()->size(); // lays the page out, so that the scroll bar has its range again
    verticalScrollBar()->setValue(scrolled);
}

void GuideView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        showPage();
    }
}

} // namespace timestep
