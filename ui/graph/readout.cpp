#include "ui/graph/readout.h"

#include "engine/text/write_number.h"
#include "ui/graph/plot.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/theme.h"

namespace timestep {
namespace {

constexpr int columnWidth = 76;
constexpr int headerHeight = 18;

} // namespace

Readout::Readout(QWidget* parent) : QWidget(parent)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
}

int Readout::widthFor(std::size_t signalCount)
{
    return 4 * gap + columnWidth * static_cast<int>(signalCount);
}

void Readout::showSnapshot(std::shared_ptr<const Snapshot> snapshot, std::size_t graph)
{
    snapshot_ = std::move(snapshot);
    graph_ = graph;
    update();
}

void Readout::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    if (!snapshot_ || snapshot_->lanes.empty()) {
        return;
    }
    const std::vector<std::string>& keys = snapshot_->request.view.graphs[graph_].y;
    const auto rightOf = [&](std::size_t column) {
        return 2.0 * gap + columnWidth * static_cast<double>(column + 1);
    };
    const auto count = static_cast<double>(snapshot_->lanes.size());
    const double pitch = std::min(20.0, (height() - headerHeight) / count);
    double y = headerHeight + (height() - headerHeight - pitch * count) / 2;

    painter.setFont(typeface(Type::Small));
    Interval probedTimes;
    for (const LaneShot& lane : snapshot_->lanes) {
        probedTimes.include(lane.probed ? Interval{lane.probed->time, lane.probed->time} : Interval());
    }
    if (!probedTimes.empty()) {
        painter.setPen(theme().accent);
        drawFigures(painter, {rightOf(0), y - gap}, tr("at %1 s").arg(qt(readoutText(probedTimes.high))));
    }
    for (std::size_t column = probedTimes.empty() ? 0 : 1; keys.size() > 1 && column < keys.size();
         ++column) {
        QPen pen(theme().muted, 2, Qt::SolidLine, Qt::FlatCap);
        if (column > 0) {
            pen.setDashPattern({dashOf(column) / 2, 2.5});
        }
        painter.setPen(pen);
        painter.drawLine(QLineF(rightOf(column) - 42, y - gap, rightOf(column), y - gap));
    }

    painter.setFont(typeface(pitch < 16 ? Type::Small : Type::Body));
    for (const LaneShot& lane : snapshot_->lanes) {
        drawMarker(painter, lane.colour, {gap, y + pitch / 2}, std::min(4.5, pitch / 3),
                   theme().lanes[lane.colour]);
        const Reading& reading = lane.probed ? *lane.probed : lane.now;
        const bool blewUp = lane.status == Status::Diverged && reading.step == lane.now.step;
        painter.setPen(lane.probed ? theme().accent : theme().ink);
        for (std::size_t column = 0; column < keys.size(); ++column) {
            const double value = reading.row[snapshot_->lesson().signalIndex(keys[column])];
            drawFigures(painter, {rightOf(column), y + pitch / 2},
                        blewUp ? tr("blew up") : qt(readoutText(value)));
        }
        y += pitch;
    }
}

} // namespace timestep
