#include "ui/lecture/presenting.h"

#include "engine/sim/setup.h"
#include "ui/chart/chart.h"
#include "ui/controls/lesson_header.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

namespace timestep {

void turnPage(Session& session, int by)
{
    const Lecture& lecture = session.lecture();
    const std::vector<Preset>& presets = session.lesson().presets;
    const bool hasStops = !lecture.stops.empty();
    const std::optional<std::size_t> now = hasStops ? lecture.current : session.work().preset;
    const std::ptrdiff_t wanted = now ? static_cast<std::ptrdiff_t>(*now) + by : 0;
    if (wanted >= 0 && wanted < (hasStops ? std::ssize(lecture.stops) : std::ssize(presets))) {
        hasStops ? session.goToStop(wanted) : session.loadPreset(wanted);
    }
}

void beginLecture(Session& session)
{
    if (session.lecture().isJustOpened) {
        session.goToStop(0);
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
}

void PresentHeader::refresh()
{
    const Lecture& lecture = session_.lecture();
    const LessonSpec& lesson = session_.lesson();
    const std::optional<std::size_t> preset = session_.work().preset;
    if (lecture.current) {
        title_ = qt(lecture.stops[*lecture.current]->title);
        note_ = qt(lecture.stops[*lecture.current]->note).trimmed();
        place_ = QStringLiteral("%1 / %2").arg(*lecture.current + 1).arg(lecture.stops.size());
    } else {
        title_ =
            preset ? tr("%1: %2").arg(qt(lesson.title), qt(lesson.presets[*preset].title)) : qt(lesson.title);
        note_.clear();
        place_ = preset && lecture.stops.empty()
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
