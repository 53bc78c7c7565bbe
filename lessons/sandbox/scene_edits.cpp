#include "lessons/sandbox/scene_edits.h"

#include "engine/math/union_find.h"
#include "lessons/rigid/rigid_picture.h"
#include "workbench/document/edits.h"
#include "workbench/lesson/body_signals.h"

namespace timestep::sandbox {

namespace {

constexpr std::array kindKeys{"nothing", "body", "pin", "spring", "zone"};

/// After a change of names or numbers. `fate` gives each old body's new number, or nothing if it has gone.
void followBodies(Document& document, const Scene& before, const std::function<std::optional<int>(int)>& fate)
{
    const auto follow = [&](std::string& key, const char* otherwise) {
        if (const auto signal = findBodySignal(before, key)) {
            const auto body = fate(signal->body);
            key = body ? signalsOfBody(document.experiment.scene->nameOf(*body), *body)[signal->field].key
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
void dropLinksTo(std::vector<Link>& links, int body)
{
    std::erase_if(links, [&](const Link& link) { return link.a == body || link.b == body; });
    for (Link& link : links) {
        link.a -= link.a > body ? 1 : 0;
        link.b -= link.b > body ? 1 : 0;
    }
}

std::string unusedName(const Scene& scene, const std::string& kind)
{
    std::set<std::string> used;
    for (const Shared<BodySpec>& body : scene.bodies) {
        used.insert(body->name);
    }
    int number = 1;
    while (used.contains(fmt::format("{} {}", kind, number))) {
        ++number;
    }
    return fmt::format("{} {}", kind, number);
}

} // namespace

Bindings<Settings> pickedParameters()
{
    const auto never = [](const Parameters& /*p*/) { return false; };
    std::vector<Choice> kinds;
    kinds.reserve(kindKeys.size());
    for (const char* key : kindKeys) {
        kinds.push_back({key, key});
    }
    return {
        {&Settings::selected,
         choiceParameter("selected", tr("Selected"), kinds, tr("The kind of thing that is selected."))
             .forLooks()
             .onlyIf(never)},
        {&Settings::selectedNumber,
         numberParameter("selected_number", tr("Selected number"), "", 1, {1, 10}, {1, Scene::mostBodies},
                         tr("Which of them, counting from 1."))
             .counted()
             .forLooks()
             .onlyIf(never)},
    };
}

Picked pickedIn(const Scene& scene, const Settings& p)
{
    const auto kind = static_cast<std::size_t>(std::ranges::find(kindKeys, p.selected) - kindKeys.begin());
    const std::array<std::size_t, kindKeys.size()> counts{0, scene.bodies.size(), scene.joints.size(),
                                                          scene.springs.size(), scene.zones.size()};
    const auto number = static_cast<int>(p.selectedNumber) - 1;
    return static_cast<std::size_t>(number) < counts[kind] ? Picked{static_cast<Picked::Kind>(kind), number}
                                                           : Picked();
}

void pick(Document& document, Picked picked)
{
    setShared(document, {{"selected", kindKeys[static_cast<std::size_t>(picked.kind)]},
                         {"selected_number", picked.number + 1.0}});
    const Scene& scene = *document.experiment.scene;
    if (picked.body() && scene.bodies[picked.number]->type != BodyType::Static) {
        const auto key = [name = scene.nameOf(picked.number)](const char* field) {
            return fmt::format("{}.{}", name, field);
        };
        document.view.graphs = {{{key("x"), key("y")}}, {{key("vx"), key("vy")}}, {{key("energy")}}};
    }
}

void editScene(Document& document, const std::function<void(Scene&)>& change)
{
    restart(document);
    const Shared<Scene> before = document.experiment.scene;
    document.experiment.scene.edit([&](Scene& scene) {
        scene.stage = scene.stage ? *scene.stage : stageOf(SceneWorld(before));
        change(scene);
    });
}

void editBody(Document& document, int body, const std::function<void(BodySpec&)>& change)
{
    editScene(document, [&](Scene& scene) { scene.bodies[body].edit(change); });
}

void addBody(Document& document, BodySpec body, const std::string& kind)
{
    const Scene& present = *document.experiment.scene;
    std::size_t shapes = body.shapes.size();
    for (const Shared<BodySpec>& other : present.bodies) {
        shapes += other->shapes.size();
    }
    if (const auto number = static_cast<int>(present.bodies.size());
        present.bodies.size() < Scene::mostBodies && shapes <= Scene::mostShapes) {
        body.name = unusedName(present, kind);
        editScene(document, [&](Scene& scene) { scene.add(body); });
        pick(document, {Picked::Kind::Body, number});
    }
}

void moveBody(Document& document, int body, Vec2 by)
{
    editScene(document, [&](Scene& scene) {
        const auto isMovable = [&](int other) {
            return other != theWorld && scene.bodies[other]->type != BodyType::Static;
        };
        UnionFind assemblies(scene.bodies.size());
        for (const JointSpec& joint : scene.joints) {
            if (isMovable(joint.a) && isMovable(joint.b)) {
                assemblies.join(joint.a, joint.b);
            }
        }
        const auto moveOf = [&](int other) {
            return other != theWorld && assemblies.first(other) == assemblies.first(body) ? by : Vec2{};
        };
        for (JointSpec& joint : scene.joints) {
            joint.pin = joint.pin + moveOf(isMovable(joint.a) ? joint.a : joint.b);
        }
        for (SpringSpec& spring : scene.springs) {
            spring.from = spring.from + moveOf(spring.a);
            spring.to = spring.to + moveOf(spring.b);
        }
        for (int other = 0; other < std::ssize(scene.bodies); ++other) {
            if (moveOf(other) != Vec2{}) {
                scene.bodies[other].edit([&](BodySpec& spec) { spec.position = tidy(spec.position + by); });
            }
        }
    });
}

void renameBody(Document& document, int body, const std::string& name)
{
    const Shared<Scene> before = document.experiment.scene;
    editBody(document, body, [&](BodySpec& spec) { spec.name = name; });
    followBodies(document, *before, [](int same) { return same; });
}

void duplicatePicked(Document& document)
{
    const Shared<Scene> scene = document.experiment.scene;
    const Picked picked = pickedIn(*scene, document.experiment.parameters);
    if (picked.body()) {
        BodySpec copy = *scene->bodies[picked.number];
        Interval across;
        for (const ShapeSpec& shape : copy.shapes) {
            across.include(shape.hull().placed({}, copy.angle * degree).shadow({1, 0}));
        }
        copy.position.x = tidy(copy.position.x + across.size());
        const std::string stem(trimmed(copy.name.substr(
            0, std::min<std::size_t>(copy.name.find_last_not_of("0123456789") + 1, copy.name.size()))));
        addBody(document, copy, stem.empty() || stem.size() > Scene::longestName / 2 ? tr("body") : stem);
    }
}

void deletePicked(Document& document)
{
    const Shared<Scene> before = document.experiment.scene;
    const Picked picked = pickedIn(*before, document.experiment.parameters);
    if (picked.kind == Picked::Kind::Nothing) {
        return;
    }
    editScene(document, [&](Scene& scene) {
        const auto drop = [&](auto& list) { list.erase(list.begin() + picked.number); };
        if (picked.body()) {
            drop(scene.bodies);
            dropLinksTo(scene.joints, picked.number);
            dropLinksTo(scene.springs, picked.number);
        } else if (picked.kind == Picked::Kind::Pin) {
            drop(scene.joints);
        } else {
            picked.kind == Picked::Kind::Spring ? drop(scene.springs) : drop(scene.zones);
        }
    });
    followBodies(document, *before, [gone = picked.body()](int body) {
        return body == gone ? std::nullopt : std::optional(gone && body > *gone ? body - 1 : body);
    });
    pick(document, {});
}

void addBoundary(Document& document)
{
    const Bounds stage = stageOf(SceneWorld(document.experiment.scene));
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
