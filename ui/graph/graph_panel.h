#pragma once

#include "ui/graph/graph_view.h"
#include "ui/model/session.h"

#include <QMenu>

namespace timestep {

class Exports;

/// The view's graphs: those against time stacked on one axis, and any others in a column beside them.
class GraphPanel : public QWidget {
    Q_OBJECT

public:
    explicit GraphPanel(Session& session, Exports* exports = nullptr);

    void showSnapshot(const std::shared_ptr<const Snapshot>& snapshot);
    const std::vector<GraphView*>& graphs() const { return graphs_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addGraph();
    void addOutsideWorld(QMenu& menu, std::size_t graph);
    void arrange();

    Session& session_;
    Exports* exports_;
    std::shared_ptr<const Snapshot> snapshot_;
    std::vector<GraphView*> graphs_;
    FlatButton* addButton_;
};

} // namespace timestep
