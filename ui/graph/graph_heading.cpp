#include "ui/graph/graph_heading.h"

#include "ui/graph/graph_words.h"
#include "ui/raster/stroke.h"
#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"

#include <QPainter>

namespace timestep {

namespace {

constexpr int headingLine = 17;
constexpr int headingTop = 2;
constexpr int headingButton = 20;
constexpr int sampleWidth = 22;

} // namespace

GraphHeading::GraphHeading(QWidget* parent)
    : QWidget(parent), title_(new FlatButton(FlatButton::Look::Title, {}, this)),
      dismiss_(new FlatButton(FlatButton::Look::Icon, "close", this)),
      enlarge_(new FlatButton(FlatButton::Look::Icon, {}, this))
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setCursor(Qt::ArrowCursor);
    title_->setToolTip(tr("Choose what this graph shows"));
    dismiss_->setToolTip(tr("Stop measuring"));
    dismiss_->setAccessibleName(dismiss_->toolTip());
    dismiss_->hide();
    enlarge_->setObjectName("enlarge graph");
    setEnlarged(false);
    connect(title_, &FlatButton::clicked, this, [this] { emit menuWanted(title_); });
    connect(dismiss_, &FlatButton::clicked, this, &GraphHeading::dismissed);
    connect(enlarge_, &FlatButton::clicked, this, &GraphHeading::enlarged);
}

void GraphHeading::setEnlarged(bool enlarged)
{
    enlarge_->setIconName(enlarged ? "shrink" : "enlarge");
    enlarge_->setAccessibleName(enlarged ? tr("Give the window back")
                                         : tr("Give this graph the whole window"));
    enlarge_->setToolTip(enlarge_->accessibleName());
}

void GraphHeading::showSnapshot(const Snapshot& snapshot, std::size_t graph)
{
    const GraphSpec& spec = snapshot.request.view.graphs[graph];
    readouts_ = readoutsOf(snapshot, graph);
    misfit_ =
        spec.data ? "● " + qt(spec.data->name + ": " + misfitText(snapshot, graph)).simplified() : QString();
    marksLanes_ = !snapshot.experiment().hasLoneLane();
    dismiss_->setVisible(!spec.measured.empty());
    title_->setText(readouts_[0].name);
    title_->setInk(readouts_[0].ink);
    placeButtons();
    update();
}

std::vector<GraphHeading::Place> GraphHeading::flow(int width) const
{
    const double cellWidth = marksLanes_ ? 63 : 54;
    const double right = width - headingButton - (dismiss_->isHidden() ? 0 : headingButton);
    QPointF at(gap, headingTop);
    const auto take = [&](double wide, double wanted) {
        if (at.x() > gap && at.x() + wanted > right) {
            at = {gap, at.y() + headingLine};
        }
        const QRectF box(at, QSizeF(std::min(wide, right - gap), headingLine));
        at.rx() += box.width();
        return box;
    };
    std::vector<Place> places;
    for (const Readout& readout : readouts_) {
        const double name =
            QFontMetrics(typeface(Type::Heading, readout.name)).horizontalAdvance(readout.name) +
            (places.empty() ? 3 * gap + 1 : gap + 2) + (readout.sample ? sampleWidth : 0);
        const double cells = cellWidth * static_cast<double>(readout.cells.size());
        Place& place = places.emplace_back(Place{take(name, name + cells)});
        for (std::size_t i = 0; i < readout.cells.size(); ++i) { // they stay together if they can
            place.cells.push_back(take(cellWidth, i == 0 ? cells : cellWidth));
        }
    }
    if (!misfit_.isEmpty()) {
        places.push_back({take(right, right)});
    }
    return places;
}

int GraphHeading::heightFor(int width) const
{
    const std::vector<Place> places = flow(width);
    return places.empty()
               ? headingTop + headingLine
               : qRound((places.back().cells.empty() ? places.back().name : places.back().cells.back())
                            .bottom());
}

void GraphHeading::placeButtons()
{
    const int across = unmagnified(*this).width();
    enlarge_->setGeometry(magnified(QRectF(across - headingButton - 2, 1, headingButton, headingButton)));
    dismiss_->setGeometry(enlarge_->geometry().translated(-enlarge_->width(), 0));
    if (!readouts_.empty()) {
        title_->setGeometry(
            magnified(flow(across)[0].name.adjusted(readouts_[0].sample ? sampleWidth : 0, 0, 0, 0)));
    }
}

void GraphHeading::resizeEvent(QResizeEvent* /*event*/)
{
    placeButtons();
}

void GraphHeading::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    const std::vector<Place> places = flow(magnify(painter, *this).width());
    const auto write = [&](const QRectF& box, const QString& text, const QColor& ink) {
        painter.setFont(typeface(Type::Heading, text));
        painter.setPen(ink);
        painter.drawText(
            box.adjusted(gap / 2.0, 0, 0, 0), Qt::AlignVCenter,
            painter.fontMetrics().elidedText(text, Qt::ElideRight, qRound(box.width()) - gap / 2));
    };
    for (std::size_t i = 0; i < readouts_.size(); ++i) {
        const Readout& readout = readouts_[i];
        const QRectF name = places[i].name;
        if (const double y = name.center().y(); readout.sample) {
            paintStroke(painter, {{readout.sample->colour.rgba(), 2, readout.sample->dash},
                                  {{name.left() + 2, y}, {name.left() + sampleWidth, y}}});
        }
        if (i > 0) { // the first is a button
            write(name.adjusted(readout.sample ? sampleWidth : 0, 0, 0, 0), readout.name, readout.ink);
        }
        for (std::size_t lane = 0; lane < readout.cells.size(); ++lane) {
            const auto& [text, style] = readout.cells[lane];
            const QPointF left(places[i].cells[lane].left(), places[i].cells[lane].center().y());
            if (marksLanes_) {
                drawMarker(painter, style.marker, left + QPointF(5, 0), 3.5, style.colour);
            }
            constexpr double lettersThatFit = 7;
            painter.setFont(
                scaledBy(typeface(Type::Small),
                         std::clamp(lettersThatFit / static_cast<double>(text.size()), 0.76, 1.0)));
            painter.setPen(readout.isProbed ? theme().accent : theme().ink);
            drawFigures(painter, left + QPointF(marksLanes_ ? 12 : 2, 0), text, Qt::AlignLeft);
        }
    }
    if (!misfit_.isEmpty()) {
        write(places.back().name, misfit_, theme().ink);
    }
}

} // namespace timestep
