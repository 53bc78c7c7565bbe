#include "ui/theme/theme.h"

#include "ui/theme/flat_style.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QLocale>
#include <QSettings>
#include <QToolTip>
#include <QWidget>
#include <algorithm>

namespace timestep {
namespace {

// The lanes' colours follow Okabe and Ito's palette for colour-blind readers, with a violet for its yellow.
const Theme lightTheme{.dark = false,
                       .canvas = 0xffffff,
                       .panel = 0xf5f6f8,
                       .border = 0xd9dde4,
                       .grid = 0xe9ecf0,
                       .ink = 0x1c2433,
                       .muted = 0x616b7e,
                       .accent = 0x2458d3,
                       .onAccent = 0xffffff,
                       .selection = 0xe2eafc,
                       .ghost = 0xa3abb9,
                       .fixture = 0xc5cbd6,
                       .link = 0x737d90,
                       .glow = 0xf5b52e,
                       .error = 0xb42318,
                       .lanes = {0xd55e00, 0x0072b2, 0x009e73, 0xc2609a, 0xb98200, 0x5d44b0}};

const Theme darkTheme{.dark = true,
                      .canvas = 0x14181f,
                      .panel = 0x1c212b,
                      .border = 0x353d4c,
                      .grid = 0x242a35,
                      .ink = 0xe7eaf0,
                      .muted = 0x9aa4b6,
                      .accent = 0x7aa2ff,
                      .onAccent = 0x10141b,
                      .selection = 0x273451,
                      .ghost = 0x747e91,
                      .fixture = 0x465064,
                      .link = 0x8d97aa,
                      .glow = 0xffd166,
                      .error = 0xff8f85,
                      .lanes = {0xf5843a, 0x56b4e9, 0x2cc79a, 0xe391c0, 0xe9cb4a, 0xa797f5}};

const Theme* currentTheme = &lightTheme;
double currentMagnification = 1;

/// A projector in a lit room washes out pale greys.
Theme forAHall(Theme hall)
{
    for (QColor* colour : {&hall.border, &hall.grid, &hall.muted, &hall.ghost, &hall.fixture, &hall.link}) {
        *colour = hall.dark ? colour->lighter(135) : colour->darker(colour == &hall.grid ? 115 : 135);
    }
    return hall;
}

QPalette paletteOf(const Theme& t)
{
    QPalette palette(t.canvas, t.panel);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, t.ink);
        palette.setColor(QPalette::Disabled, role, t.ghost);
    }
    palette.setColor(QPalette::Base, t.canvas);
    palette.setColor(QPalette::AlternateBase, t.panel);
    palette.setColor(QPalette::ToolTipBase, t.canvas);
    palette.setColor(QPalette::PlaceholderText, t.muted);
    palette.setColor(QPalette::BrightText, t.error);
    palette.setColor(QPalette::Highlight, t.accent);
    palette.setColor(QPalette::HighlightedText, t.onAccent);
    palette.setColor(QPalette::Link, t.accent);
    return palette;
}

QFont makeFont(int pixels, QFont::Weight weight, const QString& family = QStringLiteral("Inter"))
{
    QFont font(family);
    font.setStyleHint(family == u"Inter" ? QFont::SansSerif : QFont::Monospace);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    // Shaping text costs more than drawing it. Qt still shapes the Indian scripts, but not Arabic.
    font.setStyleStrategy(
        static_cast<QFont::StyleStrategy>(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    font = QLocale().textDirection() == Qt::RightToLeft ? shaped(font) : font;
    return font;
}

} // namespace

const Theme& theme()
{
    return *currentTheme;
}

void applyTheme(bool dark)
{
    static const std::array inAHall{forAHall(lightTheme), forAHall(darkTheme)};
    currentTheme = magnification() > 1 ? &inAHall[dark ? 1 : 0] : dark ? &darkTheme : &lightTheme;
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
        for (const QFileInfo& font : QDir(":/typefaces").entryInfoList()) { // where the system has no Inter
            QFontDatabase::addApplicationFont(font.filePath());
        }
        QApplication::setStyle(new FlatStyle);
        QApplication::setFont(typeface(Type::Body));
    }
    QApplication::setPalette(paletteOf(theme()));
    QToolTip::setPalette(paletteOf(theme()));
}

void setMagnification(double factor)
{
    if (std::exchange(currentMagnification, factor) != factor) {
        applyTheme(theme().dark);
        for (QWidget* widget : QApplication::allWidgets()) { // even if no colour has changed
            QEvent restyled(QEvent::PaletteChange);
            QApplication::sendEvent(widget, &restyled);
        }
    }
}

double magnification()
{
    return currentMagnification;
}

double controlScale()
{
    return std::clamp(magnification(), 1.0, 1.6);
}

QFont shaped(QFont font)
{
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QFont typeface(Type type, const QString& text)
{
    const bool joins =
        std::ranges::any_of(text, [](QChar letter) { return letter.joiningType() == QChar::Joining_Dual; });
    return joins ? shaped(typeface(type)) : typeface(type);
}

QFont scaledBy(QFont font, double factor)
{
    font.setPixelSize(static_cast<int>(font.pixelSize() * factor));
    return font;
}

ScopedTheme::ScopedTheme(bool dark) : before_(std::exchange(currentTheme, dark ? &darkTheme : &lightTheme)) {}

ScopedTheme::~ScopedTheme()
{
    currentTheme = before_;
}

bool savedThemeIsDark()
{
    return QSettings().value("dark", QGuiApplication::palette().window().color().lightness() < 128).toBool();
}

void saveTheme(bool dark)
{
    QSettings().setValue("dark", dark);
}

const QFont& typeface(Type type)
{
    static const std::array fonts{
        makeFont(14, QFont::Normal),   makeFont(14, QFont::DemiBold),
        makeFont(12, QFont::Normal),   makeFont(12, QFont::DemiBold),
        makeFont(20, QFont::DemiBold), makeFont(12, QFont::Normal, TIMESTEP_MONOSPACE)};
    return fonts[static_cast<std::size_t>(type)];
}

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

} // namespace timestep
