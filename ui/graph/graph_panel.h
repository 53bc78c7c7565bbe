#pragma once

#include "ui/graph/graph_view.h"
#include "ui/model/session.h"

#include <QMenu>

namespace timestep {

class Exports;

/// The view's graphs, in whatever grid shows them largest.
class GraphPanel : public QWidget {
    Q_OBJECT

public:
    explicit GraphPanel(Session& session, Exports* exports = nullptr);

    void showSnapshot(const std::shared_ptr<const Snapshot>& snapshot);
    const std::vector<GraphView*>& graphs() const { return graphs_; }

    /// Shows just one of them, or with none, all.
    void showOnly(std::optional<std::size_t> graph);

signals:
    void enlarged(std::size_t graph);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addGraph();
    void addOutsideWorld(QMenu& menu, std::size_t graph);
    void arrange();
    void arrangeColumn(const std::vector<std::size_t>& column, const QRect& area,
                       const std::vector<int>& headings);

    Session& session_;
    Exports* exports_;
    std::shared_ptr<const Snapshot> snapshot_;
    std::vector<GraphView*> graphs_;
    std::optional<std::size_t> only_;
    FlatButton* addButton_;
};

} // namespace timestep
