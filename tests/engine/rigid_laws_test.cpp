// Seeded random scenes, held to the laws of physics under both solvers.

#include "tests/support/random_scenes.h"
#include "workbench/lesson/scene_world.h"

namespace timestep {

class RigidLawsTest : public QObject {
    Q_OBJECT

    /// Energies are shares of that at the start, and the rest are in SI units.
    struct Faults {
        double gain = 0; ///< over the start
        double rise = 0; ///< over the least so far
        double loss = 0; ///< that no event accounts for
        double jointGap = 0;
        double overlap = 0;
        double drift = 0;    ///< of what should stay as it is
        double momentum = 0; ///< for each kilogram
        double outside = 0;  ///< how many bodies have left their room
    };

    static constexpr double any = std::numeric_limits<double>::infinity();
    static constexpr Faults ofExact{1e-3, 1e-3, 1e-3, 1e-5, 1e-3, 1e-3, 1e-7, 0};
    static constexpr Faults ofRealtime{2e-2, any, any, 3e-2, any, 5e-2, 1e-3, 0};

    /// Less the work of motors, and in the frame of the walls. In a turning frame that is the Jacobi
    /// integral, E − Ω·L.
    static double energyOf(const SceneWorld& world, const RandomScene& made, double t)
    {
        const Totals sums = world.totals();
        const Vec2 u = made.frameVelocity;
        return sums.energy() - sums.work - dot(sums.momentum, u) +
               sums.mass * (dot(u, u) / 2 - made.gravity * u.y * t) - made.frameSpin * sums.angularMomentum;
    }

    static void notePlaces(Faults& worst, const SceneWorld& world, const RandomScene& made, double t)
    {
        for (int i = 0; i < world.bodyCount(); ++i) {
            const BodySpec& start = *made.scene.bodies[i];
            const Motion& now = world.state().motion[i];
            if (start.type == BodyType::Dynamic) {
                worst.outside +=
                    made.isIndoors && !roomInside.contains(now.x - made.frameVelocity * t) ? 1 : 0;
                worst.drift = std::max({worst.drift, made.isAtRest ? length(now.x - start.position) : 0,
                                        made.coasts ? std::abs(now.v.x - start.velocity.x) : 0});
            }
        }
    }

    static Faults faultsOf(const RandomScene& made, Solver solver, Policy policy, double dt)
    {
        SceneWorld world(made.scene, {.gravity = {0, -made.gravity}, .solver = solver, .policy = policy});
        const Totals start = world.totals();
        const double first = energyOf(world, made, 0);
        const double scale = std::max(std::abs(first), start.kinetic);
        double least = first;
        double accounted = 0;
        Faults worst;
        for (int step = 0; step * dt < 3; ++step) {
            world.step(dt);
            const Totals now = world.totals();
            const double energy = energyOf(world, made, (step + 1) * dt);
            for (const Event& event : world.state().events) {
                accounted += event.type == Event::Type::Crowd ? any : event.energyLost;
            }
            least = std::min(least, energy);
            worst.gain = std::isfinite(energy) ? std::max(worst.gain, (energy - first) / scale) : any;
            worst.rise = std::max(worst.rise, (energy - least) / scale);
            worst.loss = std::max(worst.loss, made.keepsEnergy ? (first - energy - accounted) / scale : 0);
            worst.jointGap = std::max(worst.jointGap, now.jointGap);
            worst.overlap = std::max(worst.overlap, deepestOverlap(world.state()));
            worst.momentum = std::max(worst.momentum,
                                      made.isAdrift ? length(now.momentum - start.momentum) / now.mass : 0);
            notePlaces(worst, world, made, (step + 1) * dt);
        }
        return worst;
    }

    static QString broken(const Faults& found, const Faults& allowed)
    {
        const std::initializer_list<std::pair<const char*, double Faults::*>> laws{
            {"gain", &Faults::gain},          {"rise", &Faults::rise},       {"loss", &Faults::loss},
            {"joint gap", &Faults::jointGap}, {"overlap", &Faults::overlap}, {"drift", &Faults::drift},
            {"momentum", &Faults::momentum},  {"outside", &Faults::outside}};
        QString text;
        for (const auto& [name, law] : laws) {
            text += found.*law <= allowed.*law ? QString() : QString(" %1 %2").arg(name).arg(found.*law);
        }
        return text;
    }

    static void addFamilies()
    {
        QTest::addColumn<int>("family");
        for (int i = 0; i < std::ssize(sceneFamilies()); ++i) {
            QTest::newRow(sceneFamilies()[i].name) << i;
        }
    }

    /// `check` returns what is wrong with a scene from these dice.
    static void checkSeeds(int usualCount, const std::function<QString(const SceneFamily&, Dice&)>& check)
    {
        QFETCH(int, family);
        const QString failures =
            faultsOverSeeds(usualCount, [&](Dice& dice) { return check(sceneFamilies()[family], dice); });
        QVERIFY2(failures.isEmpty(), qPrintable(failures));
    }

    static QString underExact(const SceneFamily& family, Dice& dice)
    {
        const double dt = std::array{1.0 / 60, 1.0 / 60, 1.0 / 500, 0.1, 1.5}[dice.below(5)];
        const double massRatio = std::array{3.0, 100.0, 1e6}[dice.below(3)];
        const auto policy = static_cast<Policy>(dice.below(3));
        return broken(faultsOf(family.make(dice, massRatio), Solver::Exact, policy, dt), ofExact);
    }

private slots:
    void exact_data() { addFamilies(); }
    void exact() { checkSeeds(3, underExact); }

    void aBoxThatFrictionWedgesInATurningDrumGainsNothing()
    {
        const auto drum = std::ranges::find(sceneFamilies(), std::string_view("drum"), &SceneFamily::name);
        Dice dice(245);
        QCOMPARE(underExact(*drum, dice), "");
    }

    void realtime_data() { addFamilies(); }
    void realtime()
    {
        checkSeeds(12, [](const SceneFamily& family, Dice& dice) {
            const double dt = std::array{1.0 / 60, 1.0 / 60, 1.0 / 30, 1.0 / 240}[dice.below(4)];
            const double massRatio = std::array{3.0, 100.0, 1e3}[dice.below(3)];
            return broken(faultsOf(family.make(dice, massRatio), Solver::Realtime, {}, dt), ofRealtime);
        });
    }
};

TIMESTEP_SUITE(RigidLawsTest)

} // namespace timestep

#include "rigid_laws_test.moc"
