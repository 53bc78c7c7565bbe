#include "ui/graph/graph_panel.h"

#include "ui/files/exports.h"
#include "ui/graph/graph_menu.h"
#include "ui/scene/spoken.h"
#include "ui/theme/widgets.h"
#include "workbench/document/edits.h"

#include <numeric>

namespace timestep {

namespace {

/// The number of columns that leaves a graph of a good shape largest.
int columnsOfGraphs(int count, QSize area)
{
    const auto scale = [&](int columns) {
        const int rows = (count + columns - 1) / columns;
        const double tidiness = rows * columns == count ? 1 : 0.7;
        return tidiness * std::min(area.width() / (1.7 * columns), area.height() / static_cast<double>(rows));
    };
    int best = 1;
    for (int columns = 2; columns <= count; ++columns) {
        best = scale(columns) > scale(best) ? columns : best;
    }
    return best;
}

} // namespace

GraphPanel::GraphPanel(Session& session, Exports* exports)
    : session_(session), exports_(exports),
      addButton_(new FlatButton(FlatButton::Look::Link, tr("+ Add a graph"), this))
{
    setMinimumSize(200, 120);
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
        if (one.data && other.data &&
            one.data->shift != other.data->shift) { // and under points that are dragged
            one.data = other.data;
        }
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
    if (otherRun && std::ranges::none_of(graphs_, &GraphView::isMeasuring)) {
        std::ranges::for_each(graphs_, &GraphView::clear);
    }
    for (std::size_t i = 0; i < graphs_.size(); ++i) {
        graphs_[i]->showSnapshot(snapshot);
        if (!session_.player().isPlaying()) {
            graphs_[i]->setAccessibleDescription(spokenGraph(*snapshot, i));
        }
    }
    if (otherRun || before->request.view != snapshot->request.view || !session_.player().isPlaying()) {
        arrange();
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
    connect(graph, &GraphView::fitWanted, this, [this] { exports_->askToFit(); });
    connect(graph, &GraphView::dataDragged, this, [this, index](Vec2 by) {
        if (const std::vector<GraphSpec>& specs = session_.view().graphs;
            index < specs.size() && specs[index].data) {
            const Vec2 shift = specs[index].data->shift - by;
            session_.edit(
                tr("move of the measurements"),
                [&](Document& document) { shiftData(document, index, shift); }, "data");
        }
    });
    connect(graph, &GraphView::revealed, this, [this] { reveal(session_); });
    connect(
        graph, &GraphView::dataDropped, this,
        [this, index](const QString& path) { exports_->addData(index, path); }, Qt::QueuedConnection);
    connect(&graph->heading(), &GraphHeading::enlarged, this, [this, index] { emit enlarged(index); });
    connect(&graph->heading(), &GraphHeading::menuWanted, this, [this, index](QWidget* anchor) {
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
    menu.addAction(tr("Paste measurements"), this, [this, graph] { exports_->pasteData(graph); });
    menu.addAction(tr("Export as a picture…"), this, [this, picture] { exports_->savePicture(picture); });
    menu.addAction(tr("Copy as a picture"), this, [this, picture] { exports_->copyPicture(picture); });
}

void GraphPanel::showOnly(std::optional<std::size_t> graph)
{
    only_ = graph;
    arrange();
}

void GraphPanel::arrange()
{
    addButton_->setVisible(snapshot_ && graphs_.empty());
    std::vector<std::size_t> shown;
    for (std::size_t i = 0; i < graphs_.size(); ++i) {
        graphs_[i]->setVisible(only_ == i || !only_ || *only_ >= graphs_.size());
        graphs_[i]->heading().setEnlarged(only_ == i);
        if (!graphs_[i]->isHidden()) {
            shown.push_back(i);
        }
    }
    if (shown.empty()) {
        return;
    }
    const auto count = static_cast<int>(shown.size());
    const int columns = columnsOfGraphs(count, size());
    std::vector<int> headings((count + columns - 1) / columns); // the tallest in each row
    for (int i = 0; i < count; ++i) {
        headings[i / columns] =
            std::max(headings[i / columns],
                     graphs_[shown[i]]->heading().heightFor(qRound(width() / magnification() / columns)));
    }
    for (int column = 0; column < columns; ++column) {
        std::vector<std::size_t> own;
        for (int i = column; i < count; i += columns) {
            own.push_back(shown[i]);
        }
        const int left = width() * column / columns;
        arrangeColumn(own, {left, 0, width() * (column + 1) / columns - left, height()}, headings);
    }
    session_.player().setColumns(
        qRound(graphs_[shown[0]]->plotArea().width() * std::max(1.0, magnification())));
}

/// The plots get equal heights, however many lines their headings take.
void GraphPanel::arrangeColumn(const std::vector<std::size_t>& column, const QRect& area,
                               const std::vector<int>& headings)
{
    const std::vector<GraphSpec>& specs = snapshot_->request.view.graphs;
    std::vector<double> margins;
    for (std::size_t row = 0; row < column.size(); ++row) {
        GraphView& graph = *graphs_[column[row]];
        const bool sharesTimes = row + 1 < column.size() && specs[column[row]].againstTime() &&
                                 specs[column[row + 1]].againstTime();
        const int heading = headings[row];
        graph.setMargins(heading, !sharesTimes);
        margins.push_back(magnification() * (heading + (sharesTimes ? 0 : GraphView::scaleHeight)));
    }
    const double used =
        area.height() * static_cast<double>(column.size()) / static_cast<double>(headings.size());
    const double each =
        (used - std::reduce(margins.begin(), margins.end())) / static_cast<double>(column.size());
    double top = 0;
    for (std::size_t row = 0; row < column.size(); ++row) {
        const double bottom = top + margins[row] + each;
        graphs_[column[row]]->setGeometry(area.left(), qRound(top), area.width(),
                                          qRound(bottom) - qRound(top));
        top = bottom;
    }
}

void GraphPanel::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

} // namespace timestep
