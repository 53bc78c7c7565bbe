#pragma once

#include "engine/integrate/adaptive.h"
#include "engine/integrate/custom.h"
#include "engine/integrate/explicit.h"
#include "engine/integrate/implicit.h"
#include "engine/integrate/method.h"
#include "engine/math/wide.h"

namespace timestep {

/// One step of `method`, which leaves `s` at time s.t + dt. False if it could not be solved.
template <class System, int N>
bool integrate(const Method& method, const System& law, State<N>& s, double dt, Scratch<N>& w,
               Probe* probe = nullptr)
{
    const Probed<System> system{law, probe};
    const auto run = [](const auto& step) {
        if constexpr (N == anySize) {
            withWidestVectors(step);
        } else {
            step();
        }
    };

    w.resize(s.x.size());
    s.aIsCurrent = s.aIsCurrent && method.kind == Method::Verlet;
    bool solved = true;
    switch (method.kind) {
    case Method::ExplicitEuler:
        run([&] { explicitEuler(system, s, dt, w); });
        break;
    case Method::SemiImplicitEuler:
        run([&] { semiImplicitEuler(system, s, dt, w); });
        break;
    case Method::Midpoint:
        run([&] { midpoint(system, s, dt, w); });
        break;
    case Method::Verlet:
        run([&] { verlet(system, s, dt, w); });
        break;
    case Method::Rk4:
        run([&] { rungeKutta4(system, s, dt, w); });
        break;
    case Method::ImplicitEuler:
        solved = implicitEuler(system, s, dt, w);
        break;
    case Method::ImplicitMidpoint:
        solved = implicitMidpoint(system, s, dt, w);
        break;
    case Method::Adaptive:
        solved = adaptive(system, s, dt, w);
        break;
    case Method::Custom:
        custom(*method.rule, system, s, dt, w);
        break;
    case Method::Reference:
        solved = adaptive(system, s, dt, w, referenceTolerance);
        break;
    }
    s.t += dt;
    return solved;
}

/// The same, with the thread's own working space, which a snapshot of the state need not copy, and its
/// probe, if one is listening.
template <class System, int N>
bool integrate(const Method& method, const System& system, State<N>& s, double dt,
               const std::type_identity_t<SubstepWatcher<N>>& watcher = {})
{
    thread_local Scratch<N> scratch;
    scratch.watcher = watcher ? &watcher : nullptr;
    Probe* const probe = method.kind == Method::Reference ? nullptr : Probe::current;
    const bool isRecorded = probe != nullptr && probe->begins(s.x.size());
    const auto sample = [&] {
        return Sample{s.t, s.x[probe->component], s.v[probe->component], s.a[probe->component]};
    };
    if (isRecorded) {
        *probe->record = {method.kind, dt, sample()};
        scratch.resize(s.x.size());
        probe->survey(*probe->record, overSpans(system, scratch), spanOf(s.x), spanOf(s.v), probe->component);
    }
    const bool solved = integrate(method, system, s, dt, scratch, probe);
    if (isRecorded) {
        probe->record->after = sample();
        probe->record->solved = solved;
        probe->isRecording = false;
    }
    return solved;
}

} // namespace timestep
