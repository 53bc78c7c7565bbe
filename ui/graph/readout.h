#pragma once

#include "workbench/run/snapshot.h"

#include <QWidget>

namespace timestep {

class FlatButton;

/// Beside a graph, each lane's value now or at the time under the pointer, and its measured slope and area.
class Readout : public QWidget {
    Q_OBJECT

public:
    explicit Readout(QWidget* parent);

    static int widthFor(const GraphSpec& graph);
    void showSnapshot(std::shared_ptr<const Snapshot> snapshot, std::size_t graph);

    struct Column {
        QString heading;
        std::optional<std::size_t> dashed; ///< headed by a sample of this signal's line
        QStringList cells;                 ///< one for each lane
        bool probed = false;
    };

    std::vector<Column> columns() const;

signals:
    void dismissed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Column valueColumn(std::size_t order) const;
    void addMeasureColumns(std::vector<Column>& columns) const;
    const GraphSpec& spec() const { return snapshot_->request.view.graphs[graph_]; }

    std::shared_ptr<const Snapshot> snapshot_;
    std::size_t graph_ = 0;
    FlatButton* dismiss_;
};

} // namespace timestep
