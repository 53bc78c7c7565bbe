#include "app/files/disk_store.h"
#include "lessons/catalogue.h"
#include "tests/support/pictures.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "ui/export/report.h"
#include "ui/files/archive.h"
#include "ui/files/link.h"
#include "workbench/code/check.h"
#include "workbench/code/whole_program.h"
#include "workbench/document/edits.h"
#include "workbench/document/experiment_file.h"
#include "workbench/document/json.h"
#include "workbench/document/scene_json.h"
#include "workbench/document/setup.h"
#include "workbench/document/table.h"
#include "workbench/text/read_number.h"

#include <QDir>
#include <QElapsedTimer>
#include <cmath>

namespace timestep {

class ShakeTest : public QObject {
    Q_OBJECT

    // Seeded damage to everything that is read, and random corners of every lesson's limits. Each case must
    // be refused, or run soundly. TIMESTEP_SHAKE multiplies their number, and TIMESTEP_SEED is the seed.

    Dice dice_{static_cast<unsigned>(qEnvironmentVariableIntValue("TIMESTEP_SEED"))};

    static int rounds(int usual)
    {
        return usual * std::max(1, qEnvironmentVariableIntValue("TIMESTEP_SHAKE"));
    }

    template <class List>
    const auto& anyOf(const List& list)
    {
        return list[dice_.below(list.size())];
    }

    /// Cuts, repeats, or puts in a piece of something else.
    std::string damaged(std::string text)
    {
        static const std::vector<std::string> pieces{
            "0",    "9",        "-",    ".",  ",",     ";",     "e",      "e308",  "e-320",
            "/",    "(",        ")",    "^",  "*",     "=",     "\"",     "\n",    "\r",
            "\t",   " ",        "[",    "{",  "x",     "v",     "a(",     "nan",   "−",
            "\xff", "\xe2\x88", {'\0'}, "'",  "(0)",   "<",     ":",      "]",     "°",
            "#",    "&",        "%",    "/0", "sign(", "when ", " from ", " stop", "abs(t - 0.1)*"};
        for (std::size_t edits = 1 + dice_.below(3); edits > 0; --edits) {
            const std::size_t at = dice_.below(text.size() + 1);
            const std::size_t kind = dice_.below(3);
            text.replace(at, kind == 0 ? dice_.below(4) : 0,
                         kind == 1 ? text.substr(dice_.below(text.size() + 1), dice_.below(12))
                                   : anyOf(pieces));
        }
        return text;
    }

    /// Whether it was accepted. What is accepted must run, draw, and be the same when saved and opened.
    static bool isRefusedOrSound(const std::string& what, const std::function<Document()>& read)
    {
        QElapsedTimer timer;
        timer.start();
        Document document;
        if (!refusalOf([&] { document = read(); }).isEmpty()) {
            return false;
        }
        const bool isSound = runsAndDraws(document, 6) &&
                             readExperiment(writeExperiment(document), catalogue()).opening().experiment ==
                                 document.experiment;
        QTest::qVerify(isSound, "isSound", what.substr(0, 3000).c_str(), __FILE__, __LINE__);
        if (timer.elapsed() > 1500) {
            qInfo("slow, %lld ms: %s", timer.elapsed(), what.substr(0, 3000).c_str());
        }
        return true;
    }

    static std::vector<Json> samples()
    {
        std::vector<Json> all;
        for (const QFileInfo& entry : QDir(TIMESTEP_SOURCES "/tests/samples").entryInfoList(QDir::Files)) {
            all.push_back(Json::parse(writeExperiment(DiskStore().read(entry.filePath()).lecture)));
        }
        for (const LessonSpec* lesson : {&lessonNamed("sandbox"), &lessonNamed("model")}) {
            for (const Preset& preset : lesson->presets) {
                Document document = openPreset(*lesson, preset);
                showData(document, 0, {.points = {{0, 1}, {0.1, 2}}, .errors = {0.1, 0.2}});
                if (!document.experiment.scene || document.experiment.scene->bodies.size() < 30) {
                    all.push_back(Json::parse(writeExperiment(document)));
                }
            }
        }
        return all;
    }

    Document anyPreset(const std::string& key)
    {
        return openPreset(lessonNamed(key), anyOf(lessonNamed(key).presets));
    }

    /// The name of one value in `file`, which is replaced by an odd one.
    std::string spoilAValue(Json& file)
    {
        const std::vector<std::string> oddities{"0",  "-1",   "1e300", "1e-300", "1e9",   "1e-9", "[]",
                                                "{}", "null", "true",  "\"\"",   "[0,0]", "\"x\""};
        const Json places = file.flatten();
        const std::string place =
            std::next(places.begin(), static_cast<std::ptrdiff_t>(dice_.below(places.size()))).key();
        return place + " = " + (file[Json::json_pointer(place)] = Json::parse(anyOf(oddities))).dump();
    }

    Value anyEndOf(const ParameterSpec& spec)
    {
        if (spec.isNumber()) {
            return anyOf(std::array{spec.limits.low, spec.limits.high, std::get<double>(spec.initial)});
        }
        return spec.isChoice()   ? Value(anyOf(spec.choices).key)
               : spec.isSwitch() ? Value(dice_.below(2) == 0)
                                 : spec.initial;
    }

private slots:
    void numbers()
    {
        const std::vector<std::string> typed{"1,000.5", "−2.5e-3 m", "1/60", "1 000,25", ".5"};
        int read = 0;
        for (int i = 0; i < rounds(5000); ++i) {
            const std::string text = damaged(anyOf(typed));
            refusalOf([&] {
                QVERIFY2(std::isfinite(readNumber(text, "m")), text.c_str());
                ++read;
            });
        }
        QVERIFY(read > 100);
    }

    void tables()
    {
        const std::vector<std::string> saved{"t (ms),x (cm)\n0,1.5\n20,\"1.25\"\n40,NaN\n",
                                             "Run 1\r\nZeit;Ort\r\n0,1;2,5\r\n0,2;2,75\r\n",
                                             "0\t1\t2\n1\t2\t3\n"};
        int read = 0;
        for (int i = 0; i < rounds(3000); ++i) {
            const std::string text = damaged(anyOf(saved));
            refusalOf([&] {
                const Table table(text);
                QVERIFY2(std::ranges::all_of(
                             table.measurements(table.likeliestFor({"x", "Position", "m"}), "m").points,
                             [](Vec2 point) { return isFinite(point); }),
                         text.c_str());
                ++read;
            });
        }
        QVERIFY(read > 100);
    }

    void formulasAndRules()
    {
        const LessonSpec& lesson = lessonNamed("force-law");
        int read = 0;
        for (int i = 0; i < rounds(400); ++i) {
            const std::string law =
                "acceleration=" +
                damaged(
                    openPreset(lesson, anyOf(lesson.presets)).experiment.parameters.choice("acceleration"));
            const std::string rule = "update=" + damaged(anyOf(lesson.parameter("update").examples).key);
            for (const std::string& set : {law, rule}) {
                read += isRefusedOrSound(
                            set,
                            [&] {
                                return withSetup(openLesson(lesson), {.sets = {set, "integrator=custom"}});
                            })
                            ? 1
                            : 0;
            }
        }
        QVERIFY(read > 20);
    }

    void typedModelsAndTheirPrograms()
    {
        const ParameterSpec& integrator = lessonNamed("model").parameter("integrator");
        int read = 0;
        for (int i = 0; i < rounds(1000); ++i) {
            Document document = anyPreset("model");
            const Setup setup{
                .sets = {"equations=" + QString::fromStdString(
                                            damaged(document.experiment.parameters.choice("equations")))
                                            .toStdString(),
                         "integrator=" + anyOf(integrator.choices).key}};
            if (isRefusedOrSound(setup.sets[1] + " " + setup.sets[0],
                                 [&] { return document = withSetup(document, setup); })) {
                ++read;
                refusalOf([&] {
                    VERIFY_CONTAINS(QString::fromStdString(programFor(document, anyOf(languages()))), "dt");
                });
            }
        }
        QVERIFY(read > 50);
    }

    void experimentsAndScenes()
    {
        const std::vector<Json> all = samples();
        int read = 0;
        for (int i = 0; i < rounds(500); ++i) {
            Json file = anyOf(all);
            const std::string garbled = damaged(file.dump());
            const std::string what = file["lesson"].dump() + spoilAValue(file);
            read += isRefusedOrSound(what, [&] { return readExperiment(file.dump(), catalogue()).opening(); })
                        ? 1
                        : 0;
            isRefusedOrSound(garbled, [&] { return readExperiment(garbled, catalogue()).opening(); });
        }
        QVERIFY(read > 20);
    }

    void pastedScenes()
    {
        std::vector<Json> scenes;
        for (const Json& file : samples()) {
            if (file.contains("scene")) {
                scenes.push_back(file["scene"]);
            }
        }
        int read = 0;
        for (int i = 0; i < rounds(60); ++i) {
            Json part = anyOf(scenes);
            const std::string what = spoilAValue(part) + " in " + part.dump();
            const auto paste = [&] {
                Document document = oneLane("sandbox");
                document.experiment.lesson->editor->paste(document, readScene(part),
                                                          Vec2{dice_.between(-5, 5), 3});
                return document;
            };
            read += isRefusedOrSound(what, paste) ? 1 : 0;
        }
        QVERIFY(read > 10);
    }

    void links()
    {
        const std::vector<std::string> typed{
            "lesson=euler&preset=stiff-spring&set=dt=0.01&compare=integrator=rk4,verlet",
            "lesson=model&set=equations=x''=-k*x%0Ak=2&compare=k=1,2&stop=2&present"};
        int read = 0;
        for (int i = 0; i < rounds(500); ++i) {
            const std::string link = "timestep:#" + damaged(anyOf(typed));
            read += isRefusedOrSound(
                        link, [&] { return readLink(QString::fromStdString(link), catalogue()).opening(); })
                        ? 1
                        : 0;
        }
        QVERIFY(read > 10);
    }

    /// A checksum guards the table, so it is whole or refused.
    void zips()
    {
        const std::string zip =
            QByteArray::fromBase64("UEsDBBQAAAAAAAAAIQBvLRAPCAAAAAgAAAAFAAAAYS5jc3Z0LHgKMCwxClBLAQIUAxQAAAAAA"
                                   "AAAIQBvLRAPCAAAAAgAAAAF"
                                   "AAAAAAAAAAAAAACAAQAAAABhLmNzdlBLBQYAAAAAAQABADMAAAArAAAAAAA=")
                .toStdString();
        QCOMPARE(tableIn(QByteArray::fromStdString(zip), 100), "t,x\n0,1\n");
        for (int i = 0; i < rounds(2000); ++i) {
            std::string bytes = i % 2 == 0 ? zip : zip.substr(0, 4) + damaged(zip.substr(4));
            bytes[4 + dice_.below(bytes.size() - 4)] = static_cast<char>(dice_.below(256));
            refusalOf([&] { QCOMPARE(tableIn(QByteArray::fromStdString(bytes), 100), "t,x\n0,1\n"); });
        }
    }

    void printouts()
    {
        const std::vector<std::string> printed{"t,x,v\n0,1,0\n0.025,1,-0.1\n0.05,0.9975,-0.2\n",
                                               "x v\n1 0\n0.9975 -0.1\n"};
        const Experiment experiment = oneLane("euler").experiment;
        int read = 0;
        for (int i = 0; i < rounds(500); ++i) {
            const std::string text = damaged(anyOf(printed));
            refusalOf([&] {
                const Verdict verdict = complete(checkPrintout({Table(text), experiment}, experiment));
                QVERIFY2(Json::accept(verdictJson(verdict)) && !verdictText(verdict).empty(), text.c_str());
                ++read;
            });
        }
        QVERIFY(read > 50);
    }

    void fitsToNonsense()
    {
        int fitted = 0;
        for (int i = 0; i < rounds(20); ++i) {
            Document document =
                anyPreset(anyOf(std::array{"euler", "pendulum", "cannon", "model", "newton", "bounce"}));
            Measurements data;
            const double size = anyOf(std::array{0.0, 1e-9, 1.0, 1.0, 1e9});
            for (std::size_t count = 1 + dice_.below(8), point = 0; point < count; ++point) {
                data.points.push_back(
                    {0.03 * static_cast<double>(point) - 0.03, size * dice_.between(-1, 1)});
            }
            document.view.graphs = {{.y = {document.experiment.signalAt(0).key}, .data = data}};
            const std::vector<std::string> keys = fittableKeys(document);
            refusalOf([&] {
                Headway headway;
                const FitResult found = complete(fit(document, {anyOf(keys), anyOf(keys)}, headway));
                QVERIFY(std::isfinite(found.rms));
                applyFit(document, found);
                fitted += isRefusedOrSound(writeExperiment(document), [&] { return document; }) ? 1 : 0;
            });
        }
        QVERIFY(fitted > 3);
    }

    void notesInAReport()
    {
        for (int i = 0; i < rounds(4); ++i) {
            Lecture lecture(oneLane("euler"));
            lecture.stops[0].note =
                damaged("# A *note*\n- ![x](a.png)\n\n| a | b |\n| - | - |\n| <td> | `1` |\n");
            Report report(lecture, "Report");
            while (report.advance()) {
            }
            QVERIFY(report.finish().startsWith("%PDF"));
        }
    }

    void aFloodOfTinyValuesIsRefused()
    {
        std::string zeros;
        for (int i = 0; i < 5'000'000; ++i) {
            zeros += "0,";
        }
        VERIFY_CONTAINS(refusalOf([&] { readExperiment("[" + zeros + "0]", catalogue()); }),
                        "5000000 values");
        VERIFY_CONTAINS(refusalOf([&] { Table(zeros + "0\n"); }), "5000000 cells");
    }

    void aThousandBodiesInOnePlaceStopTheLane()
    {
        for (const char* solver : {"exact", "realtime"}) {
            Document document = oneLane("sandbox", {{"solver", solver}});
            Scene heap = *document.experiment.scene;
            BodySpec twin = *heap.bodies.back();
            twin.name.clear();
            heap.bodies.insert(heap.bodies.end(), 1000, twin);
            document.experiment.scene = heap;
            VERIFY_CONTAINS(QString::fromStdString(shotOf(document, 2).lanes[0].ending), "too many bodies");
        }
    }

    void cornersOfTheLimits()
    {
        for (const LessonSpec& lesson : catalogue()) {
            for (int i = 0; i < rounds(6); ++i) {
                Document document = openPreset(lesson, anyOf(lesson.presets));
                document.experiment.lanes = {{}};
                std::string what = lesson.key;
                for (const ParameterSpec& spec : document.experiment.lesson->parameters) {
                    Value& value = document.experiment.parameters[spec.key];
                    what += " " + spec.key + "=" +
                            spec.text(value = lesson.isSource(spec.key) ? value : anyEndOf(spec))
                                .substr(0, spec.isText() ? 0 : 20);
                }
                QVERIFY(isRefusedOrSound(what, [&] { return document; }));
            }
        }
    }
};

TIMESTEP_SUITE(ShakeTest)

} // namespace timestep

#include "shake_test.moc"
