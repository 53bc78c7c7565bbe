#include "ui/lecture/note_view.h"

#include "ui/theme/theme.h"

#include <QTextDocument>

namespace timestep {

NoteView::NoteView(QWidget* parent) : QTextBrowser(parent)
{
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setFocusPolicy(Qt::NoFocus);
    setFont(shaped(typeface(Type::Body)));
    viewport()->setAutoFillBackground(false);
}

void NoteView::showNote(const QString& note)
{
    if (std::exchange(note_, note) != note) {
        // Two spaces at the end of a line are Markdown's own line break.
        document()->setMarkdown(QString(note).replace(u'\n', QLatin1String("  \n")),
                                {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
    }
}

QVariant NoteView::loadResource(int /*type*/, const QUrl& /*name*/)
{
    QImage nothing(1, 1, QImage::Format_ARGB32);
    nothing.fill(Qt::transparent);
    return nothing; // given no picture at all, Qt would look for the file itself
}

void NoteView::fitHeight(int width, int most, int pixels)
{
    QFont type = font();
    for (int size = pixels; size == pixels || (size >= 14 && document()->size().height() > most); --size) {
        type.setPixelSize(size);
        setFont(type);
        document()->setTextWidth(width);
    }
    setFixedHeight(std::min(most, qCeil(document()->size().height()) + 1));
}

} // namespace timestep
