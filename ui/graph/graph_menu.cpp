#include "ui/graph/graph_menu.h"

#include "ui/theme/widgets.h"
#include "workbench/text/write_number.h"

#include <QCoreApplication>

namespace timestep {
namespace {

class GraphMenu {
    Q_DECLARE_TR_FUNCTIONS(GraphMenu)

public:
    /// The signals worth offering. An exact solution is drawn with its signal anyway.
    static std::vector<SignalSpec> offered(const Session& session)
    {
        const LessonSpec& lesson = session.lesson();
        std::vector<SignalSpec> specs = lesson.signalSpecs;
        std::erase_if(specs, [&](const SignalSpec& spec) {
            return std::ranges::count(lesson.signalSpecs, spec.key, &SignalSpec::exact) > 0;
        });
        const std::vector<SignalSpec> selected = session.selection().signalSpecs;
        specs.insert(specs.end(), selected.begin(), selected.end());
        const Experiment graphed = session.experiment().recording(session.view().graphs);
        std::ranges::copy_if(*graphed.partSignals, std::back_inserter(specs),
                             [&](const SignalSpec& spec) { return std::ranges::count(selected, spec) == 0; });
        return specs;
    }

    static QString titleOf(const SignalSpec& spec) { return qt(titled(spec.label, spec.unit)); }

    /// What an item does: it puts `changed` in the graph's place, or removes it if that has no signals.
    static std::function<void()> becomes(Session& session, std::size_t graph, const GraphSpec& changed)
    {
        return [&session, graph, changed] {
            session.edit(tr("change of graph"), [&](Document& document) {
                std::vector<GraphSpec>& graphs = document.view.graphs;
                graphs.resize(std::max(graphs.size(), graph + 1));
                graphs[graph] = changed;
                std::erase_if(graphs, [](const GraphSpec& spec) { return spec.y.empty(); });
            });
        };
    }
};

} // namespace

void fillGraphMenu(QMenu& menu, Session& session, std::size_t graph)
{
    const GraphSpec now = session.view().graphs.at(graph);
    const auto with = [&](const auto& change) {
        GraphSpec changed = now;
        change(changed);
        return GraphMenu::becomes(session, graph, changed);
    };
    auto* also = new QMenu(GraphMenu::tr("Also show"), &menu);
    auto* against = new QMenu(GraphMenu::tr("Against"), &menu);
    addTick(*against, GraphMenu::tr("Time"), now.againstTime(), with([](GraphSpec& g) {
        g = {g.y, {}, g.logY, false, g.measured};
    }));
    for (const SignalSpec& signal : GraphMenu::offered(session)) {
        const QString title = GraphMenu::titleOf(signal);
        const bool shown = std::ranges::count(now.y, signal.key) > 0;
        addTick(menu, title, shown, with([&](GraphSpec& g) {
                    g = {{signal.key},
                         g.x,
                         g.logY,
                         g.logX,
                         g.measured,
                         g.concealed,
                         shown ? g.sketch : decltype(g.sketch)(),
                         shown ? g.data : Shared<Measurements>()};
                }));
        addTick(*against, title, now.x == signal.key, with([&](GraphSpec& g) { g.x = signal.key; }));
        addTick(*also, title, shown, with([&](GraphSpec& g) {
            if (std::erase(g.y, signal.key) == 0) {
                g.y.push_back(signal.key);
            }
        }))->setEnabled(shown ? now.y.size() > 1 : now.y.size() < GraphSpec::mostSignals);
    }
    menu.addSeparator();
    menu.addMenu(also);
    menu.addMenu(against);
    addTick(menu, GraphMenu::tr("Logarithmic y axis"), now.logY,
            with([](GraphSpec& g) { g.logY = !g.logY; }));
    addTick(menu, GraphMenu::tr("Logarithmic x axis"), now.logX, with([](GraphSpec& g) { g.logX = !g.logX; }))
        ->setEnabled(!now.againstTime());
    const bool measuring = !now.measured.empty();
    addTick(menu, GraphMenu::tr("Slope and area (or drag across the graph)"), measuring,
            with([&](GraphSpec& g) { g.measured = measuring ? Interval() : GraphSpec::wholeRun; }));
    addTick(menu, GraphMenu::tr("Predict: hide the curves, and sketch"), now.concealed,
            [&session, graph, hides = !now.concealed] { hides ? conceal(session, graph) : reveal(session); });
    if (!now.sketch.empty()) {
        menu.addAction(GraphMenu::tr("Rub out the sketch"), with([](GraphSpec& g) { g.sketch.clear(); }));
    }
    if (now.data) {
        menu.addAction(GraphMenu::tr("Remove the measurements"), with([](GraphSpec& g) { g.data = {}; }));
    }
    menu.addSeparator();
    fillAddGraphMenu(*menu.addMenu(GraphMenu::tr("Add a graph")), session);
    menu.addAction(GraphMenu::tr("Remove this graph"), GraphMenu::becomes(session, graph, {}));
}

void fillAddGraphMenu(QMenu& menu, Session& session)
{
    const std::size_t count = session.view().graphs.size();
    const auto add = [&](const QString& title, const GraphSpec& graph) {
        menu.addAction(plainItem(title), GraphMenu::becomes(session, count, graph))
            ->setEnabled(count < View::mostGraphs);
    };
    if (const auto& phase = session.lesson().display.phasePlot; !phase.y.empty()) {
        add(GraphMenu::tr("Phase plot"), phase);
        menu.addSeparator();
    }
    for (const SignalSpec& signal : GraphMenu::offered(session)) {
        add(GraphMenu::titleOf(signal), {{signal.key}});
    }
}

void conceal(Session& session, std::size_t graph)
{
    session.player().pause();
    session.edit(GraphMenu::tr("prediction"), [&](Document& document) {
        document.view.graphs.at(graph).concealed = true;
        document.time = 0;
    });
}

void reveal(Session& session)
{
    session.edit(GraphMenu::tr("prediction"), [](Document& document) {
        for (GraphSpec& graph : document.view.graphs) {
            graph.concealed = false;
        }
    });
    session.player().seek(0);
    session.player().resume();
}

} // namespace timestep
