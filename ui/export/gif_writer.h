#pragma once

#include <QByteArray>
#include <QImage>

struct GifFileType;

namespace timestep {

/// Makes a GIF that loops for ever. Each frame holds only what has changed, in its own 255 colours.
class GifWriter {
public:
    explicit GifWriter(QSize size);
    ~GifWriter();
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;

    /// `frame` is RGB32, and stays for this many hundredths of a second.
    void add(const QImage& frame, int hundredths);
    QByteArray finish();

private:
    QByteArray bytes_;
    GifFileType* file_;
    QImage last_;
};

} // namespace timestep
