#include "tests/support/suite.h"

#include "app/files/disk_store.h"
#include "lessons/catalogue.h"
#include "tests/support/runs.h"
#include "workbench/document/experiment_file.h"

#include <QTemporaryDir>
#include <csignal>
#include <sys/resource.h>

namespace timestep {

class ExperimentFileTest : public QObject {
    Q_OBJECT

    static std::string fileWith(const std::string& members)
    {
        return "{\"format\": \"timestep-experiment\", \"version\": 1,\n \"lesson\": \"euler\",\n " + members +
               "}";
    }

private slots:
    void readsAFileAsPeopleSaveIt()
    {
        const Document document =
            readExperiment("\xEF\xBB\xBF{\"Format\": \"timestep-experiment\", \"VERSION\": \"1\",\r\n "
                           "\"lesson\": \"Euler\",\r\n"
                           R"( "parameters": {"X0": "0,25", "v0": "−1/2", "integrator": "RK4"},)"
                           R"( "inputs": [{"t": 2, "set": {"mass": 3}}, {"t": "1", "set": {"mass": 2}}]})"
                           "\r\n",
                           catalogue())
                .opening();
        const Experiment& experiment = document.experiment;
        QVERIFY(experiment.parameters ==
                oneLane("euler", {{"x0", 0.25}, {"v0", -0.5}, {"integrator", "rk4"}}).experiment.parameters);
        QCOMPARE(experiment.lanes.size(), 1U);
        QCOMPARE(experiment.parametersAt(1.5).number("mass"), 2.0);
    }

    void refusesByName_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* name, const std::string& text, const char* cause) {
            QTest::newRow(name) << QString::fromStdString(text) << cause;
        };
        add("zero mass", fileWith(R"("parameters": {"mass": 0})"), "mass: must be from");
        add("zero step", fileWith(R"("parameters": {"dt": 0})"), "dt: must be from");
        add("misspelt key", fileWith(R"("parameters": {"stifness": 3})"), "mean \"stiffness\"");
        add("misspelt choice", fileWith(R"("parameters": {"integrator": "verlit"})"), "mean \"verlet\"");
        add("misspelt section", fileWith(R"("lane": [])"), "mean \"lanes\"");
        add("a word", fileWith(R"("parameters": {"x0": "far"})"), "x0: \"far\" is not a number");
        add("null", fileWith(R"("parameters": {"x0": null})"), "x0: must be a single value");
        add("ambiguous", fileWith(R"("parameters": {"x0": "1,000"})"), "ambiguous");
        add("overflow", fileWith(R"("parameters": {"x0": 1e999})"), "line 3");
        add("missing comma", fileWith(R"("parameters": {"mass": 1 "x0": 2})"), "line 3");
        add("repeated key", fileWith(R"("parameters": {"mass": 1, "Mass": 2})"), "\"mass\" is given twice");
        add("a lane's mistake", fileWith(R"("lanes": [{}, {"parameters": {"mass": -1}}])"),
            "lanes: item 2: parameters: mass");
        add("seven lanes", fileWith(R"("lanes": [{}, {}, {}, {}, {}, {}, {}])"), "at most 6");
        add("dt as an input", fileWith(R"("inputs": [{"t": 1, "set": {"dt": 1}}])"),
            "dt is fixed at the start");
        add("an input with no time", fileWith(R"("inputs": [{"set": {}}])"), "\"t\" is missing");
        add("a drag to nowhere", fileWith(R"("inputs": [{"t": 1, "drag": "mass"}])"), "inputs: item 1");
        add("unknown signal", fileWith(R"("view": {"graphs": [{"y": ["enrgy"]}]})"), "mean \"energy\"");
        add("deep", std::string(100'000, '['), "nested");
        add("newer", R"({"format": "timestep-experiment", "version": 3, "slides": []})", "version 3");
        add("a set-up beside the stops",
            R"({"format": "timestep-experiment", "version": 2, "lesson": "euler", "stops": [{"lesson": "orbit"}]})",
            "inside");
        add("another format", R"({"name": "package"})", "\"format\" is missing");
        add("empty", "", "line 1");
    }

    void refusesByName()
    {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(refusalOf([&] { readExperiment(text.toStdString(), catalogue()); }), cause);
    }

    void savesEverything()
    {
        Document document = openLesson(lessonNamed("euler"));
        document.experiment.lanes[1] = {"<b>\"Ω\"\n", {{"mass", 1.0 / 3}}, 5, true};
        document.view = {.graphs = {{{"v", "x"}, "energy", true, true}},
                         .layers = {Layer::Dots},
                         .split = false,
                         .span = 3};
        const std::string text = writeExperiment(document);
        const Document reopened = readExperiment(text, catalogue()).opening();
        QVERIFY(reopened.experiment == document.experiment);
        QVERIFY(reopened.view == document.view);
        for (const ParameterSpec& spec : document.experiment.lesson->parameters) {
            VERIFY_CONTAINS(text.c_str(), ('"' + spec.key + "\": ").c_str());
        }
    }

    void aFailedSaveLeavesTheOldFile()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("kept.timestep");
        const Document old = oneLane("euler", {{"mass", 7.0}});
        DiskStore().write(path, old);

        // A limit on the size of files fails a write part way, as a full disk does.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{100, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        QString message;
        try {
            DiskStore().write(path, oneLane("euler"));
        } catch (const std::runtime_error& error) {
            message = error.what();
        }
        setrlimit(RLIMIT_FSIZE, &usual);

        VERIFY_CONTAINS(message, "writing failed");
        QVERIFY(DiskStore().read(path).lecture.opening().experiment == old.experiment);
    }
};

TIMESTEP_SUITE(ExperimentFileTest)

} // namespace timestep

#include "experiment_file_test.moc"
