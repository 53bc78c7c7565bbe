#include "engine/collide/convex_parts.h"

#include <algorithm>
#include <optional>

namespace timestep {

namespace {

using Corners = std::vector<Vec2>;

Vec2 cornerAt(const Corners& corners, std::size_t i)
{
    return corners[i % corners.size()];
}

/// Twice the area of a triangle, if it is anticlockwise.
double turnAt(Vec2 a, Vec2 b, Vec2 c)
{
    return cross(b - a, c - b);
}

bool crossesItself(const Corners& outline)
{
    for (std::size_t i = 0; i < outline.size(); ++i) {
        for (std::size_t j = i + 2; j < outline.size() - (i == 0 ? 1 : 0); ++j) {
            const Vec2 a = outline[i];
            const Vec2 b = cornerAt(outline, i + 1);
            const Vec2 c = outline[j];
            const Vec2 d = cornerAt(outline, j + 1);
            if (turnAt(a, b, c) * turnAt(a, b, d) < 0 && turnAt(c, d, a) * turnAt(c, d, b) < 0) {
                return true;
            }
        }
    }
    return false;
}

/// Takes off a corner whose triangle holds no other.
std::optional<Corners> clipEar(Corners& outline, double leastTurn)
{
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = cornerAt(outline, i + outline.size() - 1);
        const Vec2 b = outline[i];
        const Vec2 c = cornerAt(outline, i + 1);
        const auto isInside = [&](Vec2 p) {
            return p != a && p != b && p != c &&
                   std::min({turnAt(a, b, p), turnAt(b, c, p), turnAt(c, a, p)}) >= -leastTurn;
        };
        const bool isStraight = std::abs(turnAt(a, b, c)) <= leastTurn;
        if (isStraight || (turnAt(a, b, c) > 0 && std::ranges::none_of(outline, isInside))) {
            outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(i));
            return isStraight ? Corners() : Corners{a, b, c};
        }
    }
    return std::nullopt;
}

/// The two as one, if they share an edge and would be convex.
std::optional<Corners> merged(const Corners& one, const Corners& other, double leastTurn)
{
    for (std::size_t i = 0; i < one.size(); ++i) {
        const auto j =
            static_cast<std::size_t>(std::ranges::find(other, cornerAt(one, i + 1)) - other.begin());
        if (j == other.size() || cornerAt(other, j + 1) != one[i]) {
            continue;
        }
        Corners both;
        for (std::size_t k = 1; k < one.size(); ++k) {
            both.push_back(cornerAt(one, i + k));
        }
        for (std::size_t k = 1; k < other.size(); ++k) {
            both.push_back(cornerAt(other, j + k));
        }
        for (std::size_t k = 0; k < both.size(); ++k) {
            if (turnAt(both[k], cornerAt(both, k + 1), cornerAt(both, k + 2)) < -leastTurn) {
                return std::nullopt;
            }
        }
        return both;
    }
    return std::nullopt;
}

} // namespace

/// By ear clipping, and then by taking out each cut that is not needed (Hertel and Mehlhorn, 1983).
std::vector<Corners> convexParts(Corners outline)
{
    double area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        area += turnAt(outline[0], outline[i], cornerAt(outline, i + 1));
    }
    if (crossesItself(outline)) {
        return {};
    }
    if (area < 0) {
        std::ranges::reverse(outline);
    }
    const double leastTurn = 1e-9 * std::abs(area);
    std::vector<Corners> parts;
    while (outline.size() >= 3) {
        std::optional<Corners> ear = clipEar(outline, leastTurn);
        if (!ear) {
            return {};
        }
        std::erase_if(parts, [&](const Corners& part) {
            const std::optional<Corners> both = merged(*ear, part, leastTurn);
            ear = both ? both : ear;
            return both.has_value();
        });
        if (!ear->empty()) {
            parts.push_back(*ear);
        }
    }
    return parts;
}

} // namespace timestep
