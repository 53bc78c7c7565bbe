#pragma once

#include "ui/export/gif_writer.h"
#include "ui/export/picture.h"

namespace timestep {

/// Turns a run, from its start, into a looping GIF. It plays at the view's own speed.
class Recorder {
public:
    static constexpr QSize usualSize{960, 540};
    static constexpr QSize largestSize{1920, 1920};

    /// Refuses a recording that would be too long.
    Recorder(const Document& document, double duration, Picture::Of what, const PictureFormat& format);

    /// Does a little more. False once all is done.
    bool advance();
    double progress() const { return static_cast<double>(frame_) / (frameCount_ + 1); }
    QByteArray finish() { return gif_.finish(); }

private:
    Picture picture_;
    Request request_;
    Timeline timeline_;
    GifWriter gif_;
    int frameCount_;
    int frame_ = 0;
    std::optional<double> end_; ///< known once the run has been made, which lets the axes hold still
};

} // namespace timestep
