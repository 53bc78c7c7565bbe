#include "workbench/document/experiment_file.h"

#include "workbench/document/json.h"
#include "workbench/document/scene_json.h"

namespace timestep {
namespace {

OrderedJson laneJson(const LaneSetup& lane)
{
    OrderedJson json;
    if (!lane.name.empty()) {
        json["name"] = lane.name;
    }
    json["parameters"] = toJson(lane.overrides);
    json["colour"] = lane.colour;
    if (lane.hidden) {
        json["hidden"] = true;
    }
    return json;
}

OrderedJson inputJson(const Input& input)
{
    OrderedJson json{{"t", input.t}};
    if (const auto* changes = std::get_if<Parameters>(&input.action)) {
        json["set"] = toJson(*changes);
        if (input.lane) {
            json["lane"] = *input.lane;
        }
    } else if (const auto* change = std::get_if<KeyChange>(&input.action)) {
        json["key"] = change->key;
        json["down"] = change->down;
        if (change->body) {
            json["body"] = *change->body + 1;
        }
    } else if (const auto* drop = std::get_if<Drop>(&input.action)) {
        json["drop"] = bodyJson(drop->body);
    } else if (const Drag& drag = std::get<Drag>(input.action); drag.to) {
        json["drag"] = drag.handle;
        json["to"] = {drag.to->x, drag.to->y};
        if (drag.view != Vec2{}) {
            json["view"] = {drag.view.x, drag.view.y};
        }
    } else {
        json["release"] = drag.handle;
    }
    return json;
}

OrderedJson pointsJson(const std::vector<Vec2>& points)
{
    OrderedJson json = OrderedJson::array();
    for (const Vec2 point : points) {
        json.push_back(toJson(point));
    }
    return json;
}

OrderedJson graphJson(const GraphSpec& graph)
{
    OrderedJson json{{"y", graph.y}};
    if (!graph.againstTime()) {
        json["x"] = graph.x;
    }
    if (graph.logY) {
        json["log_y"] = true;
    }
    if (graph.logX) {
        json["log_x"] = true;
    }
    if (graph.concealed) {
        json["concealed"] = true;
    }
    for (const std::vector<Vec2>& stroke : graph.sketch) {
        json["sketch"].push_back(pointsJson(stroke));
    }
    if (graph.data) {
        json["data"] = {{"name", graph.data->name},
                        {"points", pointsJson(graph.data->points)},
                        {"shift", toJson(graph.data->shift)},
                        {"skipped", graph.data->skipped}};
        if (!graph.data->errors.empty()) {
            json["data"]["errors"] = graph.data->errors;
        }
    }
    if (!graph.measured.empty()) {
        json["measure"] = {graph.measured.low, graph.measured.high};
    }
    return json;
}

OrderedJson viewJson(const Document& document)
{
    const View& view = document.view;
    OrderedJson json{{"time", document.time},
                     {"span", view.span},
                     {"speed", view.speed},
                     {"pause", view.pause},
                     {"split", view.split}};
    json["phase"] = document.phase;
    json["study"] = studyKeys[static_cast<std::size_t>(view.study)];
    json["by_evaluations"] = view.byEvaluations;
    json["pinned"] = view.pinned;
    if (view.arrangement) {
        json["arrangement"] = arrangementKeys[static_cast<std::size_t>(*view.arrangement)];
    }
    if (view.ruler) {
        json["ruler"] = pointsJson({view.ruler->begin(), view.ruler->end()});
    }
    for (const auto& [key, text] : view.drafts) {
        json["drafts"].push_back({{"of", key.second}, {"text", text}});
        if (key.first) {
            json["drafts"].back()["lane"] = *key.first;
        }
    }
    if (const SweepSpec& sweep = view.sweep; sweep != SweepSpec()) {
        json["sweep"] = {{"vary", sweep.parameter},
                         {"show", sweep.output},
                         {"range", {sweep.range.low, sweep.range.high}},
                         {"points", sweep.points}};
    }
    json["show"] = json["graphs"] = OrderedJson::array();
    for (const LayerName& name : layerNames()) {
        if (view.shows(name.layer)) {
            json["show"].push_back(name.key);
        }
    }
    for (const GraphSpec& graph : view.graphs) {
        json["graphs"].push_back(graphJson(graph));
    }
    return json;
}

/// Its members, without the brackets round them.
std::string membersOf(const Document& document)
{
    const Experiment& experiment = document.experiment;
    const std::string scene =
        experiment.scene ? fmt::format("\n  \"scene\": {},", writeScene(*experiment.scene)) : "";
    return fmt::format(
        "  \"lesson\": \"{}\",\n  \"parameters\": {},\n  \"lanes\": {},\n  \"view\": {},{}\n  \"inputs\": {}",
        experiment.lesson->key, replaced(toJson(experiment.parameters).dump(2), "\n", "\n  "),
        listOnLines(experiment.lanes, laneJson), viewJson(document).dump(), scene,
        listOnLines(experiment.inputs, inputJson));
}

std::string membersOf(const Stop& stop)
{
    std::string aside;
    for (const auto& [key, words] : {std::pair{"private_note", &stop.privateNote},
                                     {"question", &stop.question},
                                     {"answer", &stop.answer}}) {
        aside += words->empty() ? "" : fmt::format("  \"{}\": {},\n", key, Json(*words).dump());
    }
    return fmt::format("  \"title\": {},\n  \"note\": {},\n{}{}", Json(stop.title).dump(),
                       Json(stop.note).dump(), aside, membersOf(stop.document));
}

std::string membersOf(const Lecture& lecture)
{
    if (lecture.stops.size() == 1) {
        return lecture.isPlain() ? membersOf(lecture.opening()) : membersOf(lecture.stops[0]);
    }
    std::vector<std::string> stops;
    for (const Stop& stop : lecture.stops) {
        stops.push_back(fmt::format("{{\n  {}\n  }}", replaced(membersOf(stop), "\n", "\n  ")));
    }
    return fmt::format("  \"opens_at\": {},\n  \"stops\": [{}]", lecture.opensAt + 1, joined(stops, ", "));
}

} // namespace

std::string writeExperiment(const Lecture& lecture)
{
    return fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {},\n{}\n}}\n", experimentFormat,
                       experimentVersion, membersOf(lecture));
}

} // namespace timestep
