// Whole frames in the real window: the physics, the hand-over and the painting, one after another.

#include "tests/bench/playback.h"

#include "lessons/catalogue.h"
#include "tests/bench/measure.h"
#include "ui/theme/theme.h"
#include "workbench/document/edits.h"
#include "workbench/document/setup.h"
#include "workbench/lab/laboratory.h"
#include "workbench/text/names.h"

#include <fmt/format.h>

#include <QApplication>
#include <random>

namespace timestep {
namespace {

/// Of the slowest of `documents`.
void printFrames(const std::string& name, const std::vector<std::pair<std::string, Document>>& documents)
{
    std::pair<double, std::string> median;
    std::pair<double, std::string> worst;
    for (const auto& [key, document] : documents) {
        Playback playback(document, {0, 0, 1920, 1080});
        std::vector<double> times;
        do {
            times.push_back(secondsFor([&] { playback.frame(); }));
        } while (times.size() < 200 && !playback.player().snapshot()->ended);
        median = std::max(median, {percentile(times, 0.5), key});
        worst = std::max(worst, {percentile(times, 0.99), key});
    }
    printRow(name + " frame, median / 99th percentile",
             duration(median.first) + " / " + duration(worst.first), "",
             fmt::format("in `{}` / `{}`", median.second, worst.second), "≤ 16.7 ms");
}

} // namespace

void benchHistory()
{
    // The graphs show two seconds, so that both runs fill them, and a jump in either moves their axes.
    Document document =
        withSetup(openLesson(firstLesson()),
                  {.compares = {"integrator=semi-implicit-euler,verlet,rk4,implicit-midpoint"}});
    document.view.span = 1;
    Playback hour(document, {0, 0, 1000, 720});
    Playback tenSeconds(document, {1020, 0, 1000, 720});
    hour.jumpTo(3600);
    tenSeconds.jumpTo(10);
    printCost("A frame after an hour, against after 10 s",
              sideBySide([&] { hour.frame(); }, [&] { tenSeconds.frame(); }, 241), "≤ 1.2×");

    std::mt19937 random(1);
    const auto jump = [&](Playback& playback, double length) {
        return [&random, &playback, length] {
            const double from = playback.player().now();
            playback.jumpTo(
                std::fmod(from + length * std::uniform_real_distribution(0.3, 0.7)(random), length));
        };
    };
    printCost("A jump along the timeline, likewise", sideBySide(jump(hour, 3600), jump(tenSeconds, 10), 241),
              "≤ 1.2×");

    addLane(document);
    addLane(document);
    document.experiment.lanes[4].overrides = document.experiment.lanes[5].overrides = {{"mass", 2.0}};
    Timeline timeline;
    timeline.setExperiment(std::make_shared<const Experiment>(document.experiment));
    for (const int hours : {1, 24}) {
        timeline.seek(3600.0 * hours);
        printRow(fmt::format("History of six lanes after {} h", hours),
                 fmt::format("{} MB", timeline.bytes() / 1'000'000), "", "",
                 fmt::format("≤ {} MB", Timeline::defaultBudget / 1'000'000));
    }
}

void benchFrames()
{
    const QStringList wanted = QApplication::arguments().mid(2);
    for (const LessonSpec& lesson : catalogue()) {
        std::vector<std::pair<std::string, Document>> documents;
        for (const Preset& preset : lesson.presets) {
            Document document = openPreset(lesson, preset);
            const bool isLargest =
                Lane(document.experiment, 0).bytes() > 400'000 ||
                (document.experiment.scene && document.experiment.scene->bodies.size() > 25);
            while (!isLargest && document.experiment.lanes.size() < 4) {
                addLane(document);
            }
            documents.emplace_back(preset.key, document);
        }
        if (wanted.empty() || wanted.contains(qt(lesson.key))) {
            printFrames(fmt::format("`{}`", lesson.key), documents);
        }
    }
}

void benchChain()
{
    const LessonSpec& spring = findByKey("spring", catalogue(), "lesson");
    std::vector<std::pair<std::string, Document>> documents;
    const auto steps = [](const Document& document) {
        return [document] {
            for (Lane lane(document.experiment, 0); lane.running() && lane.step() < 50;) {
                lane.advance(document.experiment.inputs);
            }
        };
    };
    for (const Choice& method : spring.parameter("integrator").choices) {
        const auto chain = [&](int count) {
            return withSetup(openLesson(spring),
                             {"wave", {fmt::format("count={}", count), "integrator=" + method.key}});
        };
        documents.emplace_back(method.key, chain(1000));
        printCost(fmt::format("`{}`: 50 steps of 1,000 masses, against 250", method.key),
                  sideBySide(steps(chain(1000)), steps(chain(250)), 9), "4×");
    }
    const auto byRk4 = [&](bool isTyped) {
        Document document = withSetup(
            openLesson(spring), {"wave", {"count=1000", isTyped ? "integrator=custom" : "integrator=rk4"}});
        document.experiment.parameters["update"] = spring.parameter("update").examples.back().key;
        return document;
    };
    printCost("A typed RK4 on 1,000 masses, against the built-in: 50 steps",
              sideBySide(steps(byRk4(true)), steps(byRk4(false)), 9), "");
    documents.emplace_back("typed RK4", byRk4(true));
    printFrames("The chain of 1,000, any integrator:", documents);
}

void benchStudies()
{
    for (const char* key : {"euler", "spring", "pendulum", "orbit", "cannon"}) {
        std::vector<std::string> times;
        for (const Study study : {Study::Convergence, Study::Stability, Study::Sweep}) {
            Document document = openLesson(findByKey(key, catalogue(), "lesson"));
            document.view.study = study;
            Headway headway;
            times.push_back(
                duration(secondsFor([&] { complete(Laboratory().investigate(document, headway)); })));
        }
        printRow(fmt::format("`{}`: convergence / stability / sweep", key), joined(times, " / "), "", "", "");
    }
}

} // namespace timestep
