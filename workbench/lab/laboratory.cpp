#include "workbench/lab/laboratory.h"

#include "workbench/lesson/methods.h"

namespace timestep {

bool offersStudy(const LessonSpec& lesson, Study study)
{
    return study == Study::Graphs || study == Study::Sweep || lesson.lab;
}

Task<Findings> Laboratory::investigate(const Document& document, Headway& headway,
                                       std::optional<double> duration)
{
    if (!offersStudy(*document.experiment.lesson, document.view.study)) {
        throw Refusal(tr("the lesson {} has no integrator to study", document.experiment.lesson->key));
    }
    Findings findings{document, duration.value_or(document.span())};
    if (document.view.study == Study::Scoreboard) {
        co_await keepScore(findings, headway);
        co_return findings;
    }
    // The others are of the controls as they stand, from the start.
    restart(findings.document);
    const Experiment& experiment = findings.document.experiment;
    if (document.view.study == Study::Convergence) {
        findings.duration = duration.value_or(convergenceDuration(document));
        findings.convergence = co_await converge(experiment, findings.duration, headway);
    } else if (document.view.study == Study::Stability) {
        co_await mapStability(findings, headway);
    } else if (document.view.study == Study::Sweep) {
        findings.sweep = completed(document.view.sweep, experiment);
        findings.document.experiment = lanesToSweep(experiment, findings.sweep);
        findings.swept = co_await runSweep(experiment, findings.sweep, findings.duration, headway);
    }
    co_return findings;
}

Task<> Laboratory::keepScore(Findings& findings, Headway& headway)
{
    const Document& document = findings.document;
    const auto isAhead = [&](const ScoreKeeper& keeper) { return keeper.time() > document.time + 1e-9; };
    if (scored_ != document.experiment || std::ranges::any_of(keepers_, isAhead)) {
        scored_ = document.experiment;
        keepers_.clear();
        for (std::size_t lane = 0; lane < document.experiment.lanes.size(); ++lane) {
            keepers_.emplace_back(document.experiment, lane);
        }
    }
    findings.scores.resize(keepers_.size());
    const NumberedTask score = [&](std::size_t lane) -> Task<> {
        findings.scores[lane] = co_await keepers_[lane].scoreAt(document.time);
        co_return {};
    };
    co_return co_await onAllCores(keepers_.size(), headway, score);
}

Task<> Laboratory::mapStability(Findings& findings, Headway& headway)
{
    constexpr std::size_t mostKept = 30;
    if (maps_.size() > mostKept) {
        maps_.clear();
    }
    const Experiment& experiment = findings.document.experiment;
    for (std::size_t lane = 0; lane < experiment.lanes.size(); ++lane) {
        const Parameters p = experiment.laneParameters(lane);
        std::shared_ptr<const StabilityMap>& map =
            maps_[p.choice("integrator") == "custom" ? p.choice("update") : p.choice("integrator")];
        if (!map) {
            const Method method = chosenMethod(p);
            StabilityMap made = co_await stabilityMap(method, headway);
            map = std::make_shared<const StabilityMap>(std::move(made));
        }
        findings.maps.push_back(map);
        findings.settings.push_back(settingOf(experiment, lane));
    }
    co_return {};
}

} // namespace timestep
