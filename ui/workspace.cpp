#include "ui/workspace.h"

#include "ui/controls/source_pane.h"
#include "ui/controls/tool_bar.h"
#include "ui/graph/graph_panel.h"
#include "ui/lab/study_panel.h"
#include "ui/scene/event_table.h"
#include "ui/scene/scene_view.h"
#include "ui/theme/widgets.h"

#include <QMenu>
#include <QVBoxLayout>

namespace timestep {

void fillArrangementMenu(QMenu& menu, Session& session)
{
    for (const auto& [arrangement, text] :
         {std::pair{Arrangement::Wide, Workspace::tr("The scene over the graphs")},
          {Arrangement::Tall, Workspace::tr("The scene beside the graphs")},
          {Arrangement::Stage, Workspace::tr("A large scene, and small graphs")}}) {
        const auto choose = [chosen = arrangement](Document& document) {
            document.view.arrangement = chosen;
            document.view.study = Study::Graphs;
        };
        addTick(menu, text, arrangement == arrangementOf(session.experiment(), session.view()),
                [&session, choose] { session.edit(Workspace::tr("change of view"), choose); });
    }
}

Workspace::Workspace(Session& session, SceneView* scene, StudyPanel* studies)
    : session_(session), scene_(scene), studies_(studies), aroundScene_(new QSplitter)
{
    aroundScene_->addWidget(new SourcePane(session, aroundScene_));
    aroundScene_->addWidget(scene);
    aroundScene_->addWidget(new EventTable(session, aroundScene_));
    aroundScene_->setStretchFactor(1, 1);
    aroundScene_->setChildrenCollapsible(false);

    auto* column = new QWidget;
    auto* rows = new QVBoxLayout(column);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->setSpacing(0);
    rows->addWidget(new ToolBar(session, column));
    rows->addWidget(aroundScene_, 1);
    addWidget(column);
    addWidget(studies);
    setChildrenCollapsible(false);

    connect(this, &QSplitter::splitterMoved, this,
            [this] { dragged_[layout_] = sizes()[0] / static_cast<double>(sizes()[0] + sizes()[1]); });
    connect(scene, &SceneView::enlarged, this, [this] { toggle(0); });
    connect(&studies->graphs(), &GraphPanel::enlarged, this,
            [this](std::size_t graph) { toggle(graph + 1); });
    connect(&session, &Session::leaving, this, [this] { enlarge({}); });
    connect(&session, &Session::changed, this, [this] {
        if (enlarged_ > session_.view().graphs.size()) {
            enlarge({});
        }
        if (study_ != session_.view().study || lanes_ != session_.experiment().lanes.size() ||
            layout_ != Layout(session_.lesson().key, arrangementOf(session_.experiment(), session_.view()))) {
            divide();
        }
    });
    divide();
}

void Workspace::addOverScene(QWidget* widget)
{
    static_cast<QVBoxLayout*>(this->widget(0)->layout())->insertWidget(0, widget);
}

void Workspace::addUnderScene(QWidget* widget)
{
    this->widget(0)->layout()->addWidget(widget);
}

void Workspace::toggle(Part part)
{
    if (part <= session_.view().graphs.size()) {
        enlarge(enlarged_ == part ? std::nullopt : std::optional(part));
    }
}

void Workspace::enlarge(std::optional<Part> part)
{
    if (std::exchange(enlarged_, part) == part) {
        return;
    }
    widget(0)->setHidden(part > 0U);
    studies_->setHidden(part == 0U);
    scene_->setEnlarged(part == 0U);
    studies_->graphs().showOnly(part > 0U ? std::optional(*part - 1) : std::nullopt);
    emit enlargedChanged();
    divide();
}

void Workspace::resizeEvent(QResizeEvent* event)
{
    QSplitter::resizeEvent(event);
    divide();
}

double Workspace::usualShare() const
{
    const double narrowestGraph = 290 + 63 * static_cast<double>(lanes_ - 1); // each lane has a readout
    switch (layout_.second) {
    case Arrangement::Tall:
        return 0.5;
    case Arrangement::Stage:
        return std::clamp(1 - narrowestGraph * magnification() / std::max(1, width()), 0.55, 0.72);
    default:
        return std::min(session_.lesson().display.wideShare,
                        session_.view().study == Study::Graphs ? 1 : 0.42);
    }
}

void Workspace::divide()
{
    const Layout before = std::exchange(
        layout_, {session_.lesson().key, arrangementOf(session_.experiment(), session_.view())});
    study_ = session_.view().study;
    lanes_ = session_.experiment().lanes.size();
    const bool isWide = layout_.second == Arrangement::Wide;
    setOrientation(isWide ? Qt::Vertical : Qt::Horizontal);
    aroundScene_->setOrientation(isWide ? Qt::Horizontal : Qt::Vertical);
    if (std::exchange(magnification_, magnification()) != magnification() ||
        before != layout_) { // the scene has the rest
        const auto wanted = [&](int part) {
            return isWide ? aroundScene_->widget(part)->sizeHint().width() : 24 * gap;
        };
        aroundScene_->setSizes({wanted(0), 1, wanted(2)});
    }
    const int whole = (isWide ? height() : width()) - handleWidth();
    const auto own = dragged_.find(layout_);
    const int scene = qRound(whole * (own != dragged_.end() ? own->second : usualShare()));
    setSizes({scene, whole - scene});
}

} // namespace timestep
