#pragma once

#include "tests/support/suite.h"
#include "workbench/lesson/scene_world.h"

namespace timestep {

/// A world, stepped by the solver that the test's row names unless it is given one.
struct RigidTrial {
    explicit RigidTrial(const Scene& scene, double gravity = 0, Solver solver = solverOfRow())
        : world(scene, {.gravity = {0, -gravity}, .solver = solver})
    {
    }

    template <class Setting>
    void set(Setting WorldSettings::*setting, const std::type_identity_t<Setting>& value)
    {
        WorldSettings settings = world.settings();
        settings.*setting = value;
        world.adjust(settings);
    }

    static Solver solverOfRow()
    {
        return QTest::currentDataTag() == QByteArray("realtime") ? Solver::Realtime : Solver::Exact;
    }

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
            world.step(dt);
            events.insert(events.end(), world.state().events.begin(), world.state().events.end());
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
    const Motion& operator[](int body) const { return world.state().motion[body]; }

    SceneWorld world;
    double dt = 1.0 / 60;
    double t = 0;
    std::vector<Event> events;
};

} // namespace timestep
