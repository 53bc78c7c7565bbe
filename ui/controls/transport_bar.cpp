#include "ui/controls/transport_bar.h"

#include "ui/theme/glyphs.h"
#include "ui/theme/widgets.h"
#include "workbench/text/round.h"
#include "workbench/text/write_number.h"

#include <QComboBox>
#include <QHBoxLayout>

namespace timestep {
namespace {

constexpr int timelineStops = 100'000;
constexpr int clockWidth = 26 * gap;

} // namespace

TransportBar::TransportBar(Player& player, const RunActions& actions)
    : player_(player), timeline_(new Slider), clock_(new QWidget), speeds_(new QComboBox)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(3 * gap - 4, gap, 2 * gap, gap);
    row->setSpacing(gap / 2);
    const auto addButton = [&](FlatButton::Look look, const char* icon, QAction* action) {
        auto* button = new FlatButton(look, icon);
        button->standFor(action);
        row->addWidget(button);
        return button;
    };
    addButton(FlatButton::Look::Icon, "restart", actions.restart);
    addButton(FlatButton::Look::Icon, "step-back", actions.stepBack)->setAutoRepeat(true);
    FlatButton* play = addButton(FlatButton::Look::Round, "play", actions.play);
    addButton(FlatButton::Look::Icon, "step", actions.step)->setAutoRepeat(true);
    row->addSpacing(gap);
    row->addWidget(timeline_, 1);
    clock_->setFixedWidth(clockWidth);
    row->addWidget(clock_);
    row->addWidget(speeds_);
    addTimeline();
    addSpeeds(actions);

    connect(&player, &Player::playingChanged, play,
            [play](bool playing) { play->setIconName(playing ? "pause" : "play"); });
    connect(&player, &Player::shown, this, &TransportBar::showSnapshot);
}

void TransportBar::addTimeline()
{
    timeline_->setObjectName("timeline");
    timeline_->setAccessibleName(tr("Timeline"));
    timeline_->setRange(0, timelineStops);
    timeline_->setSingleStep(timelineStops / 100);
    timeline_->setPageStep(timelineStops / 10);
    connect(timeline_, &QSlider::valueChanged, this,
            [this](int stop) { player_.seek(length_ * stop / timelineStops); });
    connect(timeline_, &QSlider::sliderPressed, this, [this] {
        resume_ = player_.isPlaying();
        player_.pause();
    });
    connect(timeline_, &QSlider::sliderReleased, this, [this] {
        if (resume_ && !(player_.snapshot() && player_.snapshot()->ended)) {
            player_.play();
        }
    });
}

void TransportBar::addSpeeds(const RunActions& actions)
{
    speeds_->setObjectName("speed");
    speeds_->setToolTip(tr("Playback speed. It never changes a result."));
    speeds_->setAccessibleName(tr("Playback speed"));
    for (const double speed : {0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 100.0}) {
        speeds_->addItem(qt(numberText(speed) + "×"), speed);
    }
    const auto showSpeed = [this](double speed) {
        int index = 0;
        while (index + 1 < speeds_->count() && speeds_->itemData(index).toDouble() < speed) {
            ++index;
        }
        if (const double listed = speeds_->itemData(index).toDouble();
            listed != speed && (speed > 100 || (speed > 0 && speed < 0.01))) {
            const QSignalBlocker quiet(speeds_); // a typed model may span years, or microseconds
            index += listed < speed ? 1 : 0;
            speeds_->insertItem(index, qt(numberText(speed) + "×"), speed);
        }
        speeds_->setCurrentIndex(index);
    };
    showSpeed(player_.speed());
    connect(&player_, &Player::speedChanged, this, showSpeed);
    connect(speeds_, &QComboBox::currentIndexChanged, this,
            [this] { player_.setSpeed(speeds_->currentData().toDouble()); });
    const auto shift = [this](int by) {
        speeds_->setCurrentIndex(std::clamp(speeds_->currentIndex() + by, 0, speeds_->count() - 1));
    };
    connect(actions.slower, &QAction::triggered, this, [shift] { shift(-1); });
    connect(actions.faster, &QAction::triggered, this, [shift] { shift(1); });
}

void TransportBar::showSnapshot(const std::shared_ptr<const Snapshot>& shown)
{
    const Snapshot& snapshot = *shown;
    if (!timeline_->isSliderDown()) {
        length_ = std::max(snapshot.recordedTime, snapshot.request.window.high);
        const QSignalBlocker quiet(timeline_);
        timeline_->setValue(static_cast<int>(std::lround(snapshot.clock / length_ * timelineStops)));
    }
    clock_->setFixedWidth(static_cast<int>(clockWidth * controlScale()));
    update(clock_->geometry());
}

QString TransportBar::statusText() const
{
    const Snapshot& snapshot = *player_.snapshot();
    if (const auto progress = player_.progress()) {
        return tr("%1%, Esc stops").arg(static_cast<int>(100 * *progress));
    }
    if (const auto speed = player_.slowedTo()) {
        return tr("slowed to %1×").arg(qt(numberText(*speed, 1)));
    }
    Step step = 0;
    for (const LaneShot& lane : snapshot.lanes) {
        step = std::max(step, lane.now.step);
    }
    return tr("step %1").arg(step);
}

void TransportBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(0, 0, width(), 1, theme().border);
    if (!player_.snapshot()) {
        return;
    }
    const Snapshot& snapshot = *player_.snapshot();
    int decimals = 3; // more if a step would not show in three
    double clock = snapshot.clock;
    for (const LaneShot& lane : snapshot.lanes) {
        clock = lane.frame.secretFrom ? lane.now.time : clock; // a walk-through starts before its impact
        decimals = std::max(decimals, -decimalExponent(snapshot.request.experiment->laneStep(lane.index)));
    }
    const QString time = qt(withUnit(fixedText(clock, decimals), "s"));
    const QPointF middle(std::max<double>(11 * gap, 9 * static_cast<double>(time.size())), 0);
    painter.setClipRect(clock_->geometry());
    painter.translate(clock_->x(), height() / 2.0);
    painter.scale(controlScale(), controlScale());
    painter.setFont(typeface(Type::Strong));
    painter.setPen(theme().ink);
    drawFigures(painter, middle, time);
    painter.setFont(typeface(Type::Small));
    painter.setPen(player_.progress() || player_.slowedTo() ? theme().error : theme().muted);
    drawFigures(painter, middle + QPointF(gap + 4, 0), statusText(), Qt::AlignLeft);
}

} // namespace timestep
