#include "ui/lab/study_panel.h"

#include "ui/graph/graph_panel.h"
#include "ui/lab/study_view.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "workbench/document/edits.h"
#include "workbench/lab/sweep_study.h"
#include "workbench/text/read_number.h"
#include "workbench/text/write_number.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QRegularExpression>

namespace timestep {

namespace {

QString titleOf(Study study)
{
    return QStringList{StudyPanel::tr("Graphs"), StudyPanel::tr("Convergence"), StudyPanel::tr("Stability"),
                       StudyPanel::tr("Scoreboard"), StudyPanel::tr("Sweep")}
        .at(static_cast<int>(study));
}

} // namespace

void showStudy(Session& session, Study study)
{
    session.edit(StudyPanel::tr("change of view"), [&](Document& document) { document.view.study = study; });
}

void fillStudyMenu(QMenu& menu, Session& session)
{
    for (std::size_t i = 0; i < studyKeys.size(); ++i) {
        const auto study = static_cast<Study>(i);
        addTick(menu, titleOf(study), study == session.view().study, [&session, study] {
            showStudy(session, study);
        })->setEnabled(offersStudy(session.lesson(), study));
    }
}

StudyPanel::StudyPanel(Session& session, Exports& exports)
    : session_(session), chooser_(new QWidget), pages_(new QStackedLayout),
      graphs_(new GraphPanel(session, &exports)),
      folded_(new FlatButton(FlatButton::Look::Title, tr("Graphs and studies")))
{
    auto* row = new QHBoxLayout(chooser_);
    row->setContentsMargins(gap, 0, 2 * gap, 0);
    row->setSpacing(gap / 2);
    chooser_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (std::size_t i = 0; i < studyKeys.size(); ++i) {
        const auto study = static_cast<Study>(i);
        FlatButton* tab = tabs_[study] = new FlatButton(FlatButton::Look::Quiet, titleOf(study));
        tab->setObjectName(studyKeys[i]);
        tab->setCheckable(true);
        tab->setAutoExclusive(true);
        row->addWidget(tab);
        connect(tab, &FlatButton::clicked, this, [this, study] { showStudy(session_, study); });
    }
    folded_->setObjectName("studies");
    connect(folded_, &FlatButton::clicked, this,
            [this] { popUpMenu(folded_, [this](QMenu& menu) { fillStudyMenu(menu, session_); }); });
    row->addWidget(folded_);
    row->addStretch();
    addOptions(*row);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(chooser_);
    column->addLayout(pages_, 1);
    pages_->addWidget(graphs_);
    connect(&session, &Session::changed, this, &StudyPanel::refresh);
    refresh();
}

void StudyPanel::addOptions(QLayout& row)
{
    const auto add = [&](FlatButton::Look look, const char* name, const QString& text, const QString& tip) {
        auto* button = new FlatButton(look, text);
        button->setObjectName(name);
        button->setToolTip(tip);
        button->setCheckable(look == FlatButton::Look::Link);
        row.addWidget(button);
        return button;
    };
    byEvaluations_ = add(FlatButton::Look::Link, "by evaluations", tr("Against evaluations"),
                         tr("The fair comparison: error against the work done."));
    equalCost_ = add(FlatButton::Look::Link, "equal cost", tr("Equal cost"),
                     tr("Gives each lane the step at which all make as many evaluations."));
    output_ = add(FlatButton::Look::Title, "swept output", {}, tr("What is plotted"));
    parameter_ = add(FlatButton::Look::Title, "swept parameter", {}, tr("What is varied"));
    connect(byEvaluations_, &FlatButton::clicked, this, [this](bool on) {
        session_.edit(tr("change of view"), [&](Document& document) { document.view.byEvaluations = on; });
    });
    connect(equalCost_, &FlatButton::clicked, this, [this](bool on) {
        session_.edit(tr("change of steps"), [&](Document& document) {
            const Value shared = document.experiment.parameters.at("dt");
            const double time = document.time;
            on ? equaliseCost(document) : stopComparing(document, "dt");
            document.experiment.parameters["dt"] = shared;
            document.time = time;
        });
        refresh();
    });
    for (FlatButton* button : {output_, parameter_}) {
        connect(button, &FlatButton::clicked, this, [this, button] {
            popUpMenu(button, [&](QMenu& menu) { fillSweepMenu(menu, button == parameter_); });
        });
    }
}

bool StudyPanel::isBusy() const
{
    return study_ != nullptr && study_->isBusy();
}

std::shared_ptr<const Findings> StudyPanel::findings() const
{
    return study_ != nullptr && session_.view().study != Study::Graphs ? study_->findings() : nullptr;
}

void StudyPanel::resizeEvent(QResizeEvent* /*event*/)
{
    refresh();
}

void StudyPanel::refresh()
{
    const View& view = session_.view();
    int needed = gap;
    for (const auto& [study, tab] : tabs_) {
        needed += offersStudy(session_.lesson(), study) ? tab->sizeHint().width() + gap : 0;
    }
    folded_->setVisible(needed > width());
    for (const auto& [study, tab] : tabs_) {
        tab->setVisible(offersStudy(session_.lesson(), study) && needed <= width());
        tab->setChecked(study == view.study);
    }
    if (view.study != Study::Graphs && study_ == nullptr) {
        pages_->addWidget(study_ = new StudyView(session_));
    }
    pages_->setCurrentIndex(view.study == Study::Graphs ? 0 : 1);

    byEvaluations_->setVisible(view.study == Study::Convergence);
    byEvaluations_->setChecked(view.byEvaluations);
    equalCost_->setVisible(view.study == Study::Scoreboard);
    if (view.study == Study::Scoreboard) {
        const std::vector<std::string> keys = session_.experiment().comparedKeys();
        equalCost_->setChecked(keys.size() > 1 && std::ranges::count(keys, "dt") > 0);
    }
    output_->setVisible(view.study == Study::Sweep);
    parameter_->setVisible(view.study == Study::Sweep);
    if (view.study == Study::Sweep) {
        const SweepSpec sweep = completed(view.sweep, session_.experiment());
        const auto brief = [this](const std::string& label) {
            return fontMetrics().elidedText(qt(label), Qt::ElideRight, 15 * gap);
        };
        output_->setText(brief(outputOf(sweep, session_.experiment()).label));
        parameter_->setText(tr("against %1").arg(brief(session_.lesson().parameter(sweep.parameter).label)));
    }
}

void StudyPanel::changeSweep(const std::function<void(SweepSpec&)>& change)
{
    session_.edit(tr("change of sweep"), [&](Document& document) {
        SweepSpec sweep = completed(document.view.sweep, document.experiment);
        change(sweep);
        document.view.sweep = completed(sweep, document.experiment);
    });
}

void StudyPanel::fillSweepMenu(QMenu& menu, bool ofParameter)
{
    const SweepSpec now = completed(session_.view().sweep, session_.experiment());
    if (ofParameter) {
        for (const ParameterSpec& spec : session_.lesson().parameters) {
            if (spec.isNumber() && !spec.cosmetic && session_.matters(spec.matters)) {
                addTick(menu, qt(spec.label), spec.key == now.parameter, [this, key = spec.key] {
                    changeSweep([&](SweepSpec& sweep) { sweep = {key, sweep.output}; });
                });
            }
        }
        menu.addSeparator();
        menu.addAction(tr("Range…"), this, [this] { askForRange(); });
        return;
    }
    const auto offer = [&](const std::string& key, const QString& text) {
        addTick(menu, text, key == now.output,
                [this, key] { changeSweep([&](SweepSpec& sweep) { sweep.output = key; }); });
    };
    for (const ResultSpec& result : session_.lesson().results) {
        offer(result.key, qt(result.label));
    }
    const Experiment graphed = session_.experiment().recording(session_.view().graphs);
    for (std::size_t i = 0; i < graphed.signalCount(); ++i) {
        offer(graphed.signalAt(i).key, tr("%1, at the end").arg(qt(graphed.signalAt(i).label)));
    }
}

void StudyPanel::askForRange(const QStringList& typed, const QString& mistake)
{
    const SweepSpec now = completed(session_.view().sweep, session_.experiment());
    const ParameterSpec& spec = session_.lesson().parameter(now.parameter);
    auto* dialog = new QDialog(window());
    dialog->setWindowTitle(qt(spec.label));
    auto* form = new QFormLayout(dialog);
    const std::array ends{new QLineEdit(typed.value(0, qt(spec.text(now.range.low)))),
                          new QLineEdit(typed.value(1, qt(spec.text(now.range.high))))};
    form->addRow(tr("&From"), ends[0]);
    form->addRow(tr("&To"), ends[1]);
    if (!mistake.isEmpty()) {
        form->addRow(plainLabel(mistake));
    }
    showForm(form, [this, &spec, ends] {
        try {
            Interval range;
            for (const QLineEdit* end : ends) {
                range.include(std::get<double>(spec.accept(end->text().toStdString())));
            }
            changeSweep([&](SweepSpec& sweep) { sweep.range = range; });
        } catch (const Refusal& refusal) {
            askForRange({ends[0]->text(), ends[1]->text()}, QString::fromUtf8(refusal.what()));
        }
    });
}

} // namespace timestep
