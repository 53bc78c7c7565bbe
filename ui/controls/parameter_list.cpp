#include "ui/controls/parameter_list.h"

#include "ui/lecture/stop_edits.h"
#include "ui/model/run_controls.h"
#include "ui/theme/widgets.h"
#include "workbench/document/edits.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>
#include <QVBoxLayout>

namespace timestep {
namespace {

QVBoxLayout* column(QWidget* parent)
{
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(gap - 2);
    return layout;
}

} // namespace

ParameterList::ParameterList(Session& session, bool isPresented)
    : session_(session), isPresented_(isPresented)
{
    column(this);
    connect(&session, &Session::presentChanged, this, &ParameterList::refresh);
    refresh();
}

std::vector<ParameterList::Target> ParameterList::wantedTargets() const
{
    const Experiment& experiment = session_.experiment();
    std::vector<Target> targets;
    for (const ParameterSpec& spec : session_.lesson().parameters) {
        const auto overrides = [&](const LaneSetup& lane) { return lane.overrides.contains(spec.key); };
        if (spec.onToolbar || session_.lesson().isSource(spec.key) ||
            (isPresented_ && !session_.view().pinned.contains(spec.key)) || !session_.matters(spec.matters)) {
            continue;
        }
        if (!std::ranges::all_of(experiment.lanes, overrides)) {
            targets.push_back({&spec});
        }
        // A lane's own choices are on its chip.
        for (std::size_t lane = 0; (spec.isNumber() || spec.isText()) && lane < experiment.lanes.size();
             ++lane) {
            if (overrides(experiment.lanes[lane])) {
                targets.push_back({&spec, lane, experiment.lanes[lane].colour});
            }
        }
    }
    return targets;
}

Value ParameterList::valueOf(const Target& target) const
{
    return (target.lane ? session_.presentOverrides(*target.lane) : session_.presentValues())
        .at(target.spec->key);
}

void ParameterList::edit(const Target& target, const Session::Change& change, bool ongoing)
{
    const QString gesture = qt(target.spec->key) + QString::number(target.lane.value_or(mostLanes));
    const Player& player = session_.player();
    const bool keepsTime = !player.isPlaying() && !player.hasEnded() && !session_.lesson().interaction.isGame;
    const auto rerun = [&](Document& document) { // so that what was being looked at can be compared
        const double time = document.time;
        change(document);
        document.time = keepsTime ? time : document.time;
    };
    session_.act(tr("change of %1").arg(qt(target.spec->label).toLower()), rerun,
                 ongoing ? gesture : QString());
}

void ParameterList::refresh()
{
    if (std::vector<Target> wanted = wantedTargets(); wanted != targets_) {
        targets_ = std::move(wanted);
        rebuild();
    }
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        controls_[i]->showValue(valueOf(targets_[i]), session_.view().drafts);
    }
    for (const auto& [button, action] : actions_) {
        button->setVisible(session_.matters(action->matters));
    }
}

void ParameterList::rebuild()
{
    for (ParameterControl* control : std::exchange(controls_, {})) {
        control->disconnect(this);
    }
    if (body_ != nullptr) {
        body_->hide();
        body_->deleteLater();
    }
    body_ = new QWidget;
    if (isPresented_) {
        rebuildPresented();
        return;
    }
    QVBoxLayout* main = column(body_);
    auto* folded = new QWidget(body_);
    QVBoxLayout* rest = column(folded);
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        const Target& target = targets_[i];
        QVBoxLayout& layout = target.spec->folded && !target.lane ? *rest : *main;
        if (target.lane && (i == 0 || targets_[i - 1].spec != target.spec)) {
            layout.addWidget(plainLabel(tr("%1, lane by lane").arg(qt(target.spec->label))));
        }
        layout.addWidget(makeControl(target));
    }
    addActions(*main);
    auto* lastRow = new QHBoxLayout;
    lastRow->setSpacing(2);
    main->addLayout(lastRow);
    if (!rest->isEmpty()) {
        const auto caption = [this] { return unfolded_ ? tr("Fewer settings") : tr("More settings"); };
        auto* more = new FlatButton(FlatButton::Look::Link, caption());
        lastRow->addWidget(more);
        connect(more, &FlatButton::clicked, this, [this, more, folded, caption] {
            unfolded_ = !unfolded_;
            folded->setVisible(unfolded_);
            more->setText(caption());
        });
    }
    lastRow->addStretch();
    if (std::ranges::any_of(targets_, [](const Target& target) { return target.spec->restarts; })) {
        lastRow->addWidget(new RestartMark);
        lastRow->addWidget(plainLabel(tr("restarts the run"), Type::Small, QPalette::PlaceholderText));
    }
    main->addWidget(folded);
    folded->setVisible(unfolded_ && !rest->isEmpty());
    layout()->addWidget(body_);
}

void ParameterList::rebuildPresented()
{
    const int inARow = arrangementOf(session_.experiment(), session_.view()) == Arrangement::Wide ? 3 : 2;
    auto* grid = new QGridLayout(body_);
    grid->setContentsMargins(3 * gap, 0, 3 * gap, targets_.empty() ? 0 : gap);
    grid->setHorizontalSpacing(4 * gap);
    for (int place = 0; const Target& target : targets_) {
        ParameterControl* control = makeControl(target);
        control->enlarge(controlScale());
        grid->addWidget(control, place / inARow, place % inARow);
        grid->setColumnStretch(place++ % inARow, 1);
    }
    layout()->addWidget(body_);
}

void ParameterList::addActions(QVBoxLayout& layout)
{
    actions_.clear();
    auto* grid = new QGridLayout;
    layout.addLayout(grid);
    for (const Action& action : session_.lesson().interaction.actions) {
        if (!action.whenSlow) {
            auto* button = new QPushButton(qt(action.label));
            button->setObjectName(button->text());
            button->setToolTip(qt(action.shortcut));
            connect(new QShortcut(QKeySequence(qt(action.shortcut)), button), &QShortcut::activated, button,
                    &QPushButton::click);
            const auto place = static_cast<int>(actions_.size());
            grid->addWidget(button, place / 2, place % 2);
            actions_.emplace_back(button, &action);
            connect(button, &QPushButton::clicked, this, [this, &action] { perform(session_, action); });
        }
    }
}

ParameterControl* ParameterList::makeControl(const Target& target)
{
    auto* control = new ParameterControl(*target.spec, target.colour);
    controls_.push_back(control);
    control->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(control, &QWidget::customContextMenuRequested, this, [this, control, key = target.spec->key] {
        const bool isPinned = session_.view().pinned.contains(key);
        popUpMenu(control, [&](QMenu& menu) {
            addTick(menu, tr("Keep when presenting"), isPinned,
                    [&session = session_, key, isPinned] { setPinned(session, key, !isPinned); });
        });
    });
    connect(control, &ParameterControl::released, this, [this] { session_.endGesture(); });
    connect(control, &ParameterControl::chosen, this, [this, target](const Value& value, bool ongoing) {
        const Value old = valueOf(target);
        const auto change = [&](Document& document) {
            if (target.spec->hasLines) {
                document.view.drafts.erase({target.colour, std::get<std::string>(old)});
                document.view.drafts.erase({target.colour, std::get<std::string>(value)});
            }
            if (value != old) {
                target.lane ? setInLane(document, *target.lane, target.spec->key, value)
                            : setShared(document, {{target.spec->key, value}});
            }
        };
        edit(target, change, ongoing);
    });
    connect(control, &ParameterControl::drafted, this, [this, target](const QString& text) {
        const auto good = std::get<std::string>(valueOf(target));
        edit(
            target,
            [&](Document& document) {
                document.view.drafts[{target.colour, good}] = text.left(longestDraft).toStdString();
            },
            true);
    });
    return control;
}

} // namespace timestep
