#pragma once

#include "workbench/lab/convergence.h"
#include "workbench/lab/scoreboard.h"
#include "workbench/lab/stability.h"
#include "workbench/lab/sweep_study.h"

namespace timestep {

/// What a study has found, lane by lane. Only the part for the document's study is filled in.
struct Findings {
    Document document; ///< that it is of
    double duration = 0;
    std::vector<Convergence> convergence;
    std::vector<std::shared_ptr<const StabilityMap>> maps;
    std::vector<std::optional<Setting>> settings;
    std::vector<Score> scores;
    SweepSpec sweep;
    std::vector<SweptLane> swept;
};

bool offersStudy(const LessonSpec& lesson, Study study);

/// Carries out studies, one at a time, and keeps what the next may be able to use.
class Laboratory {
public:
    Task<Findings> investigate(const Document& document, Headway& headway,
                               std::optional<double> duration = {});

private:
    Task<> keepScore(Findings& findings, Headway& headway);
    Task<> mapStability(Findings& findings, Headway& headway);

    std::map<std::string, std::shared_ptr<const StabilityMap>> maps_; ///< by method
    std::optional<Experiment> scored_;
    std::vector<ScoreKeeper> keepers_;
};

} // namespace timestep
