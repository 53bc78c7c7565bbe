#pragma once

#include "workbench/document/lecture.h"

#include <QTextBrowser>

namespace timestep {

/// For a picture that a text names and may not load. Given none at all, Qt would look for the file itself.
QImage blankPicture();

void typesetNote(QTextDocument& document, const QString& note);

/// A stop's note, and under it its question.
QString noteAndQuestion(const StopWords& words);

/// A stop's note, in Markdown that keeps its line breaks. It follows no link and loads no picture.
class NoteView : public QTextBrowser {
    Q_OBJECT

public:
    explicit NoteView(QWidget* parent = nullptr);

    void showNote(const QString& note);
    /// Takes the height that the note needs, up to `most`, in type as near to `pixels` as fits.
    void fitHeight(int width, int most, int pixels);

    QVariant loadResource(int type, const QUrl& name) override;

private:
    void typeset();

    QString note_;
};

} // namespace timestep
