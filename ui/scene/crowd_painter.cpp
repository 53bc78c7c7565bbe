#include "ui/scene/crowd_painter.h"

#include "ui/raster/mesh_raster.h"
#include "ui/theme/theme.h"

#include <QPaintEngine>

namespace timestep {

namespace {

struct Coat {
    QRgb fill;
    QRgb rim;
};

class Coats {
public:
    explicit Coats(const std::function<QColor(Role, std::size_t)>& colourOf) : colourOf_(colourOf) {}

    Coat of(const Crowd::Member& member)
    {
        const auto figure = static_cast<std::size_t>(member.figure);
        const auto [known, isNew] = coats_.try_emplace({member.role, member.paleness, hue::ofFigure(figure)});
        if (isNew) {
            const QColor colour = colourOf_(member.role, figure);
            const QColor paper = theme().canvas;
            const auto paled = [&](int own, int under) {
                return own + static_cast<int>(static_cast<float>(under - own) * member.paleness);
            };
            known->second = {qRgb(paled(colour.red(), paper.red()), paled(colour.green(), paper.green()),
                                  paled(colour.blue(), paper.blue())),
                             member.role == Role::Fixture || theme().dark ? colour.rgb()
                                                                          : colour.darker(145).rgb()};
        }
        return known->second;
    }

private:
    const std::function<QColor(Role, std::size_t)>& colourOf_;
    std::map<std::tuple<Role, float, std::size_t>, Coat> coats_;
};

/// The part of a convex polygon on the side of a line where `depth` is positive.
template <class Depth>
std::vector<Vec2> keptOf(const std::vector<Vec2>& corners, const Depth& depth)
{
    std::vector<Vec2> kept;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 from = corners[i];
        const Vec2 to = corners[(i + 1) % corners.size()];
        if (depth(from) >= 0) {
            kept.push_back(from);
        }
        if (depth(from) * depth(to) < 0) {
            kept.push_back(from + (to - from) * (depth(from) / (depth(from) - depth(to))));
        }
    }
    return kept;
}

/// Without what is far out of sight, where pixel coordinates would overflow.
Crowd nearPartOf(const Crowd& crowd, const Camera& camera)
{
    const Bounds near = camera.visible().grown(camera.visible().x.size() / 100);
    Crowd part{crowd.role};
    part.members.reserve(crowd.members.size());
    part.corners.reserve(crowd.corners.size());
    std::vector<Vec2> corners;
    for (const Crowd::Member& member : crowd.members) {
        corners.assign(&crowd.corners[member.firstCorner],
                       &crowd.corners[member.firstCorner] + member.corners);
        const double radius = member.corners == 2 ? length(corners[1] - corners[0]) : 0;
        if (camera.size(radius) > 5000) {
            corners = arc(corners[0], radius, 0, 6.25);
        }
        if (corners.size() > 2 &&
            !std::ranges::all_of(corners, [&](Vec2 corner) { return near.contains(corner); })) {
            corners = keptOf(keptOf(corners, [&](Vec2 p) { return p.x - near.x.low; }),
                             [&](Vec2 p) { return near.x.high - p.x; });
            corners = keptOf(keptOf(corners, [&](Vec2 p) { return p.y - near.y.low; }),
                             [&](Vec2 p) { return near.y.high - p.y; });
        }
        if (corners.size() > 2 ||
            (radius > 0 && corners.size() == 2 && near.grown(radius).contains(corners[0]))) {
            part.members.push_back({member.role, static_cast<int>(part.corners.size()),
                                    static_cast<int>(corners.size()), member.paleness, member.figure});
            part.corners.insert(part.corners.end(), corners.begin(), corners.end());
        }
    }
    return part;
}

void paintAsShapes(QPainter& painter, const Camera& camera, const Crowd& crowd, Coats& coats)
{
    for (const Crowd::Member& member : crowd.members) {
        QPolygonF points;
        for (int i = 0; i < member.corners; ++i) {
            points << camera.toPixels(crowd.corners[member.firstCorner + i]);
        }
        painter.setPen(QPen(QColor(coats.of(member).rim), 1));
        painter.setBrush(QColor(coats.of(member).fill));
        if (member.corners == 2) {
            const double radius = QLineF(points[0], points[1]).length();
            painter.drawEllipse(points[0], radius, radius);
            painter.drawLine((points[0] + points[1]) / 2, points[1]);
        } else {
            painter.drawConvexPolygon(points);
        }
    }
}

void paintAsPixels(QPainter& painter, const Camera& camera, const Crowd& crowd, Coats& coats)
{
    const double density = std::abs(painter.deviceTransform().m11());
    std::vector<Vec2> pixels;
    pixels.reserve(crowd.corners.size());
    Bounds used;
    for (const Vec2 corner : crowd.corners) {
        const QPointF pixel = camera.toPixels(corner) * density;
        used.include(pixels.emplace_back(Vec2{pixel.x(), pixel.y()}));
    }
    double largestRadius = 0;
    for (const Crowd::Member& member : crowd.members) {
        largestRadius = std::max(
            largestRadius,
            member.corners == 2 ? length(pixels[member.firstCorner + 1] - pixels[member.firstCorner]) : 0);
    }
    thread_local MeshRaster raster;
    const Vec2 origin = raster.start(used.grown(largestRadius + 2), camera.pane(), density, false);
    for (Vec2& pixel : pixels) {
        pixel = pixel - origin;
    }
    for (const Crowd::Member& member : crowd.members) {
        const Coat coat = coats.of(member);
        const std::span<const Vec2> corners(&pixels[member.firstCorner], member.corners);
        member.corners == 2 ? raster.disc(corners[0], corners[1], coat.fill, coat.rim)
                            : raster.convex(corners, coat.fill, coat.rim);
    }
    raster.paint(painter);
}

} // namespace

void paintCrowd(QPainter& painter, const Camera& camera, const Crowd& crowd,
                const std::function<QColor(Role, std::size_t)>& colourOf, double opacity)
{
    Coats coats(colourOf);
    painter.setOpacity(opacity);
    if (crowd.members.size() > 12 && painter.paintEngine()->type() == QPaintEngine::Raster) {
        paintAsPixels(painter, camera, nearPartOf(crowd, camera), coats);
    } else {
        paintAsShapes(painter, camera, nearPartOf(crowd, camera), coats);
    }
    painter.setOpacity(1);
}

} // namespace timestep
