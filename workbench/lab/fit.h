#pragma once

#include "workbench/lab/workers.h"
#include "workbench/run/experiment.h"

namespace timestep {

// A measurement at time t is compared with the signal at t − time_shift, plus offset.
constexpr const char* timeShiftKey = "time_shift";
constexpr const char* offsetKey = "offset";
constexpr std::size_t mostFitted = 12;

struct FitResult {
    struct Estimate {
        std::string key;
        std::string label;
        std::string unit;
        double value;
        std::optional<double> error; ///< one standard deviation; none if the measurements do not fix it

        /// "9.79 ± 0.02 m/s²", to the digits that the error allows.
        std::string text() const;
    };

    struct Series {
        std::size_t graph;
        Measurements data; ///< with the shift that was found
        std::vector<Vec2> curve;
        std::vector<Vec2> residuals; ///< measured less simulated
    };

    std::vector<Estimate> estimates;
    std::vector<Series> series;
    double rms = 0;
    std::string unit; ///< of that, if the signals share one
    std::size_t points = 0;
    std::vector<std::string> warnings;
};

/// The latest time that measurements are followed to.
double reachOf(const Experiment& experiment);

/// `key`, unless the lesson has a parameter of that name. Then it has "data_" before it.
std::string shiftKey(const LessonSpec& lesson, const std::string& key);

/// The keys that a fit can vary at these settings.
std::vector<std::string> fittableKeys(const Document& document);

/// Fits the first lane to the measurements on the document's graphs, by least squares, from the present
/// values.
Task<FitResult> fit(Document document, std::vector<std::string> keys, Headway& headway);

} // namespace timestep
