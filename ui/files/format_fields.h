#pragma once

#include "ui/export/picture.h"

class QCheckBox;
class QFormLayout;
class QSpinBox;

namespace timestep {

/// The rows of a form that choose a picture's size, its text's size and its caption.
class FormatFields {
public:
    /// With `allowsNatural`, the size may be left to the picture.
    FormatFields(QFormLayout& form, const PictureFormat& start, QSize largest, bool allowsNatural);

    PictureFormat format() const;

private:
    QCheckBox* isSized_;
    QSpinBox* width_;
    QSpinBox* height_;
    QSpinBox* text_;
    QCheckBox* caption_;
};

} // namespace timestep
