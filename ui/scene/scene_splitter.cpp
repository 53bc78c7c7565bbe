#include "ui/scene/scene_splitter.h"

#include "ui/theme/theme.h"

#include <algorithm>

namespace timestep {

SceneSplitter::SceneSplitter(Session& session, QWidget* scene, QWidget* graphs)
    : QSplitter(Qt::Vertical), session_(session)
{
    addWidget(scene);
    addWidget(graphs);
    setChildrenCollapsible(false);
    connect(this, &QSplitter::splitterMoved, this, [this] { draggedIn_ = &session_.lesson(); });
    // Not at every change, since the scene must not move under a drag that adds a graph.
    connect(&session, &Session::leaving, this, &SceneSplitter::divide, Qt::QueuedConnection);
}

void SceneSplitter::resizeEvent(QResizeEvent* event)
{
    QSplitter::resizeEvent(event);
    divide();
}

void SceneSplitter::divide()
{
    if (draggedIn_ == &session_.lesson()) {
        return;
    }
    constexpr double leastForAGraph = 64;
    constexpr double forTimes = 20;
    const auto stacked = std::ranges::count_if(session_.view().graphs, &GraphSpec::againstTime);
    const double forTabs = magnification() > 1 ? 0 : 3 * gap;
    const double forGraphs =
        forTabs + (forTimes + leastForAGraph * static_cast<double>(stacked)) * magnification();
    const double share =
        std::min(session_.lesson().display.sceneShare, std::max(0.4, 1 - forGraphs / std::max(1, height())));
    const auto scene = static_cast<int>(share * height());
    setSizes({scene, height() - scene - handleWidth()});
}

} // namespace timestep
