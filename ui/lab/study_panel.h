#pragma once

#include "ui/model/session.h"
#include "workbench/lab/laboratory.h"

#include <QMenu>
#include <QStackedLayout>
#include <QWidget>

namespace timestep {

class FlatButton;
class Exports;
class GraphPanel;
class StudyView;

void showStudy(Session& session, Study study);
void fillStudyMenu(QMenu& menu, Session& session);

/// The place by the scene: the graphs or one of the studies, and a row to choose among them.
class StudyPanel : public QWidget {
    Q_OBJECT

public:
    StudyPanel(Session& session, Exports& exports);

    bool isBusy() const;
    std::shared_ptr<const Findings> findings() const; ///< null unless a study is showing some
    QWidget* chooser() const { return chooser_; }
    GraphPanel& graphs() const { return *graphs_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void addOptions(QLayout& row);
    void fillSweepMenu(QMenu& menu, bool ofParameter);
    void askForRange(const QStringList& typed = {}, const QString& mistake = {});
    void changeSweep(const std::function<void(SweepSpec&)>& change);

    Session& session_;
    QWidget* chooser_;
    QStackedLayout* pages_;
    GraphPanel* graphs_;
    FlatButton* folded_; ///< the tabs as a menu, where they do not fit
    StudyView* study_ = nullptr;
    std::map<Study, FlatButton*> tabs_;
    FlatButton* byEvaluations_ = nullptr;
    FlatButton* equalCost_ = nullptr;
    FlatButton* output_ = nullptr;
    FlatButton* parameter_ = nullptr;
};

} // namespace timestep
