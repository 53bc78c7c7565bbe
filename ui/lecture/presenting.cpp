#include "ui/lecture/presenting.h"

#include "ui/chart/chart.h"
#include "ui/controls/lesson_header.h"
#include "ui/model/navigation.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/document/setup.h"

namespace timestep {

void beginLecture(Session& session)
{
    if (session.stops().isJustOpened) {
        goToStop(session, 0);
    }
}

PresentHeader::PresentHeader(Session& session, QWidget* parent) : QWidget(parent), session_(session)
{
    setFixedHeight(10 * gap);
    auto* tools = new QHBoxLayout(this);
    tools->setAlignment(Qt::AlignRight | Qt::AlignTop);
    addToolButtons(*tools, session);
    connect(&session, &Session::changed, this, &PresentHeader::refresh);
    refresh();
    for (const LiveStop& stop : session.desk().stops->all) {
        prepared_.emplace(stop.work, stop.work->document);
    }
}

/// So that a run-through does not move the stops away from the times at which they make their points.
void PresentHeader::rewindWatchedStops()
{
    for (const LiveStop& stop : session_.stops().all) {
        const auto before = prepared_.find(stop.work);
        if (before != prepared_.end() && before->second.experiment == stop.work->document.experiment) {
            stop.work->document.time = before->second.time;
            stop.work->document.phase = before->second.phase;
            if (stop.work == &session_.work()) {
                session_.player().pause();
                session_.player().start(stop.work->document);
            }
        }
    }
}

void PresentHeader::refresh()
{
    const StopList& stops = session_.stops();
    const LessonSpec& lesson = session_.lesson();
    const std::optional<std::size_t> preset = session_.work().preset;
    if (session_.isAtStop()) {
        title_ = qt(stops.all[stops.place].title);
        note_ = qt(stops.all[stops.place].note).trimmed();
        place_ = QStringLiteral("%1 / %2").arg(stops.place + 1).arg(stops.all.size());
    } else {
        title_ =
            preset ? tr("%1: %2").arg(qt(lesson.title), qt(lesson.presets[*preset].title)) : qt(lesson.title);
        note_.clear();
        place_ = preset && stops.empty()
                     ? QStringLiteral("%1 / %2").arg(*preset + 1).arg(lesson.presets.size())
                     : QString();
    }
    setAccessibleName(title_);
    setAccessibleDescription(note_);
    update();
}

void PresentHeader::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QRectF room = QRectF(magnify(painter, *this)).adjusted(3 * gap, gap / 2.0, -2 * gap, 1000);
    painter.setFont(typeface(Type::Body));
    painter.setPen(theme().muted);
    const double forTools = 10 * gap / magnification();
    painter.drawText(room.adjusted(0, 4, -forTools, 0), Qt::AlignRight, place_);
    painter.setFont(typeface(Type::Title, title_));
    painter.setPen(theme().ink);
    painter.drawText(room, painter.fontMetrics().elidedText(
                               title_, Qt::ElideRight, static_cast<int>(room.width() - forTools) - 7 * gap));
    room.setTop(room.top() + painter.fontMetrics().height() + 2);
    if (!note_.isEmpty()) {
        painter.setFont(typeface(Type::Body, note_));
        const QRectF box(room.topLeft(), QSizeF(room.width(), 4 * painter.fontMetrics().lineSpacing()));
        QRectF used;
        painter.drawText(box, Qt::TextWordWrap, note_, &used);
        room.setTop(room.top() + std::min(used.height(), box.height()) + 2);
    }
    std::vector<LegendItem> lanes;
    const Experiment& experiment = session_.experiment();
    for (std::size_t lane = 0; experiment.lanes.size() > 1 && lane < experiment.lanes.size(); ++lane) {
        if (const LaneSetup& setup = experiment.lanes[lane]; !setup.hidden) {
            lanes.push_back({qt(experiment.laneName(lane)), theme().lanes[setup.colour], setup.colour});
        }
    }
    setFixedHeight(static_cast<int>((room.top() + paintLegend(painter, lanes, room)) * magnification()));
}

} // namespace timestep
