#pragma once

#include "engine/rigid/exact/exact_solver.h"
#include "engine/rigid/realtime/realtime_solver.h"
#include "tests/support/suite.h"

namespace timestep {

/// A world, stepped by the solver that the test's row names.
struct RigidTrial {
    explicit RigidTrial(const Scene& scene, double gravity = 0) : world(scene) { world.gravity = gravity; }

    static void addSolvers()
    {
        QTest::addColumn<double>("tolerance");
        QTest::newRow("exact") << 1e-6;
        QTest::newRow("realtime") << 0.02;
    }

    void run(
        double seconds, const std::function<void()>& afterEach = [] {})
    {
        for (auto steps = std::lround(seconds / dt); steps > 0; --steps, t += dt) {
            isRealtime ? realtime.step(world, t, dt) : exact.step(world, t, dt);
            events.insert(events.end(), world.events.begin(), world.events.end());
            afterEach();
        }
    }

    auto count(Event::Type type) const { return std::ranges::count(events, type, &Event::type); }
    double energyLost() const
    {
        double lost = 0;
        for (const Event& event : events) {
            lost += event.energyLost;
        }
        return lost;
    }
    const Motion& operator[](int body) const { return world.motion[body]; }

    World world;
    ExactSolver exact;
    RealtimeSolver realtime;
    bool isRealtime = QTest::currentDataTag() == QByteArray("realtime");
    double dt = 1.0 / 60;
    double t = 0;
    std::vector<Event> events;
};

} // namespace timestep
