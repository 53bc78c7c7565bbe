#include "workbench/document/experiment_file.h"

#include "workbench/document/json.h"
#include "workbench/document/scene_json.h"
#include "workbench/document/setup.h"
#include "workbench/lab/sweep_study.h"
#include "workbench/text/names.h"

namespace timestep {
namespace {

constexpr Interval anyTime{0, 1e15};
constexpr std::size_t anyCount = std::numeric_limits<std::size_t>::max(); // the file's size is the limit

std::string asShortText(const Json& json, std::size_t mostCharacters)
{
    std::string text = asText(json);
    checkLength(text, mostCharacters);
    return text;
}

std::size_t asColour(const Json& json)
{
    return static_cast<std::size_t>(asNumber(json, {0, mostLanes - 1}));
}

Parameters readParameters(const Json& json, const LessonSpec& lesson)
{
    Parameters values;
    for (const auto& member : asObject(json).items()) {
        const std::string& key = lesson.parameter(member.key()).key;
        if (!values.insert(lesson.accept(key, naming(key, [&] { return asValue(member.value()); }))).second) {
            throw Refusal(tr("the key {} is given twice", quote(member.key())));
        }
    }
    return values;
}

std::vector<LaneSetup> readLanes(const Json& json, const LessonSpec& lesson)
{
    std::vector<LaneSetup> lanes;
    forEachItem(json, mostLanes, [&](const Json& item) {
        LaneSetup lane{.colour = lanes.size()};
        const Members members(item, {"name", "parameters", "colour", "hidden"});
        members.optional("name", [&](const Json& name) { lane.name = asShortText(name, longestLaneName); });
        members.optional("parameters", [&](const Json& own) {
            checkComparable(lesson, lane.overrides = readParameters(own, lesson));
        });
        members.optional("colour", [&](const Json& colour) { lane.colour = asColour(colour); });
        members.optional("hidden", [&](const Json& hidden) { lane.hidden = asSwitch(hidden); });
        lanes.push_back(std::move(lane));
    });
    lanes.resize(std::max<std::size_t>(1, lanes.size()));
    return lanes;
}

Input readInput(const Json& json, const LessonSpec& lesson)
{
    const Members members(
        json, {"t", "set", "lane", "drag", "to", "view", "release", "key", "down", "body", "drop"});
    const auto has = [&](const char* key) { return members.has(key); };
    if (std::ranges::count_if(std::array{"set", "drag", "release", "key", "drop"}, has) != 1 ||
        has("drag") != has("to") || has("key") != has("down") || (has("lane") && !has("set")) ||
        (has("view") && !has("drag")) || (has("body") && !has("key"))) {
        throw Refusal(
            tr(R"(needs just one of "set", "drag" with "to", "release", "key" with "down", and "drop")"));
    }
    const auto handle = [&](const Json& name) {
        return findByKey(asText(name), lesson.interaction.handles, tr("handle")).key;
    };

    Input input;
    members.required("t", [&](const Json& t) { input.t = asNumber(t, anyTime); });
    members.optional("set", [&](const Json& set) {
        input.action = readParameters(set, lesson);
        for (const auto& [key, value] : std::get<Parameters>(input.action)) {
            if (lesson.parameter(key).restarts || lesson.parameter(key).cosmetic) {
                throw Refusal(tr(R"({} is fixed at the start of a run: put it in "parameters")", key));
            }
        }
    });
    members.optional("drag", [&](const Json& name) { input.action = Drag{handle(name)}; });
    members.optional("to",
                     [&](const Json& to) { std::get<Drag>(input.action).to = asPair(to, Drag::reach); });
    members.optional("view", [&](const Json& angles) {
        std::get<Drag>(input.action).view = asPair(angles, {-360, 360});
    });
    members.optional("release", [&](const Json& name) { input.action = Drag{handle(name)}; });
    members.optional("lane", [&](const Json& colour) { input.lane = asColour(colour); });
    members.optional("key", [&](const Json& name) {
        std::vector<KeySpec> recorded = lesson.interaction.keys;
        std::erase_if(recorded, [](const KeySpec& key) { return key.sets != nullptr; });
        input.action = KeyChange{findByKey(asText(name), recorded, tr("key")).key};
    });
    members.optional("down",
                     [&](const Json& down) { std::get<KeyChange>(input.action).down = asSwitch(down); });
    members.optional("body", [&](const Json& number) {
        std::get<KeyChange>(input.action).body =
            static_cast<int>(asNumber(number, {1, Scene::mostBodies})) - 1;
    });
    members.optional("drop", [&](const Json& body) {
        if (!lesson.editor) {
            throw Refusal(tr("the lesson {} has no scene", lesson.key));
        }
        input.action = Drop{readBody(body)};
    });
    return input;
}

std::vector<Vec2> readPoints(const Json& json, Interval limits = {-1e300, 1e300})
{
    std::vector<Vec2> points;
    forEachItem(json, Measurements::mostPoints,
                [&](const Json& point) { points.push_back(asPair(point, limits)); });
    return points;
}

Measurements readData(const Json& json)
{
    Measurements data;
    const Members members(json, {"name", "points", "errors", "shift", "skipped"});
    members.optional("name", [&](const Json& name) { data.name = asText(name); });
    members.required("points", [&](const Json& points) { data.points = readPoints(points); });
    members.optional("shift", [&](const Json& shift) { data.shift = asPair(shift, {-1e300, 1e300}); });
    members.optional("skipped", [&](const Json& rows) {
        data.skipped = static_cast<std::size_t>(asNumber(rows, {0, 1e9}));
    });
    members.optional("errors", [&](const Json& errors) {
        forEachItem(errors, Measurements::mostPoints, [&](const Json& error) {
            data.errors.push_back(asNumber(error, {1e-300, 1e300}));
        });
        if (data.errors.size() != data.points.size()) {
            throw Refusal(tr("needs one for each point"));
        }
    });
    return data.sorted();
}

GraphSpec readGraph(const Json& json, const Experiment& experiment)
{
    GraphSpec graph;
    const Members members(json, {"y", "x", "log_y", "log_x", "measure", "concealed", "sketch", "data"});
    members.required("y", [&](const Json& keys) {
        for (const Json& key : asList(keys, GraphSpec::mostSignals)) {
            graph.y.push_back(experiment.signal(asText(key)).key);
        }
        if (graph.y.empty()) {
            throw Refusal(tr("needs a signal"));
        }
    });
    members.optional("x", [&](const Json& key) { graph.x = experiment.signal(asText(key)).key; });
    members.optional("log_y", [&](const Json& on) { graph.logY = asSwitch(on); });
    members.optional("log_x", [&](const Json& on) { graph.logX = asSwitch(on) && !graph.againstTime(); });
    members.optional("measure", [&](const Json& times) {
        const Vec2 ends = asPair(times, anyTime);
        graph.measured = {ends.x, ends.y};
    });
    members.optional("concealed", [&](const Json& on) { graph.concealed = asSwitch(on); });
    members.optional("sketch", [&](const Json& strokes) {
        forEachItem(strokes, anyCount,
                    [&](const Json& stroke) { graph.sketch.push_back(readPoints(stroke)); });
    });
    members.optional("data", [&](const Json& data) { graph.data = readData(data); });
    return graph;
}

SweepSpec readSweep(const Json& json, const Experiment& experiment)
{
    SweepSpec sweep;
    const Members members(json, {"vary", "show", "range", "points"});
    members.optional("vary", [&](const Json& key) { sweep.parameter = asText(key); });
    members.optional("show", [&](const Json& key) { sweep.output = asText(key); });
    members.optional("points", [&](const Json& count) {
        sweep.points = static_cast<int>(asNumber(count, SweepSpec::pointLimits));
    });
    members.optional("range", [&](const Json& ends) {
        const Vec2 pair = asPair(ends, {-1e300, 1e300});
        sweep.range = {pair.x, pair.y};
    });
    return completed(sweep, experiment);
}

void readDraft(const Json& json, Drafts& drafts)
{
    Drafts::key_type key;
    const Members members(json, {"lane", "of", "text"});
    members.optional("lane", [&](const Json& colour) { key.first = asColour(colour); });
    members.required("of", [&](const Json& good) { key.second = asText(good); });
    members.required("text", [&](const Json& text) { drafts[key] = asShortText(text, longestDraft); });
}

void readView(const Json& json, Document& document)
{
    View& view = document.view;
    const Members members(json,
                          {"time", "phase", "span", "speed", "pause", "split", "show", "graphs", "study",
                           "by_evaluations", "sweep", "pinned", "ruler", "drafts", "arrangement"});
    members.optional("time", [&](const Json& t) { document.time = asNumber(t, anyTime); });
    members.optional("phase", [&](const Json& phase) {
        document.phase = static_cast<int>(asNumber(phase, {0, 1000}));
    });
    members.optional("span", [&](const Json& span) { view.span = asNumber(span, View::spanLimits); });
    members.optional("speed", [&](const Json& speed) { view.speed = asNumber(speed, {1e-9, 1e9}); });
    members.optional("pause", [&](const Json& t) { view.pause = asNumber(t, anyTime); });
    members.optional("split", [&](const Json& on) { view.split = asSwitch(on); });
    members.optional("study", [&](const Json& key) {
        view.study =
            static_cast<Study>(findName(asText(key), {studyKeys.begin(), studyKeys.end()}, tr("study")));
    });
    members.optional("arrangement", [&](const Json& key) {
        view.arrangement = static_cast<Arrangement>(
            findName(asText(key), {arrangementKeys.begin(), arrangementKeys.end()}, tr("arrangement")));
    });
    members.optional("by_evaluations", [&](const Json& on) { view.byEvaluations = asSwitch(on); });
    members.optional("sweep", [&](const Json& sweep) { view.sweep = readSweep(sweep, document.experiment); });
    members.optional("pinned", [&](const Json& keys) {
        forEachItem(keys, anyCount, [&](const Json& key) {
            view.pinned.insert(document.experiment.lesson->parameter(asText(key)).key);
        });
    });
    members.optional("ruler", [&](const Json& ends) {
        const std::vector<Vec2> points = readPoints(ends, {-1e15, 1e15});
        if (points.size() != 2) {
            throw Refusal(tr("needs two points"));
        }
        view.ruler = {points[0], points[1]};
    });
    members.optional("drafts", [&](const Json& drafts) {
        forEachItem(drafts, anyCount, [&](const Json& draft) { readDraft(draft, view.drafts); });
    });
    members.optional("show", [&](const Json& keys) {
        view.layers.clear();
        for (const Json& key : asList(keys, layerNames().size())) {
            view.layers.insert(findByKey(asText(key), layerNames(), tr("layer")).layer);
        }
    });
    members.optional("graphs", [&](const Json& graphs) {
        view.graphs.clear();
        forEachItem(graphs, View::mostGraphs,
                    [&](const Json& graph) { view.graphs.push_back(readGraph(graph, document.experiment)); });
    });
}

/// Before any other key is judged, since a newer file may well have keys that this version lacks.
int readVersion(const Json& json)
{
    Json header = Json::object();
    for (const auto& member : json.items()) {
        const std::string key = lowerCase(trimmed(member.key()));
        if (key == "format" || key == "version") {
            header[key] = member.value();
        }
    }
    const Members members(header, {"format", "version"});
    members.required("format", [](const Json& format) {
        if (lowerCase(trimmed(asText(format))) != experimentFormat) {
            throw Refusal(tr("must be {}", quote(experimentFormat)));
        }
    });
    double version = 0;
    members.required("version", [&](const Json& given) {
        version = asNumber(given, {1, 1e9});
        if (version > experimentVersion || version != std::floor(version)) {
            throw Refusal(tr("the file is of version {}, and this Timestep reads up to version {}", version,
                             experimentVersion));
        }
    });
    return static_cast<int>(version);
}

Document readDocument(const Members& members, const Catalogue& lessons)
{
    Document document;
    Experiment& experiment = document.experiment;
    members.required("lesson", [&](const Json& key) {
        experiment.lesson = &findByKey(asText(key), lessons, tr("lesson"));
    });
    experiment.parameters = experiment.lesson->defaults();
    experiment.lanes.resize(1);
    document.view = experiment.lesson->view;
    if (const std::optional<Source>& source =
            experiment.lesson->source) { // first, since it says what else there is
        setSource(document, experiment.parameters.choice(source->key));
        members.optional("parameters", [&](const Json& given) {
            if (asObject(given).contains(source->key)) {
                setSource(document, naming(source->key, [&] { return asText(given[source->key]); }));
            }
        });
    }
    const LessonSpec& lesson = *experiment.lesson;

    members.optional("parameters", [&](const Json& given) {
        experiment.parameters = experiment.parameters.with(readParameters(given, lesson));
    });
    members.optional("lanes", [&](const Json& lanes) { experiment.lanes = readLanes(lanes, lesson); });
    experiment.scene = lesson.editor && !members.has("scene") ? lesson.presets[0].scene() : Shared<Scene>();
    members.optional("scene", [&](const Json& scene) {
        if (!lesson.editor) {
            throw Refusal(tr("the lesson {} has none", lesson.key));
        }
        experiment.scene = readScene(scene);
    });
    members.optional("inputs", [&](const Json& items) {
        std::vector<Input> inputs;
        forEachItem(items, anyCount, [&](const Json& item) { inputs.push_back(readInput(item, lesson)); });
        experiment.inputs = sortedLog(std::move(inputs));
    });
    members.optional("view", [&](const Json& view) { readView(view, document); });
    return document;
}

const std::vector<std::string> stopKeys{"title",      "note",  "private_note", "question", "answer", "lesson",
                                        "parameters", "lanes", "inputs",       "view",     "scene"};

/// In version 1 a formula's capitals, and those of its constants' keys, meant the small letters.
void lowerFormulas(Json& json, bool isOfForceLaw = false, int depth = 0)
{
    constexpr int deepest = 5; // a stop's lane's parameters
    isOfForceLaw = json.is_object() && json.contains("lesson") ? json["lesson"] == "force-law" : isOfForceLaw;
    if (isOfForceLaw && json.is_object()) {
        Json lowered = Json::object();
        for (const auto& member : json.items()) {
            const std::string key =
                json.contains(lowerCase(member.key())) ? member.key() : lowerCase(member.key());
            lowered[key] = key == "acceleration" && member.value().is_string()
                               ? Json(lowerCase(member.value().get<std::string>()))
                               : std::move(member.value());
        }
        json = std::move(lowered);
    }
    for (auto part = json.begin(); json.is_structured() && depth < deepest && part != json.end(); ++part) {
        lowerFormulas(*part, isOfForceLaw, depth + 1);
    }
}

/// What version 1 did not do stays off, so that its files run as they did.
void switchOffWhatIsNew(Stop& stop)
{
    for (const char* key : {"sleep", "self_collision"}) {
        if (Parameters& own = stop.document.experiment.parameters;
            own.contains(key) && !stop.document.experiment.typedLesson) {
            own[key] = false;
        }
    }
}

Stop readStop(const Members& members, const Catalogue& lessons)
{
    Stop stop{{}, readDocument(members, lessons)};
    members.optional("title", [&](const Json& title) { stop.title = asText(title); });
    members.optional("note", [&](const Json& note) { stop.note = asText(note); });
    members.optional("private_note", [&](const Json& note) { stop.privateNote = asText(note); });
    members.optional("question", [&](const Json& words) { stop.question = asText(words); });
    members.optional("answer", [&](const Json& words) { stop.answer = asText(words); });
    return stop;
}

} // namespace

Lecture readExperiment(std::string_view text, const Catalogue& lessons)
{
    Json json = parseJson(text);
    const int version = readVersion(asObject(json));
    if (version == 1) {
        lowerFormulas(json);
    }
    std::vector<std::string> keys{"format", "version", "stops", "opens_at"};
    keys.insert(keys.end(), stopKeys.begin(), stopKeys.end());
    const Members members(json, keys);

    Lecture lecture;
    members.optional("stops", [&](const Json& items) {
        forEachItem(items, mostStops, [&](const Json& item) {
            lecture.stops.push_back(readStop(Members(item, stopKeys), lessons));
        });
    });
    if (lecture.stops.empty()) {
        lecture.stops = {readStop(members, lessons)};
    } else if (version == 1) { // it had a set-up of its own beside its stops, and opened at that
        lecture.openOn(readDocument(members, lessons));
    } else if (const auto stray =
                   std::ranges::find_if(stopKeys, [&](const auto& key) { return members.has(key); });
               stray != stopKeys.end()) {
        throw Refusal(tr(R"({} belongs inside one of the "stops")", quote(*stray)));
    }
    if (version == 1) {
        std::ranges::for_each(lecture.stops, switchOffWhatIsNew);
    }
    members.optional("opens_at", [&](const Json& number) {
        lecture.opensAt =
            static_cast<std::size_t>(asNumber(number, {1, static_cast<double>(lecture.stops.size())})) - 1;
    });
    return lecture;
}

} // namespace timestep
