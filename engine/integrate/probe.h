#pragma once

#include "engine/integrate/method.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace timestep {

/// One component of the state, with its acceleration where that was found.
struct Sample {
    double t = 0;
    double x = 0;
    double v = 0;
    double a = 0;
};

/// All the numbers of one step of one component, as they were computed.
struct StepRecord {
    static constexpr std::size_t mostEvaluations = 60;

    Method::Kind kind{};
    double dt = 0;
    Sample before; ///< with the acceleration that Verlet carried, if it did
    Sample after;
    bool solved = true;
    std::vector<Sample> evaluations;
    std::size_t evaluationCount = 0;
    std::vector<std::pair<double, double>>
        iterations; ///< Newton's: each guess at the velocity, and its residual
    std::vector<std::pair<std::string, double>> lines; ///< of a typed rule, and their values
    std::vector<Sample> truth; ///< the true motion from `before` through the step, if it could be found

    // Of the quickest mode of the whole system, about `before`:
    double omega = 0;
    double dampingRatio = 0;
};

/// While one exists, it listens to the integrators on its thread, the reference solutions apart.
class Probe {
public:
    /// Adds to a record what is true of the whole system at the start of its step.
    using Survey = void (*)(StepRecord& record, const AnyAcceleration& acceleration,
                            std::span<const double> x, std::span<const double> v, std::size_t component);

    /// It counts evaluations. Given a way to choose a component from their number, and a survey, it also
    /// records the first step.
    explicit Probe(std::function<std::ptrdiff_t(std::ptrdiff_t)> choose = {}, Survey surveyor = nullptr)
        : survey(surveyor), choose_(std::move(choose)), outer_(current)
    {
        current = this;
    }
    ~Probe() { current = outer_; }
    Probe(const Probe&) = delete;
    Probe& operator=(const Probe&) = delete;

    static inline thread_local Probe* current = nullptr;

    Survey survey;
    std::size_t evaluations = 0;
    std::optional<StepRecord> record;
    bool isRecording = false;
    std::ptrdiff_t component = 0;

    /// True if the step that is starting is the one to record.
    bool begins(std::ptrdiff_t components)
    {
        if (!choose_ || record) {
            return false;
        }
        component = choose_(components);
        record.emplace();
        return isRecording = true;
    }

    [[gnu::cold, gnu::noinline]] void note(Sample sample)
    {
        ++evaluations;
        if (isRecording && ++record->evaluationCount <= StepRecord::mostEvaluations) {
            record->evaluations.push_back(sample);
        }
    }

private:
    std::function<std::ptrdiff_t(std::ptrdiff_t)> choose_;
    Probe* outer_;
};

/// A system as the integrators see it: its evaluations are passed on to a probe, if there is one.
template <class System>
struct Probed {
    const System& law;
    Probe* probe;

    template <class Vector>
    void acceleration(const Vector& x, const Vector& v, double t, Vector& a) const
    {
        law.acceleration(x, v, t, a);
        if (probe != nullptr) {
            const std::ptrdiff_t i = probe->isRecording ? probe->component : 0;
            probe->note({t, x[i], v[i], a[i]});
        }
    }

    bool dependsOnVelocity() const
    {
        if constexpr (requires { law.dependsOnVelocity(); }) {
            return law.dependsOnVelocity();
        }
        return true;
    }
};

} // namespace timestep
