// What is done around a run: dragging sliders, changing lessons, files, and leaving it on all day.

#include "lessons/sandbox/scenes.h"
#include "tests/bench/measure.h"
#include "tests/bench/playback.h"
#include "ui/controls/parameter_control.h"
#include "ui/export/picture.h"
#include "ui/model/navigation.h"
#include "ui/theme/theme.h"
#include "workbench/document/edits.h"
#include "workbench/document/setup.h"
#include "workbench/text/names.h"

#include <QApplication>
#include <QFile>
#include <QSlider>
#include <QTemporaryDir>
#include <fmt/format.h>

namespace timestep {

namespace {

constexpr QRect fullScreen(0, 0, 1920, 1080);

/// The frames while `slider` is swept to and fro about where it is.
std::vector<double> framesWhileDragging(Playback& playback, const QString& key)
{
    std::vector<double> times;
    const auto slider = [&]() -> QSlider* {
        for (const ParameterControl* control : playback.window().findChildren<ParameterControl*>(key)) {
            if (control->isVisible()) {
                return control->findChild<QSlider*>();
            }
        }
        return nullptr;
    };
    const int start = slider() != nullptr ? slider()->value() : 0;
    for (int frame = 0; frame < 24 && slider() != nullptr; ++frame) {
        times.push_back(secondsFor([&] {
            slider()->setValue(start + std::abs(frame % 12 - 6) - 3);
            playback.frame();
        }));
    }
    return times;
}

void printSmallAndLarge(const std::string& work, int usual, const std::function<Job(int)>& jobOfSize)
{
    const auto [large, small] = sideBySide(jobOfSize(10 * usual), jobOfSize(usual), 3);
    printRow(fmt::format(fmt::runtime(work), usual) + ", and ten times that",
             duration(small) + " / " + duration(large), "", fmt::format("{:.1f}× the cost", large / small),
             "");
}

Document withInputs(int count)
{
    Document document = openLesson(firstLesson());
    for (int i = 0; i < count; ++i) {
        document.experiment.inputs.append({i / 60.0, Drag{"mass", Vec2{std::sin(i / 7.0), 0}}});
    }
    return document;
}

Document withBodies(int count)
{
    Document document = withSetup(openLesson(findByKey("sandbox", catalogue(), "lesson")), {"ball-pit"});
    document.experiment.scene = sandbox::pit(count, 50, sandbox::Filling::Mixed);
    return document;
}

std::string residentMemory()
{
    QFile status("/proc/self/status");
    status.open(QFile::ReadOnly);
    return fmt::format("{} MB",
                       QString(status.readAll()).section("VmRSS:", 1).section("kB", 0, 0).toInt() / 1000);
}

} // namespace

void benchDrags()
{
    for (const LessonSpec& lesson : catalogue()) {
        std::vector<double> all;
        std::pair<double, std::string> slowest;
        for (const ParameterSpec& spec : lesson.parameters) {
            if (spec.isNumber() && !spec.folded) {
                Playback playback(openLesson(lesson), fullScreen);
                playback.jumpTo(1);
                const std::vector<double> times = framesWhileDragging(playback, qt(spec.key));
                all.insert(all.end(), times.begin(), times.end());
                slowest = std::max(slowest, {times.empty() ? 0 : percentile(times, 0.5), spec.key});
            }
        }
        printRow(fmt::format("`{}` frame while a slider is dragged, median / 99th percentile", lesson.key),
                 duration(percentile(all, 0.5)) + " / " + duration(percentile(all, 0.99)), "",
                 fmt::format("slowest `{}`, {}", slowest.second, duration(slowest.first)), "≤ 16.7 ms");
    }
}

void benchChores()
{
    Playback playback(openLesson(firstLesson()), fullScreen);
    std::vector<double> switches;
    for (const LessonSpec& lesson : catalogue()) {
        switches.push_back(secondsFor([&] {
            switchTo(playback.session(), lesson);
            playback.player().pause();
            playback.window().settle();
        }));
    }
    printRow("A change of lesson, median / slowest",
             duration(percentile(switches, 0.5)) + " / " + duration(percentile(switches, 1)), "", "", "");

    const QTemporaryDir folder;
    const DiskStore store;
    for (const auto& [what, usual, make] :
         {std::tuple{"{} inputs", 10'000, &withInputs}, {"{} bodies", 1000, &withBodies}}) {
        const auto path = [&](int size) { return folder.filePath(QString::number(size)); };
        printSmallAndLarge(std::string("Save of ") + what, usual, [&, make = make](int size) -> Job {
            return [&, size, document = make(size)] { store.write(path(size), document); };
        });
        printSmallAndLarge(std::string("Open and show ") + what, usual, [&](int size) -> Job {
            return [&, size] {
                playback.session().open(store.read(path(size)));
                playback.window().settle();
            };
        });
    }
    printSmallAndLarge("Export of {} s of `euler` as CSV", 1000, [&](int seconds) -> Job {
        return [&, seconds] {
            Headway headway;
            complete(store.writeRows(folder.filePath("rows.csv"), openLesson(firstLesson()), seconds, false,
                                     headway));
        };
    });
    playback.session().open({openLesson(firstLesson())});
    playback.jumpTo(100);
    for (const char* name : {".png", ".svg", ".pdf"}) {
        printRow(fmt::format("Export of the graphs as `{}`", name), duration(secondsFor([&] {
                     bytesOf({Picture::Of::Graphs, playback.player().snapshot()}, name);
                 })),
                 "", "", "");
    }
}

void benchLongRuns()
{
    const std::string key = QApplication::arguments().value(2, "euler").toStdString();
    const LessonSpec& lesson = findByKey(key, catalogue(), "lesson");
    Playback playback(openLesson(lesson), fullScreen);
    std::vector<std::string> memory;
    for (int minute = 0; minute <= 8 * 60; ++minute) {
        playback.jumpTo(60.0 * minute);
        if (minute % 240 == 0) {
            memory.push_back(residentMemory());
        }
    }
    printRow(fmt::format("Resident memory in `{}` after 0 / 4 / 8 hours", key), joined(memory, " / "), "", "",
             "");
}

} // namespace timestep
