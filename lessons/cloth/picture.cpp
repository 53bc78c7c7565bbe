#include "lessons/cloth/picture.h"

#include "lessons/cloth/shade.h"
#include "lessons/common/drawing.h"
#include "lessons/common/strain_mesh.h"
#include "workbench/text/text.h"

#include <memory>

namespace timestep::cloth {

namespace {

/// Lit from above the viewer's left shoulder, on whichever side shows.
Mesh::Vertex vertexAt(const Sight& sight, Vec3 point, Vec3 normal, float value)
{
    const Vec3 lamp = sight.right * -0.6 + sight.up * 0.48 + sight.toward * 0.64;
    const double facing = dot(normal, lamp) * (dot(normal, sight.toward) < 0 ? -1 : 1);
    const Vec2 place = sight.flatten(point);
    return {static_cast<float>(place.x), static_cast<float>(place.y),
            static_cast<float>(dot(point, sight.toward)),
            normal == Vec3{} ? 1 : static_cast<float>(std::clamp(0.3 + 0.8 * facing, 0.0, 1.0)), value};
}

/// Gingham, which shows how the cloth is drawn out and folded.
void addWeave(Mesh& mesh, const Fabric& fabric)
{
    const Index band = std::max<Index>(1, (std::max(fabric.columns, fabric.rows) + 6) / 14);
    for (const auto& [corner, beside, other] : mesh.triangles) {
        const Index column = std::min(corner, beside) % fabric.columns;
        const Index row = std::min(corner, other) / fabric.columns;
        mesh.pattern.push_back(0.36F * static_cast<float>(column / band % 2 + row / band % 2));
    }
}

/// A thread with no face beside it is a line.
void addSurface(Mesh& mesh, const Fabric& fabric)
{
    const auto columns = static_cast<int>(fabric.columns);
    const auto across = [&](int i) { return i >= 0 && fabric.across.alive[i] > 0; };
    const auto down = [&](int i) { return i >= 0 && fabric.down.alive[i] > 0; };
    mesh.triangles = *fabric.net.faces;
    for (int i = 0; i < fabric.net.count; ++i) {
        if (across(i) && !down(i) && !down(i + 1 - columns)) {
            mesh.lines.push_back({i, i + 1});
        }
        if (down(i) && !across(i) && !across(i + columns - 1)) {
            mesh.lines.push_back({i, i + columns});
        }
    }
}

/// The half that faces the viewer, in rings.
void addBall(Mesh& mesh, const Sight& sight, Vec3 centre, double radius, const Shade& shade)
{
    constexpr int rings = 16;
    constexpr int spokes = 48;
    const auto first = static_cast<int>(mesh.vertices.size());
    for (int ring = 0; ring <= rings; ++ring) {
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const Vec2 rise = heading(0.499 * pi * ring / rings);
            const Vec2 round = heading(2 * pi * spoke / spokes) * rise.y;
            const Vec3 normal = sight.right * round.x + sight.up * round.y + sight.toward * rise.x;
            mesh.vertices.push_back(vertexAt(sight, centre + normal * radius, normal, Mesh::fixture));
            mesh.vertices.back().light *= 1 - 0.7F * shade.at(centre + normal * radius);
            const int here = first + ring * spokes + spoke;
            const int next = first + ring * spokes + (spoke + 1) % spokes;
            if (ring > 0) {
                mesh.triangles.push_back({here, next, here - spokes});
                mesh.triangles.push_back({next, next - spokes, here - spokes});
            }
        }
    }
}

void drawPins(Frame& frame, const Fabric& fabric, const Sight& sight)
{
    std::vector<Vec2> run; // neighbours that are all pinned are drawn as a rail
    const auto finish = [&] {
        if (run.size() > 1) {
            frame.add(Path{Role::Ink, run, 0.016 * fabric.size()});
        } else if (!run.empty()) {
            frame.add(Disc{Role::Ink, run[0], 0.017 * fabric.size()});
        }
        run.clear();
    };
    for (Index i = 0, last = 0; i < fabric.net.count; ++i) {
        if (fabric.isPinned(i)) {
            if (length(fabric.net.position(i) - fabric.net.position(std::exchange(last, i))) >
                1.01 * fabric.cell) {
                finish();
            }
            run.resize(std::min<std::size_t>(run.size(), 1));
            run.push_back(sight.flatten(fabric.net.position(i)));
        }
    }
    finish();
}

void addHandles(Frame& frame, const std::string& tool, const Fabric& fabric, const Mesh& mesh)
{
    const auto places = std::make_shared<std::vector<Vec2>>(fabric.net.count);
    std::transform(mesh.vertices.begin(), mesh.vertices.begin() + fabric.net.count, places->begin(),
                   [](const Mesh::Vertex& vertex) {
                       return Vec2{vertex.x, vertex.y};
                   });
    const auto nearest = [places](Vec2 to) {
        return std::ranges::min_element(*places, {}, [to](Vec2 p) { return dot(p - to, p - to); }) -
               places->begin();
    };
    const auto onCloth = [places, nearest, reach = std::max(0.75 * fabric.cell, 0.04 * fabric.size())](
                             Vec2 point) { return length((*places)[nearest(point)] - point) < reach; };
    const auto anywhere = [](Vec2 /*point*/) { return true; };

    Handle handle{.key = tool, .covers = onCloth, .atPointer = true, .isTool = tool != "grab"};
    if (tool == "cut") {
        handle.covers = anywhere;
    } else if (tool == "pick") {
        handle.sets = [nearest, columns = fabric.columns](Vec2 to) {
            const auto [row, column] = std::div(nearest(to), columns);
            return Parameters{{"picked_column", static_cast<double>(column + 1)},
                              {"picked_row", static_cast<double>(row + 1)}};
        };
    }
    frame.handles.push_back(std::move(handle));

    const double degreesPerMetre = -60 / fabric.size();
    const auto turn = [degreesPerMetre](Vec2 to) {
        return Parameters{{"turn", std::remainder(to.x * degreesPerMetre, 360)},
                          {"tilt", to.y * degreesPerMetre}};
    };
    frame.handles.push_back(
        {.key = "view", .at = frame.view / degreesPerMetre, .sets = turn, .covers = anywhere});
}

} // namespace

Index particleAt(const Fabric& fabric, const Sight& sight, Vec2 place)
{
    // Among those under the pointer, the nearest to the viewer wins.
    const auto rank = [&](Index i) {
        const Vec3 x = fabric.net.position(i);
        const double miss = length(sight.flatten(x) - place);
        return std::pair(std::max(miss, 0.7 * fabric.cell), miss - dot(x, sight.toward));
    };
    Index best = 0;
    for (Index i = 1; i < fabric.net.count; ++i) {
        best = rank(i) < rank(best) ? i : best;
    }
    return best;
}

void drawCloth(Frame& frame, const Settings& looks, const Fabric& fabric, const Obstacles& obstacles)
{
    const Sight sight(frame.view);
    const std::string& look = looks.look;
    std::optional<Shade> shade;
    if (obstacles.any()) {
        Area floor{Role::Fixture};
        for (const Vec2 point : arc({}, 1.5 * fabric.size(), 0, 2 * pi)) {
            floor.points.push_back(sight.flatten({point.x, 0, point.y}));
        }
        frame.add(std::move(floor));
        frame.add(shade.emplace(fabric, obstacles).onFloor(sight));
    }

    Mesh mesh{.role = Role::Part, .spacing = fabric.cell};
    mesh.vertices.reserve(fabric.net.count);
    for (Index i = 0; i < fabric.net.count; ++i) {
        mesh.vertices.push_back(
            vertexAt(sight, fabric.net.position(i), look == "links" ? Vec3{} : fabric.normal(i), 0));
    }
    if (look == "links") {
        addLinks(mesh, fabric.net);
    } else {
        addSurface(mesh, fabric);
    }
    if (look == "strain") {
        colourByStrain(mesh, fabric.net, {&fabric.across, &fabric.down}, looks.strainScale);
    } else {
        addWeave(mesh, fabric);
    }
    if (obstacles.ballRadius > 0) {
        addBall(mesh, sight, obstacles.ball, 0.98 * obstacles.ballRadius, *shade);
        frame.handles.push_back({"ball", sight.flatten(obstacles.ball)});
    }
    addHandles(frame, looks.tool, fabric, mesh);
    frame.add(std::move(mesh));
    drawPins(frame, fabric, sight);
}

void drawAxes(Frame& frame, double length)
{
    const Sight sight(frame.view);
    frame.stage.x.low -= 2.2 * length;
    const Vec2 origin{frame.stage.x.low + 1.1 * length, frame.stage.y.low + 1.1 * length};
    for (const auto& [axis, name] : {std::pair{Vec3{1, 0, 0}, "x"}, {{0, 1, 0}, "y"}, {{0, 0, 1}, "z"}}) {
        frame.add(Arrow{Role::Link, origin, sight.flatten(axis * length), 0,
                        axis.y > 0 ? fmt::format("y, {}", quantity(length, "m")) : name, true});
    }
}

} // namespace timestep::cloth
