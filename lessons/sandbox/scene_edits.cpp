#include "lessons/sandbox/scene_edits.h"

#include "engine/math/union_find.h"
#include "lessons/rigid/rigid_picture.h"
#include "workbench/document/edits.h"
#include "workbench/lesson/part_signals.h"
#include "workbench/text/round.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace timestep::sandbox {

namespace {

using Fates = std::vector<std::optional<int>>; ///< each old body's new number, or nothing if it has gone

Fates sameNumbers(const Scene& scene)
{
    Fates fates(scene.bodies.size());
    std::iota(fates.begin(), fates.end(), 0);
    return fates;
}

/// Keeps the graphs on the same things, after a change of names or numbers.
void followParts(Document& document, const Scene& before, const Fates& fates)
{
    const Scene& after = *document.experiment.scene;
    const auto follow = [&](std::string& key, const char* otherwise) {
        const auto signal = findPartSignal(before, key);
        if (signal && signal->link >= 0) {
            key = findPartSignal(after, key) && !key.starts_with('#') ? key : otherwise;
        } else if (signal) {
            key = fates[signal->body] ? signalsOfBody(after, *fates[signal->body])[signal->field].key
                                      : otherwise;
        }
    };
    follow(document.view.sweep.output, "energy");
    const std::array stopgaps{"kinetic", "momentum_x", "energy"};
    for (std::size_t i = 0; i < document.view.graphs.size(); ++i) {
        GraphSpec& graph = document.view.graphs[i];
        follow(graph.x, "");
        for (std::string& key : graph.y) {
            follow(key, "");
        }
        std::erase(graph.y, "");
        if (graph.y.empty()) {
            graph = {{stopgaps[i % stopgaps.size()]}};
        }
    }
}

template <class Link>
void renumberLinks(std::vector<Link>& links, const Fates& fates)
{
    std::erase_if(links,
                  [&](const Link& link) { return !fates[link.a] || (link.b != theWorld && !fates[link.b]); });
    for (Link& link : links) {
        link.a = *fates[link.a];
        link.b = link.b == theWorld ? theWorld : *fates[link.b];
    }
}

/// Leaves either these bodies, which are in order, or else all the others.
Fates sift(Scene& scene, const std::vector<int>& bodies, bool keepsThem)
{
    Fates fates;
    for (const Shared<BodySpec>& body : std::exchange(scene.bodies, {})) {
        const bool isKept = std::ranges::binary_search(bodies, std::ssize(fates)) == keepsThem;
        fates.push_back(isKept ? std::optional(static_cast<int>(scene.bodies.size())) : std::nullopt);
        if (isKept) {
            scene.bodies.push_back(body);
        }
    }
    renumberLinks(scene.joints, fates);
    renumberLinks(scene.springs, fates);
    scene.followed = scene.followed ? fates[*scene.followed] : std::nullopt;
    return fates;
}

/// Gives out names that the scene does not have.
class Namer {
public:
    explicit Namer(const Scene& scene)
    {
        for (const Shared<BodySpec>& body : scene.bodies) {
            used_.insert(body->name);
        }
        for (int link = 0; link < scene.linkCount(); ++link) {
            used_.insert(scene.ownNameOfLink(link));
        }
    }

    /// "ball 3", from "ball" or "ball 2".
    std::string after(const std::string& name)
    {
        std::string stem(trimmed(name.substr(0, name.find_last_not_of("0123456789") + 1)));
        stem = stem.empty() || stem.size() > Scene::longestName / 2 ? tr("body") : stem;
        int& number = lastNumbers_[stem];
        while (!used_.insert(fmt::format("{} {}", stem, ++number)).second) {
        }
        return fmt::format("{} {}", stem, number);
    }

private:
    std::set<std::string> used_;
    std::map<std::string, int> lastNumbers_;
};

bool isSound(const Scene& scene)
{
    std::size_t shapes = 0;
    for (const Shared<BodySpec>& body : scene.bodies) {
        shapes += body->shapes.size();
    }
    try {
        std::ranges::for_each(scene.joints, checkJoint);
    } catch (const Refusal&) {
        return false;
    }
    return std::max({scene.bodies.size(), scene.joints.size(), scene.springs.size()}) <= Scene::mostBodies &&
           shapes <= Scene::mostShapes;
}

void shiftPart(Scene& scene, const std::vector<bool>& isMoved, bool takesFixedPoints, const Shift& shift)
{
    const Vec2 rotation = headingInDegrees(shift.degrees);
    const auto moves = [&](int body) { return body != theWorld && isMoved[body]; };
    const auto move = [&](Vec2& point, bool goes) {
        point = goes ? tidy(shift.about + turned(point - shift.about, rotation) + shift.by) : point;
    };
    const auto moveLine = [&](const auto& link, std::span<Vec2> between, Vec2& from, Vec2& to) {
        const bool goesWhole = takesFixedPoints && moves(link.a) && (link.b == theWorld || moves(link.b));
        move(from, moves(link.a));
        move(to, moves(link.b) || goesWhole);
        std::ranges::for_each(between, [&](Vec2& pulley) { move(pulley, goesWhole); });
    };

    for (JointSpec& joint : scene.joints) {
        if (std::vector<Vec2>& points = joint.points; points.size() > 1) {
            const double slack = joint.length.value_or(0) - pathLength(points);
            moveLine(joint, std::span(points).subspan(1, points.size() - 2), points.front(), points.back());
            joint.length = slack > 0 ? std::optional(pathLength(points) + slack) : std::nullopt;
        } else if (points.size() == 1) {
            move(points[0],
                 moves(scene.bodies[joint.a]->type == BodyType::Static && joint.b != theWorld ? joint.b
                                                                                              : joint.a));
        } else if (moves(joint.a)) {
            joint.direction = turned(joint.direction, rotation);
        }
    }
    for (SpringSpec& spring : scene.springs) {
        moveLine(spring, {}, spring.from, spring.to);
    }
    for (int body = 0; body < std::ssize(scene.bodies); ++body) {
        if (moves(body)) {
            scene.bodies[body].edit([&](BodySpec& spec) {
                move(spec.position, true);
                spec.angle = tidy(spec.angle + shift.degrees);
                spec.velocity = turned(spec.velocity, rotation);
            });
        }
    }
}

Bounds stageAtStart(const Document& document)
{
    const Settings p = document.experiment.laneParameters(0);
    return stageOf(SceneWorld(document.experiment.scene, p.over({})));
}

} // namespace

bool editScene(Document& document, const std::function<void(Scene&)>& change)
{
    Scene scene = *document.experiment.scene;
    scene.stage = scene.stage ? *scene.stage : stageAtStart(document);
    change(scene);
    const std::size_t edited = scene.bodies.size();
    for (std::size_t i = 0; i < document.experiment.inputs.size(); ++i) { // the restart would lose them
        if (const auto* drop = std::get_if<Drop>(&document.experiment.inputs[i].action)) {
            scene.bodies.push_back(drop->body);
        }
    }
    if (edited < scene.bodies.size()) {
        Namer namer(scene);
        for (Shared<BodySpec>& body : std::span(scene.bodies).subspan(edited)) {
            body.edit([&](BodySpec& spec) { spec.name = namer.after(spec.name); });
        }
    }
    if (!isSound(scene)) {
        return false;
    }
    restart(document);
    document.experiment.scene = std::move(scene);
    return true;
}

void keepDropped(Document& document)
{
    const InputLog& inputs = document.experiment.inputs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (std::holds_alternative<Drop>(inputs[i].action)) {
            editScene(document, [](Scene& /*scene*/) {});
            return;
        }
    }
}

void editBody(Document& document, int body, const std::function<void(BodySpec&)>& change)
{
    editScene(document, [&](Scene& scene) { scene.bodies[body].edit(change); });
}

void addBody(Document& document, BodySpec body, const std::string& kind)
{
    const auto number = static_cast<int>(document.experiment.scene->bodies.size());
    body.name = Namer(*document.experiment.scene).after(kind);
    if (editScene(document, [&](Scene& scene) { scene.add(body); })) {
        pick(document, {Picked::Kind::Body, number});
    }
}

void addJoint(Document& document, JointSpec joint)
{
    const auto number = static_cast<int>(document.experiment.scene->joints.size());
    const std::array kinds{tr("pin"), tr("weld"), tr("rod"), tr("rope"), tr("slider")};
    joint.name = Namer(*document.experiment.scene).after(kinds[static_cast<std::size_t>(joint.kind)]);
    if (joint.a != joint.b && editScene(document, [&](Scene& scene) { scene.joints.push_back(joint); })) {
        pick(document, {Picked::Kind::Joint, number});
    }
}

void addSpring(Document& document, SpringSpec spring)
{
    const auto number = static_cast<int>(document.experiment.scene->springs.size());
    spring.name = Namer(*document.experiment.scene).after(tr("spring"));
    if (spring.a != spring.b && editScene(document, [&](Scene& scene) { scene.springs.push_back(spring); })) {
        pick(document, {Picked::Kind::Spring, number});
    }
}

void shiftBodies(Document& document, const std::vector<int>& bodies, const Shift& shift)
{
    editScene(document, [&](Scene& scene) {
        const auto isMovable = [&](int body) {
            return body != theWorld && scene.bodies[body]->type != BodyType::Static;
        };
        UnionFind assemblies(scene.bodies.size());
        for (const JointSpec& joint : scene.joints) {
            if (joint.points.size() < 2 && isMovable(joint.a) && isMovable(joint.b)) {
                assemblies.join(joint.a, joint.b);
            }
        }
        std::vector<bool> isMoved(scene.bodies.size());
        for (const int body : bodies) {
            isMoved[assemblies.first(body)] = true;
        }
        for (int body = 0; body < std::ssize(isMoved); ++body) {
            isMoved[body] = isMoved[assemblies.first(body)];
        }
        shiftPart(scene, isMoved, bodies.size() > 1, shift);
    });
}

void renameBody(Document& document, int body, const std::string& name)
{
    const Shared<Scene> before = document.experiment.scene;
    editBody(document, body, [&](BodySpec& spec) { spec.name = name; });
    followParts(document, *before, sameNumbers(*before));
}

void renameLink(Document& document, int link, const std::string& name)
{
    const Shared<Scene> before = document.experiment.scene;
    const Picked picked = Picked::ofLink(*before, link);
    editScene(document, [&](Scene& scene) {
        (picked.kind == Picked::Kind::Joint ? scene.joints[picked.number].name
                                            : scene.springs[picked.number].name) = name;
    });
    followParts(document, *before, sameNumbers(*before));
    pick(document, picked);
}

Scene copyPicked(const Experiment& experiment)
{
    const Scene& scene = *experiment.scene;
    Scene part{scene.bodies, scene.joints, scene.springs};
    sift(part, pickedIn(scene, experiment.parameters).bodies(), true);
    return part;
}

void paste(Document& document, const Scene& part, std::optional<Vec2> at)
{
    if (part.bodies.empty()) {
        return;
    }
    const Shared<Scene> before = document.experiment.scene;
    std::vector<int> bodies(part.bodies.size());
    std::iota(bodies.begin(), bodies.end(), 0);
    const Bounds box = boundsOfBodies(part, bodies);
    const double grid = std::max(1e-6, Settings(document.experiment.parameters).snap);
    Vec2 by = at.value_or(box.centre()) - box.centre();
    by = {roundTo(by.x, grid), roundTo(by.y, grid)};
    const auto isThere = [&](const Shared<BodySpec>& body) {
        return body->position == tidy(part.bodies[0]->position + by);
    };
    for (int tries = 0; !at && tries < 100 && std::ranges::any_of(before->bodies, isThere); ++tries) {
        by.x += box.x.size();
    }

    Scene moved = part;
    shiftPart(moved, std::vector(bodies.size(), true), true, {by});
    std::iota(bodies.begin(), bodies.end(), before->bodies.size());
    const Fates fates(bodies.begin(), bodies.end());
    Namer namer(*before);
    const auto addLinks = [&](auto& links, auto& into) {
        renumberLinks(links, fates);
        for (auto& link : links) {
            link.name = link.name.empty() ? link.name : namer.after(link.name);
            into.push_back(link);
        }
    };
    const bool fits = editScene(document, [&](Scene& scene) {
        for (const Shared<BodySpec>& body : moved.bodies) {
            scene.bodies.emplace_back(body).edit([&](BodySpec& spec) { spec.name = namer.after(spec.name); });
        }
        addLinks(moved.joints, scene.joints);
        addLinks(moved.springs, scene.springs);
    });
    if (fits) {
        pick(document, Picked::ofBodies(bodies));
    }
}

void duplicatePicked(Document& document)
{
    paste(document, copyPicked(document.experiment), std::nullopt);
}

void deletePicked(Document& document)
{
    const Shared<Scene> before = document.experiment.scene;
    const Picked picked = pickedIn(*before, document.experiment.parameters);
    if (picked.kind == Picked::Kind::Nothing) {
        return;
    }
    Fates fates;
    editScene(document, [&](Scene& scene) {
        const auto drop = [&](auto& list, Picked::Kind kind) {
            if (picked.kind == kind) {
                list.erase(list.begin() + picked.number);
            }
        };
        drop(scene.joints, Picked::Kind::Joint);
        drop(scene.springs, Picked::Kind::Spring);
        drop(scene.zones, Picked::Kind::Zone);
        fates = sift(scene, picked.bodies(), false);
    });
    followParts(document, *before, fates);
    pick(document, {});
}

Bounds boundsOfBodies(const Scene& scene, const std::vector<int>& bodies)
{
    Bounds box;
    for (const int body : bodies) {
        const BodySpec& spec = *scene.bodies[body];
        Shapes shapes;
        std::ranges::transform(spec.shapes, std::back_inserter(shapes), &ShapeSpec::shape);
        const Vec2 centre = massPropertiesOf(shapes).centre;
        for (const ShapeSpec& shape : spec.shapes) {
            const Hull hull = shape.hull().placed(-centre).placed(spec.position, spec.angle * degree);
            box.include(Bounds{hull.shadow({1, 0}), hull.shadow({0, 1})});
        }
    }
    return box;
}

void addBoundary(Document& document)
{
    const Bounds stage = stageAtStart(document);
    const double thickness = Scene::sizes.clamp(1.5 * pointerReach(stage));
    const Vec2 size{Scene::sizes.clamp(stage.x.size()), Scene::sizes.clamp(stage.y.size())};
    BodySpec walls{.position = stage.centre(), .friction = 0.5, .type = BodyType::Static};
    for (const double side : {-0.5, 0.5}) {
        walls.shapes.push_back({.size = {size.x, thickness}, .at = {0, side * (size.y - thickness)}});
        walls.shapes.push_back({.size = {thickness, size.y}, .at = {side * (size.x - thickness), 0}});
    }
    addBody(document, walls, tr("boundary"));
}

double tidy(double value)
{
    return Scene::places.clamp(std::round(value * 1e6) / 1e6 + 0.0);
}

} // namespace timestep::sandbox
