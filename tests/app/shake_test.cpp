#include "app/files/disk_store.h"
#include "lessons/catalogue.h"
#include "tests/support/pictures.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"
#include "workbench/document/edits.h"
#include "workbench/document/experiment_file.h"
#include "workbench/document/json.h"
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
            "0", "9", "-", ".", ",",  ";",   "e",  "e308", "e-320",    "/",
            "(", ")", "^", "*", "=",  "\"",  "\n", "\r",   "\t",       " ",
            "[", "{", "x", "v", "a(", "nan", "−",  "\xff", "\xe2\x88", {'\0'}};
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
        return all;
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

    void experimentsAndScenes()
    {
        const std::vector<std::string> oddities{"0",  "-1",   "1e300", "1e-300", "1e9",   "1e-9", "[]",
                                                "{}", "null", "true",  "\"\"",   "[0,0]", "\"x\""};
        const std::vector<Json> all = samples();
        int read = 0;
        for (int i = 0; i < rounds(400); ++i) {
            Json file = anyOf(all);
            const Json places = file.flatten();
            const std::string place =
                std::next(places.begin(), static_cast<std::ptrdiff_t>(dice_.below(places.size()))).key();
            const std::string garbled = damaged(file.dump());
            const Json& odd = file[Json::json_pointer(place)] = Json::parse(anyOf(oddities));
            read += isRefusedOrSound(file["lesson"].dump() + place + " = " + odd.dump(),
                                     [&] { return readExperiment(file.dump(), catalogue()).opening(); })
                        ? 1
                        : 0;
            isRefusedOrSound(garbled, [&] { return readExperiment(garbled, catalogue()).opening(); });
        }
        QVERIFY(read > 20);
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
