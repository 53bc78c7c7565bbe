#include "ui/graph/graph_panel.h"

#include "ui/files/exports.h"
#include "ui/graph/graph_menu.h"
#include "ui/graph/readout.h"
#include "ui/scene/spoken.h"
#include "ui/theme/widgets.h"

namespace timestep {

GraphPanel::GraphPanel(Session& session, Exports* exports)
    : session_(session), exports_(exports),
      addButton_(new FlatButton(FlatButton::Look::Link, tr("+ Add a graph"), this))
{
    setMinimumHeight(120);
    addButton_->move(3 * gap, gap);
    addButton_->hide();
    connect(addButton_, &FlatButton::clicked, this,
            [this] { popUpMenu(addButton_, [this](QMenu& menu) { fillAddGraphMenu(menu, session_); }); });
    connect(&session.player(), &Player::shown, this, &GraphPanel::showSnapshot);
}

void GraphPanel::showSnapshot(const std::shared_ptr<const Snapshot>& snapshot)
{
    const auto before = std::exchange(snapshot_, snapshot);
    const std::vector<GraphSpec>& specs = snapshot->request.view.graphs;
    const auto isAlike = [](GraphSpec one, const GraphSpec& other) { // the axes must stay under a sketch
        one.sketch = other.sketch;
        one.concealed = other.concealed;
        return one == other;
    };
    const bool otherRun = !before || !std::ranges::equal(before->request.view.graphs, specs, isAlike) ||
                          before->lesson().only(false, before->experiment().parameters) !=
                              snapshot->lesson().only(false, snapshot->experiment().parameters) ||
                          before->experiment().scene != snapshot->experiment().scene ||
                          before->request.experiment->lanes != snapshot->request.experiment->lanes;
    while (graphs_.size() > specs.size()) {
        graphs_.back()->hide();
        graphs_.back()->deleteLater();
        graphs_.pop_back();
    }
    while (graphs_.size() < specs.size()) {
        addGraph();
    }
    // The plots must not move under a drag, so its readout gets room only afterwards.
    if (otherRun && std::ranges::none_of(graphs_, &GraphView::isMeasuring)) {
        std::ranges::for_each(graphs_, &GraphView::clear);
        arrange();
    }
    for (std::size_t i = 0; i < graphs_.size(); ++i) {
        graphs_[i]->showSnapshot(snapshot);
        if (!session_.player().isPlaying()) {
            graphs_[i]->setAccessibleDescription(spokenGraph(*snapshot, i));
        }
    }
}

void GraphPanel::addGraph()
{
    const std::size_t index = graphs_.size();
    auto* graph = new GraphView(index, this);
    graphs_.push_back(graph);
    Player& player = session_.player();
    connect(graph, &GraphView::hovered, &player, &Player::setProbe);
    connect(graph, &GraphView::timeChosen, &player, &Player::seek);
    connect(graph, &GraphView::zoomed, &player, &Player::zoomTime);
    connect(graph, &GraphView::released, this, [this] {
        session_.endGesture();
        arrange();
    });
    connect(graph, &GraphView::measured, this, [this, index](Interval times) {
        const auto change = [&](Document& document) { document.view.graphs.at(index).measured = times; };
        if (index < session_.view().graphs.size()) {
            session_.edit(tr("measurement"), change, times.empty() ? "" : "measure");
        }
    });
    connect(graph, &GraphView::sketched, this, [this, index](Vec2 point, bool startsStroke) {
        const auto change = [&](Document& document) {
            std::vector<std::vector<Vec2>>& sketch = document.view.graphs.at(index).sketch;
            (startsStroke || sketch.empty() ? sketch.emplace_back() : sketch.back()).push_back(point);
        };
        if (index < session_.view().graphs.size()) {
            session_.edit(tr("sketch"), change, "sketch");
        }
    });
    connect(graph, &GraphView::revealed, this, [this] { reveal(session_); });
    connect(
        graph, &GraphView::dataDropped, this,
        [this, index](const QString& path) { exports_->addData(index, path); }, Qt::QueuedConnection);
    connect(graph, &GraphView::menuWanted, this, [this, index](QWidget* anchor) {
        if (index < session_.view().graphs.size()) {
            popUpMenu(anchor, [&](QMenu& menu) {
                fillGraphMenu(menu, session_, index);
                addOutsideWorld(menu, index);
            });
        }
    });
}

void GraphPanel::addOutsideWorld(QMenu& menu, std::size_t graph)
{
    const Picture picture{Picture::Of::Graphs, snapshot_, graph};
    menu.addSeparator();
    menu.addAction(tr("Add measurements…"), this, [this, graph] { exports_->addData(graph, {}); });
    menu.addAction(tr("Export as a picture…"), this, [this, picture] { exports_->savePicture(picture); });
    menu.addAction(tr("Copy as a picture"), this, [picture] { Exports::copyPicture(picture); });
}

void GraphPanel::arrange()
{
    std::vector<GraphView*> stacked;
    std::vector<GraphView*> beside;
    int stackedReadout = 0;
    int besideReadout = 0;
    for (std::size_t i = 0; i < graphs_.size(); ++i) {
        const GraphSpec& spec = snapshot_->request.view.graphs[i];
        (spec.againstTime() ? stacked : beside).push_back(graphs_[i]);
        int& widest = spec.againstTime() ? stackedReadout : besideReadout;
        widest = std::max(widest, Readout::widthFor(spec));
    }
    const int besideCount = static_cast<int>(beside.size());
    // Those against time keep enough room to be read.
    const auto pixels = [](int size) { return static_cast<int>(size * magnification()); };
    const int most =
        std::clamp(width() - pixels(stackedReadout + 330), width() * 30 / 100, width() * 45 / 100);
    int besideWidth =
        besideCount == 0 ? 0 : std::min(most, std::max(pixels(330), height() / besideCount + 5 * gap));
    besideWidth = stacked.empty() ? width() : besideWidth + pixels(besideReadout / 2);

    const auto place = [&](const std::vector<GraphView*>& column, QRect area, int readoutWidth,
                           bool oneScale) {
        const int count = static_cast<int>(column.size());
        const int shared =
            area.height() - (oneScale ? static_cast<int>(GraphView::scaleHeight * magnification()) : 0);
        for (int i = 0; i < count; ++i) {
            const int top = shared * i / count;
            const int bottom = i == count - 1 ? area.height() : shared * (i + 1) / count;
            column[i]->setNeighbours(readoutWidth, !oneScale || i == count - 1);
            column[i]->setGeometry(area.left(), top, area.width(), bottom - top);
            column[i]->show();
        }
    };
    place(stacked, rect().adjusted(0, 0, -besideWidth, 0), stackedReadout, true);
    place(beside, rect().adjusted(width() - besideWidth, 0, 0, 0), besideReadout, false);
    addButton_->setVisible(snapshot_ && graphs_.empty());
    if (!stacked.empty()) {
        session_.player().setColumns(static_cast<int>(stacked[0]->plotArea().width()));
    }
}

void GraphPanel::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

} // namespace timestep
