#pragma once

// Every colour, font and spacing of the window.

#include <QColor>
#include <QFont>

#include <array>
#include <string>

namespace timestep {

/// The spacing grid: margins and gaps are multiples of this, or half of it.
constexpr int gap = 8;
constexpr double cornerRadius = 6;

struct Theme {
    bool dark;
    QColor canvas; ///< behind the scene and the graphs
    QColor panel;  ///< behind the lessons and the controls
    QColor border;
    QColor grid;
    QColor ink;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor selection;
    QColor ghost;
    QColor fixture;
    QColor link;
    QColor glow;
    QColor error;
    std::array<QColor, 6> lanes;
    /// For a quantity, from low to high. It brightens all the way, so it can be read without colour.
    std::array<QColor, 5> scale{0x3d3a8c, 0x2a7ab0, 0x25a884, 0x9ccf3f, 0xfde43a};
};

const Theme& theme();

/// Restyles the whole application.
void applyTheme(bool dark);

/// Pictures are magnified by this. Over 1 it is for a hall, and what is faint is made stronger too. Under 1
/// it fits them into a small window.
void setMagnification(double factor);
double magnification();
/// The same for the controls that stay when presenting.
double controlScale();

/// While one exists, the theme is the light one.
class PaperTheme {
public:
    PaperTheme();
    ~PaperTheme();
    PaperTheme(const PaperTheme&) = delete;
    PaperTheme& operator=(const PaperTheme&) = delete;

private:
    const Theme* before_;
};

/// The user's last choice, or else the desktop's.
bool savedThemeIsDark();
void saveTheme(bool dark);

enum class Type { Body, Strong, Small, Heading, Title, Code };

const QFont& typeface(Type type);
/// For text that a user may have typed, in a script whose letters join.
QFont typeface(Type type, const QString& text);
QFont shaped(QFont font);
QFont scaledBy(QFont font, double factor);

QColor withAlpha(QColor colour, double alpha);

inline QString qt(const std::string& text)
{
    return QString::fromStdString(text);
}

} // namespace timestep
