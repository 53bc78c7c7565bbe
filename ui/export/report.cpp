#include "ui/export/report.h"

#include "ui/export/picture.h"
#include "ui/lecture/note_view.h"
#include "ui/theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QTextCursor>
#include <QTextDocumentFragment>

namespace timestep {

namespace {

// In CSS pixels, of which there are 96 to the inch.
constexpr QSizeF pageSize(680, 990);
constexpr QSize figureSize(1700, 1300);

QString reportText(const char* source)
{
    return QCoreApplication::translate("Report", source);
}

} // namespace

QVariant Report::Pages::loadResource(int /*type*/, const QUrl& /*name*/)
{
    return blankPicture();
}

Report::Report(Lecture lecture, QString title) : lecture_(std::move(lecture)), title_(std::move(title))
{
    std::string words; // a shaped "=" can be a glyph that no reader of the PDF can copy or search for
    for (const Stop& stop : lecture_.stops) {
        words += stop.title + stop.note + stop.question + stop.answer;
    }
    QFont type = typeface(Type::Body, qt(words));
    type.setPixelSize(14);
    pages_.setDefaultFont(type);
    pages_.setDocumentMargin(0);
    pages_.setPageSize(pageSize);
}

bool Report::advance()
{
    const Stop& stop = lecture_.stops[next_];
    const Document& document = stop.document;
    if (!running_) {
        running_ = std::make_shared<const Experiment>(document.experiment.recording(document.view.graphs));
    }
    // One that was left at its start is shown as far as its graphs reach.
    const double seconds = document.time > 0         ? document.time
                           : document.view.pause > 0 ? document.view.pause
                                                     : document.span();
    const Request request{running_, document.view, seconds, {0, std::max(seconds, document.span())}, 1600};
    auto snapshot = std::make_shared<const Snapshot>(
        takeSnapshot(timeline_, request, std::chrono::steady_clock::now() + std::chrono::milliseconds(40)));
    if (!snapshot->isComplete()) {
        return true;
    }
    const Picture::Of what = document.view.graphs.empty() ? Picture::Of::Scene : Picture::Of::Both;
    addStop(stop, imageOf({.what = what, .snapshot = std::move(snapshot), .format = {figureSize, 24}}));
    running_.reset();
    return ++next_ < lecture_.stops.size();
}

void Report::addWords(const QString& heading, const std::string& words)
{
    QTextCursor cursor(&pages_);
    cursor.movePosition(QTextCursor::End);
    QTextBlockFormat spaced;
    spaced.setTopMargin(2 * gap);
    cursor.insertBlock(spaced, {});
    if (!heading.isEmpty()) {
        QTextCharFormat bold;
        bold.setFontWeight(QFont::Bold);
        cursor.insertText(heading, bold);
        cursor.insertBlock({}, {});
    }
    QTextDocument own;
    typesetNote(own, qt(words));
    cursor.insertFragment(QTextDocumentFragment(&own));
}

void Report::addStop(const Stop& stop, const QImage& figure)
{
    QTextCursor cursor(&pages_);
    cursor.movePosition(QTextCursor::End);
    if (next_ > 0) {
        QTextBlockFormat fresh;
        fresh.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
        cursor.insertBlock(fresh, {});
    }
    QTextCharFormat large;
    large.setFontWeight(QFont::Bold);
    large.setProperty(QTextFormat::FontPixelSize, 22);
    cursor.insertText(QStringLiteral("%1. %2").arg(
                          QString::number(next_ + 1),
                          qt(stop.title.empty() ? stop.document.experiment.lesson->title : stop.title)),
                      large);
    if (!stop.note.empty()) {
        addWords({}, stop.note);
    }

    addWords({}, {});
    cursor.movePosition(QTextCursor::End);
    QTextImageFormat image;
    image.setName(QStringLiteral("figure-%1").arg(next_));
    image.setWidth(pageSize.width());
    pages_.addResource(QTextDocument::ImageResource, image.name(), figure);
    cursor.insertImage(image);

    if (!stop.question.empty()) {
        addWords(reportText(QT_TRANSLATE_NOOP("Report", "Question")), stop.question);
    }
    if (!stop.question.empty() || !stop.answer.empty()) {
        addWords(reportText(QT_TRANSLATE_NOOP("Report", "Answer")), {});
        cursor.movePosition(QTextCursor::End);
        cursor.insertText(qt(stop.answer), {});
    }
}

QByteArray Report::finish()
{
    QBuffer buffer;
    buffer.open(QBuffer::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setTitle(title_);
    pdf.setCreator("Timestep");
    pdf.setResolution(96);
    pdf.setPageSize(QPageSize(QPageSize::A4));
    pdf.setPageMargins({15, 15, 15, 10}, QPageLayout::Millimeter);

    QPainter painter(&pdf);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    for (int page = 0; page < pages_.pageCount(); ++page) {
        if (page > 0) {
            pdf.newPage();
        }
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = QRectF({0, page * pageSize.height()}, pageSize);
        context.palette.setColor(QPalette::Text, Qt::black);
        painter.save();
        painter.translate(-context.clip.topLeft());
        painter.setClipRect(context.clip);
        pages_.documentLayout()->draw(&painter, context);
        painter.restore();

        painter.setFont(typeface(Type::Small, title_));
        painter.setPen(Qt::darkGray);
        const QRectF foot(0, pageSize.height(), pageSize.width(), 3 * gap);
        painter.drawText(foot, Qt::AlignLeft | Qt::AlignBottom, title_);
        painter.drawText(foot, Qt::AlignRight | Qt::AlignBottom, QString::number(page + 1));
    }
    painter.end();
    return buffer.data();
}

} // namespace timestep
