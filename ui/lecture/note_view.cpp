#include "ui/lecture/note_view.h"

#include "ui/theme/theme.h"

#include <QRegularExpression>
#include <QTextDocument>

namespace timestep {

NoteView::NoteView(QWidget* parent) : QTextBrowser(parent)
{
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setFont(shaped(typeface(Type::Body)));
    viewport()->setAutoFillBackground(false);
}

void NoteView::showNote(const QString& note)
{
    if (std::exchange(note_, note) != note) {
        typeset();
    }
}

void typesetNote(QTextDocument& document, const QString& note)
{
    static const QRegularExpression times(QStringLiteral(R"((?<=[\w)])\*(?=[\w(]))"),
                                          QRegularExpression::UseUnicodePropertiesOption);
    QStringList parts = note.split(u'`');
    for (qsizetype i = 0; i < parts.size(); i += 2) { // outside code, k*x*x must not turn italic
        parts[i].replace(times, QStringLiteral(R"(\*)"));
    }
    // Two spaces at the end of a line are Markdown's own line break.
    document.setMarkdown(parts.join(u'`').replace(u'\n', QLatin1String("  \n")),
                         {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
}

QString noteAndQuestion(const StopWords& words)
{
    const QString note = qt(words.note);
    const QString question = qt(words.question);
    if (note.isEmpty() || question.isEmpty()) {
        return note + question;
    }
    const QString parting = question.contains(u'\n') ? "\n\n" : " "; // a list needs a paragraph of its own
    return note + "\n\n**" + NoteView::tr("Question:") + "**" + parting + question;
}

void NoteView::typeset()
{
    typesetNote(*document(), note_);
}

QImage blankPicture()
{
    QImage nothing(1, 1, QImage::Format_ARGB32);
    nothing.fill(Qt::transparent);
    return nothing;
}

QVariant NoteView::loadResource(int /*type*/, const QUrl& /*name*/)
{
    return blankPicture();
}

void NoteView::fitHeight(int width, int most, int pixels)
{
    QFont type = font();
    for (int size = pixels; size == pixels || (size >= 14 && document()->size().height() > most); --size) {
        type.setPixelSize(size);
        setFont(type);
        typeset(); // code keeps the size that it was read at
        document()->setTextWidth(width);
    }
    setVerticalScrollBarPolicy(document()->size().height() > most ? Qt::ScrollBarAlwaysOn
                                                                  : Qt::ScrollBarAlwaysOff);
    setFixedHeight(std::min(most, qCeil(document()->size().height()) + 1));
}

} // namespace timestep
