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

/// With a lone lane, which of the lanes' colours stands for each thing.
namespace hue {
constexpr std::size_t velocity = 2;
constexpr std::size_t energy = 3;
constexpr std::size_t acceleration = 4;
constexpr std::size_t force = 5;

constexpr std::size_t ofFigure(std::size_t figure)
{
    constexpr std::array<std::size_t, 5> order{0, 1, 3, 5, 2}; // gold is too like what is selected
    return order[figure % order.size()];
}
} // namespace hue

/// Restyles the whole application.
void applyTheme(bool dark);

/// Pictures are magnified by this. Over 1 it is for a hall, and what is faint is made stronger too. Under 1
/// it fits them into a small window.
void setMagnification(double factor);
double magnification();
/// The same for the controls that stay when presenting.
double controlScale();

/// While one exists, the theme is the light or the dark one, whatever the window's is.
class ScopedTheme {
public:
    explicit ScopedTheme(bool dark);
    ~ScopedTheme();
    ScopedTheme(const ScopedTheme&) = delete;
    ScopedTheme& operator=(const ScopedTheme&) = delete;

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
