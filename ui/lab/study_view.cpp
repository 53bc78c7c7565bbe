#include "ui/lab/study_view.h"

#include "ui/lab/study_sheets.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/document/edits.h"

#include <QMouseEvent>

namespace timestep {

StudyView::StudyView(Session& session)
    : session_(session), stop_(new FlatButton(FlatButton::Look::Link, {}, this))
{
    setAccessibleName(tr("Study"));
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    stop_->setObjectName("stop study");
    stop_->hide();
    ticker_.setInterval(100);
    connect(&ticker_, &QTimer::timeout, this, &StudyView::showProgress);
    connect(stop_, &FlatButton::clicked, this, [this] {
        runner_.cancel();
        findings_.reset();
        message_ = tr("Stopped. It runs again when anything changes.");
        update();
    });
    connect(&runner_, &StudyRunner::found, this, [this](std::shared_ptr<const Findings> findings) {
        if (asked_ && findings->document.view.study == asked_->view.study &&
            findings->document.experiment.lesson == asked_->experiment.lesson) {
            findings_ = std::move(findings);
            setAccessibleDescription(summaryOf(*findings_));
        }
        showProgress();
        update();
    });
    connect(&runner_, &StudyRunner::refused, this, [this](const QString& reason) {
        findings_.reset();
        message_ = reason;
        update();
    });
    connect(&session, &Session::changed, this, &StudyView::refresh);
    connect(&session.player(), &Player::shown, this, &StudyView::refresh);
    refresh();
}

void StudyView::refresh()
{
    Document wanted = session_.document();
    if (wanted.view.study == Study::Graphs) {
        runner_.cancel();
        asked_.reset();
        return;
    }
    if (wanted.view.study != Study::Scoreboard) {
        restart(wanted);
    }
    const bool isSameKind = asked_ && asked_->view.study == wanted.view.study &&
                            asked_->experiment.lesson == wanted.experiment.lesson;
    if (isSameKind && asked_->experiment == wanted.experiment && asked_->time == wanted.time &&
        asked_->view.sweep == wanted.view.sweep && asked_->view.byEvaluations == wanted.view.byEvaluations &&
        asked_->span() == wanted.span()) {
        return;
    }
    if (!isSameKind) {
        runner_.cancel();
        findings_.reset();
        update();
    }
    message_.clear();
    asked_ = wanted;
    runner_.ask(wanted);
    if (!ticker_.isActive()) {
        ticker_.start();
    }
}

void StudyView::showProgress()
{
    const std::optional<double> done = runner_.progress();
    stop_->setText(tr("%1% done: stop").arg(std::lround(100 * done.value_or(0))));
    stop_->setGeometry(QRect(QPoint(width() - stop_->sizeHint().width() - 2 * gap, 0), stop_->sizeHint()));
    if (stop_->isVisible() != done.has_value()) {
        stop_->setVisible(done.has_value());
        update();
    }
    if (!runner_.isBusy()) {
        ticker_.stop();
    }
}

void StudyView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QRectF area = magnify(painter, *this).adjusted(3 * gap, 2, -gap, -2);
    plots_.clear();
    if (findings_) {
        painter.setOpacity(runner_.progress() ? 0.35 : 1); // it is out of date
        plots_ = paintFindings(painter, *findings_, area);
    } else {
        painter.setPen(theme().muted);
        painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, message_);
    }
}

std::optional<std::size_t> StudyView::mapAt(QPointF pixel) const
{
    for (std::size_t i = 0; findings_ && !findings_->settings.empty() && i < plots_.size(); ++i) {
        const std::vector<std::size_t> lanes = shownLanes(findings_->document.experiment);
        if (i < lanes.size() && plots_[i].adjusted(-gap, -gap, gap, gap).contains(pixel) &&
            findings_->settings[lanes[i]]) {
            return i;
        }
    }
    return std::nullopt;
}

void StudyView::mousePressEvent(QMouseEvent* event)
{
    dragged_ = mapAt(unmagnified(*event));
    mouseMoveEvent(event);
}

void StudyView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF at = unmagnified(*event);
    setCursor(dragged_ ? Qt::ClosedHandCursor : mapAt(at) ? Qt::OpenHandCursor : Qt::ArrowCursor);
    if (!dragged_ || *dragged_ >= plots_.size() || !mapAt(plots_[*dragged_].center())) {
        return;
    }
    const QRectF plot = plots_[*dragged_];
    const std::size_t lane = shownLanes(findings_->document.experiment)[*dragged_];
    const Vec2 wanted{(at.x() - plot.left()) / plot.width() * StabilityMap::area.x.high,
                      (plot.bottom() - at.y()) / plot.height() * StabilityMap::area.y.high};
    const Parameters changes = findings_->settings[lane]->changesFor(wanted);
    if (lane < session_.experiment().lanes.size()) {
        session_.edit(
            tr("drag"), [&](Document& document) { setFromLane(document, lane, changes); }, "stability");
    }
}

void StudyView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    dragged_.reset();
    session_.endGesture();
}

} // namespace timestep
