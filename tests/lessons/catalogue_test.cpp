#include "tests/support/suite.h"

#include "lessons/catalogue.h"
#include "tests/support/pictures.h"
#include "tests/support/runs.h"
#include "ui/guide/guide.h"
#include "workbench/document/edits.h"
#include "workbench/document/experiment_file.h"

#include <QTextDocument>

namespace timestep {

/// What holds for every lesson. A new one is tested by being listed.
class CatalogueTest : public QObject {
    Q_OBJECT

    static void addLessons()
    {
        QTest::addColumn<QString>("key");
        for (const LessonSpec& lesson : catalogue()) {
            QTest::newRow(lesson.key.c_str()) << lesson.key.c_str();
        }
    }

    static const LessonSpec& lesson() { return lessonNamed(QTest::currentDataTag()); }

    static std::vector<Value> endsOf(const ParameterSpec& spec)
    {
        if (spec.isNumber()) {
            return {spec.slider.low, spec.slider.high, spec.limits.low, spec.limits.high};
        }
        std::vector<Value> values;
        for (const Choice& choice : spec.choices) {
            values.emplace_back(choice.key);
        }
        return spec.isSwitch() ? std::vector<Value>{false, true} : values;
    }

    /// The lesson with every slider that can move during a run moved, and every handle dragged.
    static Document withInputs()
    {
        Document document = openLesson(lesson());
        const double dt = document.experiment.laneStep(0);
        for (const ParameterSpec& spec : lesson().parameters) {
            if (spec.isNumber() && !spec.restarts && !spec.watches) {
                document.time += 2.3 * dt;
                setShared(document, {{spec.key, spec.stops()[spec.stops().size() / 3]}});
            }
        }
        for (const HandleSpec& handle : lesson().interaction.handles) {
            for (const auto to : {std::optional(Vec2{0.7, -1.0 / 3}), std::optional<Vec2>()}) {
                document.time += 3 * dt;
                recordDrag(document, {handle.key, to});
            }
        }
        document.time += 40 * dt;
        return document;
    }

private slots:
    void isDeclaredSoundly_data() { addLessons(); }
    void isDeclaredSoundly()
    {
        for (const ParameterSpec& spec : lesson().parameters) {
            QVERIFY2(spec.accept(spec.initial) == spec.initial && !spec.help.empty(), spec.key.c_str());
            QVERIFY2(!spec.isNumber() || (spec.limits.contains(spec.slider) && spec.stops().size() > 1),
                     spec.key.c_str());
        }
        for (const SignalSpec& signal : lesson().signalSpecs) {
            QVERIFY(signal.exact.empty() ||
                    openLesson(lesson()).experiment.signal(signal.exact).unit == signal.unit);
        }
        QVERIFY2(lesson().presets.front().parameters.empty(), "a lesson opens on its defaults");
    }

    void everyPresetRunsAndDraws_data() { addLessons(); }
    void everyPresetRunsAndDraws()
    {
        for (const Preset& preset : lesson().presets) {
            const Document document = openPreset(lesson(), preset);
            QVERIFY2(runsAndDraws(document), preset.key.c_str());
            QVERIFY2(readExperiment(writeExperiment(document), catalogue()).opening().experiment ==
                         document.experiment,
                     preset.key.c_str());
        }
    }

    void everyLayerOnOfferShowsSomething_data() { addLessons(); }
    void everyLayerOnOfferShowsSomething()
    {
        QStringList idle;
        for (const LayerName& name : layerNames()) {
            const auto shows = [&](const Preset& preset) {
                Document document = openPreset(lesson(), preset);
                document.view.layers = {};
                const QImage without = sceneOf(shotOf(document, 100));
                document.view.layers = {name.layer};
                return sceneOf(shotOf(document, 100)) != without;
            };
            const bool needsAPush = name.layer == Layer::Force && !lesson().interaction.keys.empty();
            if (name.layer <= Layer::Trail && !needsAPush && lesson().offers(name.layer) &&
                std::ranges::none_of(lesson().presets, shows)) {
                idle << name.key.c_str();
            }
        }
        QCOMPARE(idle.join(", "), "");
    }

    void everyParametersEndsRunAndDraw_data() { addLessons(); }
    void everyParametersEndsRunAndDraw()
    {
        for (const ParameterSpec& spec : lesson().parameters) {
            for (const Value& value : endsOf(spec)) {
                QVERIFY2(runsAndDraws(oneLane(lesson().key, {{spec.key, value}})),
                         (spec.key + " " + spec.text(value)).c_str());
            }
        }
    }

    void aRestoredCopyRepeats_data() { addLessons(); }
    void aRestoredCopyRepeats()
    {
        const Document document = withInputs();
        const Run whole(document, document.time);
        Lane copy = Run(document, document.time / 4).lane();
        while (copy.running() && copy.step() < whole.lane().step()) {
            copy = Lane(copy);
            copy.advance(document.experiment.inputs);
        }
        QVERIFY(copy.row() == whole.lane().row());
    }

    void aSavedRunReplays_data() { addLessons(); }
    void aSavedRunReplays()
    {
        const Document document = withInputs();
        const Document reopened = readExperiment(writeExperiment(document), catalogue()).opening();
        QVERIFY(reopened.view == document.view && reopened.time == document.time);
        QVERIFY(Run(reopened, document.time).rows() == Run(document, document.time).rows());
    }

    void theGuideIsWhole_data() { addLessons(); }
    void theGuideIsWhole()
    {
        const Guide guide(lesson());
        QVERIFY(guide.prompts().size() >= 3 &&
                guide.prompts().size() <= std::max<std::size_t>(5, lesson().presets.size()));
        for (std::size_t i = 0; i < guide.prompts().size(); ++i) {
            const Prompt& prompt = guide.prompts()[i];
            QVERIFY2(prompt.question.endsWith(u'?') && !prompt.link.isEmpty(), qPrintable(prompt.title));
            QVERIFY2(runsAndDraws(guide.experiment(i)), qPrintable(prompt.link));
            QVERIFY(!guide.markdown({}).contains(prompt.answer));

            // A stray "<" would make Markdown drop the rest of the page.
            QTextDocument page;
            page.setMarkdown(guide.markdown({i}));
            VERIFY_CONTAINS(page.toPlainText(), prompt.answer);
            VERIFY_CONTAINS(page.toPlainText(), "What the model assumes");
        }
    }
};

TIMESTEP_SUITE(CatalogueTest)

} // namespace timestep

#include "catalogue_test.moc"
