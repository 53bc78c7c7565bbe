#include "ui/scene/mesh_painter.h"

#include "ui/raster/mesh_raster.h"
#include "ui/theme/theme.h"

#include <QPaintEngine>

namespace timestep {

namespace {

using Tint = std::array<float, 3>;

Tint tintOf(const QColor& colour)
{
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

float brightnessOf(const Mesh::Vertex& vertex)
{
    return 251 * (0.45F + 0.55F * vertex.light);
}

std::vector<MeshRaster::Point> shadedPoints(const Camera& camera, const Mesh& mesh, const QColor& colour,
                                            double density)
{
    std::vector<Tint> ramp{tintOf(colour), tintOf(Qt::white)};
    if (!mesh.scale.empty()) {
        ramp.resize(theme().scale.size());
        std::ranges::transform(theme().scale, ramp.begin(), tintOf);
    }
    const Tint scenery = tintOf(theme().ghost);
    const auto steps = static_cast<float>(ramp.size() - 1);
    std::vector<MeshRaster::Point> points;
    points.reserve(mesh.vertices.size());
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        const float place = (vertex.value > 0 ? std::min(vertex.value, 0.999F) : 0) * steps;
        const auto stop = static_cast<std::size_t>(place);
        const auto channel = [&](std::size_t k) {
            const float low = ramp[stop][k];
            const float own = low + (ramp[stop + 1][k] - low) * (place - static_cast<float>(stop));
            return 2 + (vertex.value < 0 ? scenery[k] : own) * brightnessOf(vertex);
        };
        const QPointF pixel = camera.toPixels({vertex.x, vertex.y}) * density;
        points.push_back({static_cast<float>(pixel.x()), static_cast<float>(pixel.y()), vertex.nearness,
                          channel(0), channel(1), channel(2)});
    }
    return points;
}

/// Each triangle takes its own colour, so a pattern stays crisp however large the triangles are drawn.
void fillPatterned(MeshRaster& raster, const Mesh& mesh, const std::vector<MeshRaster::Point>& points,
                   const QColor& colour)
{
    const Tint front = tintOf(colour);
    for (std::size_t i = 0; i < mesh.pattern.size(); ++i) {
        std::array corners{points[mesh.triangles[i][0]], points[mesh.triangles[i][1]],
                           points[mesh.triangles[i][2]]};
        const auto& [a, b, c] = corners;
        const bool isBack = (b.x - a.x) * (c.y - a.y) < (c.x - a.x) * (b.y - a.y);
        const auto channel = [&](std::size_t k) {
            return isBack ? 0.62F * front[k] + 0.18F * mesh.pattern[i]
                          : front[k] + (1 - front[k]) * mesh.pattern[i];
        };
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const float brightness = brightnessOf(mesh.vertices[mesh.triangles[i][corner]]);
            corners[corner].red = 2 + channel(0) * brightness;
            corners[corner].green = 2 + channel(1) * brightness;
            corners[corner].blue = 2 + channel(2) * brightness;
        }
        raster.fill(a, b, c);
    }
}

} // namespace

void paintMesh(QPainter& painter, const Camera& camera, const Mesh& mesh, const QColor& colour,
               double opacity)
{
    // On paper it goes in as a picture, with pixels to spare.
    const bool onPixels = painter.paintEngine()->type() == QPaintEngine::Raster;
    const double density = onPixels ? std::abs(painter.deviceTransform().m11()) : 3;
    std::vector<MeshRaster::Point> points = shadedPoints(camera, mesh, colour, density);
    const auto spacing = static_cast<float>(camera.size(mesh.spacing));
    const auto dotRadius = std::clamp(0.2F * spacing, 0.7F, 5.0F) * static_cast<float>(density);

    Bounds used;
    for (const MeshRaster::Point& point : points) {
        used.include(Vec2{point.x, point.y});
    }
    thread_local MeshRaster raster;
    const Vec2 origin = raster.start(used.grown(dotRadius + 3), camera.pane(), density, true);
    for (MeshRaster::Point& point : points) {
        point.x -= static_cast<float>(origin.x);
        point.y -= static_cast<float>(origin.y);
    }
    fillPatterned(raster, mesh, points, colour);
    for (const auto& corners : std::span(mesh.triangles).subspan(mesh.pattern.size())) {
        raster.fill(points[corners[0]], points[corners[1]], points[corners[2]]);
    }
    if (!mesh.triangles.empty()) {
        raster.smoothEdges(static_cast<float>(12 / camera.size(density)));
    }
    const float lineWidth =
        std::clamp(0.4F * spacing / (mesh.dotted > 0 ? 6 : 1), 0.8F, 3.0F) * static_cast<float>(density);
    for (const auto& ends : mesh.faintLines) {
        raster.line(points[ends[0]], points[ends[1]], 0.7F * lineWidth, 0.35F);
    }
    for (const auto& ends : mesh.lines) {
        raster.line(points[ends[0]], points[ends[1]], lineWidth, 1);
    }
    for (int i = 0; spacing > 4 && i < mesh.dotted; ++i) {
        raster.dot(points[i], dotRadius);
    }
    painter.setOpacity(opacity);
    raster.paint(painter);
    painter.setOpacity(1);
}

void paintMeshScale(QPainter& painter, const QRectF& pane, const Mesh& mesh, Labels& labels)
{
    if (mesh.scale.empty()) {
        return;
    }
    const double height = std::min(12.0 * gap, pane.height() / 2);
    const QRectF bar(pane.right() - 2 * gap, pane.bottom() - 4 * gap - height, gap, height);
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (std::size_t i = 0; i < theme().scale.size(); ++i) {
        gradient.setColorAt(static_cast<double>(i) / static_cast<double>(theme().scale.size() - 1),
                            theme().scale[i]);
    }
    painter.fillRect(bar, gradient);
    if (labels.claim(bar)) { // lanes that share a pane share the scale
        labels.add(qt(mesh.scale[0]), bar.topRight() - QPointF(0, gap), {-1, -1}, theme().muted);
        labels.add(qt(mesh.scale[1]), bar.bottomLeft() - QPointF(2, 4), {-1, 0}, theme().muted);
        labels.add(qt(mesh.scale[2]), bar.topLeft() - QPointF(2, -4), {-1, 0}, theme().muted);
    }
}

} // namespace timestep
