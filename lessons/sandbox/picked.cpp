#include "lessons/sandbox/picked.h"

#include "workbench/document/edits.h"
#include "workbench/lesson/part_signals.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <sstream>

namespace timestep::sandbox {

namespace {

constexpr std::array kindKeys{"nothing", "body", "pin", "spring", "zone"}; // "pin" is any joint

std::vector<int> numbersIn(const std::string& text)
{
    std::istringstream words(text);
    std::vector<int> numbers{std::istream_iterator<int>(words), {}};
    if (!words.eof()) {
        throw Refusal(tr("must be whole numbers, with spaces between them"));
    }
    return numbers;
}

} // namespace

Picked Picked::ofBodies(std::vector<int> bodies)
{
    std::ranges::sort(bodies);
    bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
    return bodies.empty() ? Picked() : Picked{Kind::Body, bodies[0], {bodies.begin() + 1, bodies.end()}};
}

Picked Picked::ofLink(const Scene& scene, int link)
{
    const auto joints = static_cast<int>(scene.joints.size());
    return link < joints ? Picked{Kind::Joint, link} : Picked{Kind::Spring, link - joints};
}

std::vector<int> Picked::bodies() const
{
    std::vector<int> all = others;
    if (kind == Kind::Body) {
        all.insert(all.begin(), number);
    }
    return all;
}

std::optional<int> Picked::link(const Scene& scene) const
{
    return kind == Kind::Joint    ? std::optional(number)
           : kind == Kind::Spring ? std::optional(number + static_cast<int>(scene.joints.size()))
                                  : std::nullopt;
}

Bindings<Settings> pickedParameters()
{
    const auto never = [](const Parameters& /*p*/) { return false; };
    std::vector<Choice> kinds;
    kinds.reserve(kindKeys.size());
    for (const char* key : kindKeys) {
        kinds.push_back({key, key});
    }
    const ParameterSpec also{.key = "also_selected",
                             .label = tr("Also selected"),
                             .initial = std::string(),
                             .help = tr("The numbers of any other bodies that are."),
                             .checkText = numbersIn};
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
        {&Settings::alsoSelected, also.forLooks().onlyIf(never)},
    };
}

Picked pickedIn(const Scene& scene, const Settings& p)
{
    const auto kind = static_cast<std::size_t>(std::ranges::find(kindKeys, p.selected) - kindKeys.begin());
    const std::array<std::size_t, kindKeys.size()> counts{0, scene.bodies.size(), scene.joints.size(),
                                                          scene.springs.size(), scene.zones.size()};
    const auto number = static_cast<int>(p.selectedNumber) - 1;
    if (static_cast<Picked::Kind>(kind) != Picked::Kind::Body) {
        return static_cast<std::size_t>(number) < counts[kind]
                   ? Picked{static_cast<Picked::Kind>(kind), number}
                   : Picked();
    }
    std::vector<int> bodies;
    for (const int counted : numbersIn(fmt::format("{} {}", number + 1, p.alsoSelected))) {
        if (counted >= 1 && counted <= std::ssize(scene.bodies)) {
            bodies.push_back(counted - 1);
        }
    }
    return Picked::ofBodies(bodies);
}

void pick(Document& document, const Picked& picked)
{
    std::vector<std::string> others;
    std::ranges::transform(picked.others, std::back_inserter(others),
                           [](int body) { return std::to_string(body + 1); });
    setShared(document, {{"selected", kindKeys[static_cast<std::size_t>(picked.kind)]},
                         {"selected_number", picked.number + 1.0},
                         {"also_selected", joined(others, " ")}});

    const Scene& scene = *document.experiment.scene;
    std::vector<GraphSpec>& graphs = document.view.graphs;
    if (picked.body() && scene.bodies[picked.number]->type != BodyType::Static) {
        const auto key = [name = scene.nameOf(picked.number)](const char* field) {
            return fmt::format("{}.{}", name, field);
        };
        graphs = {{{key("x"), key("y")}}, {{key("vx"), key("vy")}}, {{key("energy")}}};
    } else if (const auto link = picked.link(scene)) { // beside the first two, which may be of what it holds
        const std::vector<SignalSpec> own = signalsOfLink(scene, *link);
        const bool turns = picked.kind == Picked::Kind::Joint && scene.joints[*link].kind == JointKind::Pin &&
                           scene.joints[*link].motor;
        if (const GraphSpec wanted{{own[turns ? 1 : 0].key}};
            std::ranges::count(graphs, wanted.y, &GraphSpec::y) == 0) {
            graphs.resize(std::min<std::size_t>(2, graphs.size()));
            graphs.push_back(wanted);
        }
    }
}

void pickAll(Document& document)
{
    std::vector<int> bodies(document.experiment.scene->bodies.size());
    std::iota(bodies.begin(), bodies.end(), 0);
    pick(document, Picked::ofBodies(bodies));
}

} // namespace timestep::sandbox
