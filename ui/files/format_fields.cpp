#include "ui/files/format_fields.h"

#include "ui/theme/theme.h"
#include "workbench/text/text.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QSpinBox>

namespace timestep {

FormatFields::FormatFields(QFormLayout& form, const PictureFormat& start, QSize largest, bool allowsNatural)
    : isSized_(new QCheckBox(qt(tr("Choose the &size")), form.parentWidget())), width_(new QSpinBox),
      height_(new QSpinBox), text_(new QSpinBox),
      caption_(new QCheckBox(qt(tr("A &caption with the settings"))))
{
    isSized_->setChecked(start.size || !allowsNatural);
    isSized_->setVisible(allowsNatural);
    if (allowsNatural) {
        form.addRow(isSized_);
    }
    const auto add = [&](QSpinBox* box, const std::string& label, int least, int most, int value) {
        box->setRange(least, most);
        box->setValue(value);
        box->setSuffix(qt(tr(" pixels")));
        box->setButtonSymbols(QSpinBox::NoButtons);
        form.addRow(qt(label), box);
    };
    const QSize size = start.size.value_or(QSize(1600, 900));
    add(width_, tr("&Width"), PictureFormat::smallest.width(), largest.width(), size.width());
    add(height_, tr("&Height"), PictureFormat::smallest.height(), largest.height(), size.height());
    // One below the least stands for no choice.
    add(text_, tr("&Text size"), qRound(PictureFormat::textLimits.low) - 1,
        qRound(PictureFormat::textLimits.high), qRound(start.textSize.value_or(0)));
    text_->setSpecialValueText(qt(tr("To suit the width")));
    for (QSpinBox* box : {width_, height_}) {
        box->setEnabled(isSized_->isChecked());
        QObject::connect(isSized_, &QCheckBox::toggled, box, &QWidget::setEnabled);
    }
    caption_->setChecked(start.hasCaption);
    form.addRow(caption_);
}

PictureFormat FormatFields::format() const
{
    return {isSized_->isChecked() ? std::optional(QSize(width_->value(), height_->value())) : std::nullopt,
            text_->value() > text_->minimum() ? std::optional<double>(text_->value()) : std::nullopt,
            caption_->isChecked()};
}

} // namespace timestep
