#include "ui/graph/readout.h"

#include "ui/graph/plot.h"
#include "ui/raster/stroke.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"
#include "workbench/text/write_number.h"

namespace timestep {
namespace {

constexpr int columnWidth = 76;
constexpr int headerHeight = 18;

void paintHeading(QPainter& painter, QPointF right, const Readout::Column& column)
{
    painter.setFont(typeface(Type::Small));
    painter.setPen(column.probed ? theme().accent : theme().muted);
    if (!column.heading.isEmpty()) {
        drawFigures(painter, right,
                    painter.fontMetrics().elidedText(column.heading, Qt::ElideLeft, columnWidth));
    } else if (column.dashed) {
        paintStroke(painter, {{theme().muted.rgba(), 2, dashOf(*column.dashed)},
                              {{right.x() - 42, right.y()}, {right.x(), right.y()}}});
    }
}

} // namespace

Readout::Readout(QWidget* parent)
    : QWidget(parent), dismiss_(new FlatButton(FlatButton::Look::Icon, "close", this))
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setCursor(Qt::ArrowCursor);
    dismiss_->setGeometry(0, 0, 22, 22);
    dismiss_->setToolTip(tr("Stop measuring"));
    dismiss_->setAccessibleName(dismiss_->toolTip());
    connect(dismiss_, &FlatButton::clicked, this, &Readout::dismissed);
}

int Readout::widthFor(const GraphSpec& graph)
{
    const int columns =
        (graph.againstTime() ? static_cast<int>(graph.y.size()) : 0) + (graph.measured.empty() ? 0 : 2);
    return columns == 0 ? 0 : 4 * gap + columnWidth * columns;
}

void Readout::showSnapshot(std::shared_ptr<const Snapshot> snapshot, std::size_t graph)
{
    snapshot_ = std::move(snapshot);
    graph_ = graph;
    dismiss_->setVisible(!spec().measured.empty());
    update();
}

Readout::Column Readout::valueColumn(std::size_t order) const
{
    Column column{.dashed = spec().y.size() > 1 ? std::optional(order) : std::nullopt};
    double probedTime = 0;
    // What is left by rounding, beside the sizes that the signal has had, reads as nothing.
    double noise = 0;
    for (const Curve& curve : snapshot_->graphs[graph_]) {
        const bool counts = !spec().logY && curve.order == order && !snapshot_->lanes[curve.lane].runaway;
        noise = std::max(noise, counts ? 1e-12 * curve.extent.y.magnitude() : 0);
    }
    for (const LaneShot& lane : snapshot_->lanes) {
        const Reading& reading = lane.probed ? *lane.probed : lane.now;
        const double value = reading.row[snapshot_->experiment().signalIndex(spec().y[order])];
        const bool blewUp = lane.status == Status::Diverged && reading.step == lane.now.step;
        column.cells << (spec().concealed ? "?"
                         : blewUp         ? tr("blew up")
                         : std::ranges::count(lane.lacking, spec().y[order]) > 0
                             ? "–"
                             : qt(readoutText(std::abs(value) < noise ? 0 : value)));
        column.probed = lane.probed.has_value();
        probedTime = std::max(probedTime, reading.time);
    }
    column.heading = column.probed && order == 0 ? tr("at %1 s").arg(qt(readoutText(probedTime))) : QString();
    return column;
}

void Readout::addMeasureColumns(std::vector<Column>& columns) const
{
    const std::string& y = snapshot_->experiment().signal(spec().y[0]).unit;
    const std::string x = spec().againstTime() ? "s" : snapshot_->experiment().signal(spec().x).unit;
    Column slope{tr("slope %1").arg(qt(slopeUnit(y, x)))};
    Column area{tr("area %1").arg(qt(areaUnit(y, x)))};
    for (const Curve& curve : snapshot_->graphs[graph_]) {
        if (!curve.exact && curve.order == 0) {
            const auto& measured = curve.measured;
            const QString about = measured && measured->estimated ? "≈" : "";
            slope.cells << (measured && measured->slope() ? about + qt(readoutText(*measured->slope()))
                                                          : "–");
            area.cells << (measured ? about + qt(readoutText(measured->area)) : "–");
        }
    }
    columns.insert(columns.end(), {slope, area});
}

std::vector<Readout::Column> Readout::columns() const
{
    std::vector<Column> all;
    for (std::size_t order = 0; spec().againstTime() && order < spec().y.size(); ++order) {
        all.push_back(valueColumn(order));
    }
    if (!spec().measured.empty() && !spec().concealed) {
        addMeasureColumns(all);
    }
    return all;
}

void Readout::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    if (!snapshot_ || snapshot_->lanes.empty()) {
        return;
    }
    const std::vector<Column> all = columns();
    // A short graph gives the rows the room of headings that it does not have.
    const double whole = magnify(painter, *this).height();
    const bool isHeaded = std::ranges::any_of(
        all, [](const Column& column) { return column.dashed || !column.heading.isEmpty(); });
    const double least = 14.0 * static_cast<double>(snapshot_->lanes.size());
    const double header = isHeaded ? headerHeight : std::clamp<double>(whole - least, 0, headerHeight);
    const double room = whole - header;
    const auto count = static_cast<double>(snapshot_->lanes.size());
    const double pitch = std::min(20.0, room / count);
    const double top = header + (room - pitch * count) / 2;
    const auto middleOf = [&](qsizetype row) { return top + pitch * (static_cast<double>(row) + 0.5); };
    for (qsizetype row = 0; row < std::ssize(snapshot_->lanes); ++row) {
        const std::size_t colour = snapshot_->lanes[row].colour;
        drawMarker(painter, colour, {gap, middleOf(row)}, std::min(4.5, pitch / 3), theme().lanes[colour]);
    }
    double right = 2 * gap;
    for (const Column& column : all) {
        right += columnWidth;
        paintHeading(painter, {right, top - gap}, column);
        painter.setFont(
            scaledBy(typeface(pitch < 16 ? Type::Small : Type::Body), std::clamp(pitch / 12, 0.6, 1.0)));
        painter.setPen(column.probed ? theme().accent : theme().ink);
        for (qsizetype row = 0; row < column.cells.size(); ++row) {
            drawFigures(painter, {right, middleOf(row)}, column.cells[row]);
        }
    }
}

} // namespace timestep
