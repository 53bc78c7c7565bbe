#pragma once

#include "ui/model/session.h"

#include <QTreeWidget>

namespace timestep {

/// The hits around the present time, in all lanes. Choosing one moves the timeline to it.
class EventTable : public QWidget {
    Q_OBJECT

public:
    EventTable(Session& session, QWidget* parent);
    QSize sizeHint() const override;

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Entry {
        std::size_t colour;
        double stepTime;
        const NamedEvent* event;
    };

    void refresh(const std::shared_ptr<const Snapshot>& shown);
    void fill(const std::vector<Entry>& entries);
    void fitToMagnification();

    Session& session_;
    QTreeWidget* table_ = nullptr;
    std::vector<std::tuple<std::size_t, double, double>> listed_;
    QElapsedTimer sinceFilled_;
};

} // namespace timestep
