#include "engine/particles/springs.h"
#include "engine/particles/xpbd.h"
#include "lessons/catalogue.h"
#include "lessons/cloth/fabric.h"
#include "tests/bench/measure.h"
#include "workbench/document/setup.h"
#include "workbench/run/lane.h"
#include "workbench/text/names.h"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletSoftBody/btSoftBody.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <Eigen/IterativeLinearSolvers>
#include <Eigen/Sparse>
#include <btBulletDynamicsCommon.h>

namespace timestep {

namespace {

constexpr double frameLength = 1.0 / 60;
constexpr Surroundings onEarth{9.81};

/// A 2 m square of 1 kg, hung by its top row. A torn one has a slit across a third of it.
cloth::Fabric hangingCloth(int columns, int rows, bool torn, const Parameters& changes = {})
{
    const Parameters size{{"columns", static_cast<double>(columns)}, {"rows", static_cast<double>(rows)}};
    cloth::Fabric fabric(findByKey("cloth", catalogue(), "lesson").defaults().with(size).with(changes));
    fabric.breakThreads([&](const LinkSet& set, Index i) {
        return torn && set.offset > 1 && i / columns == rows / 2 && i % columns < columns / 3;
    });
    return fabric;
}

/// Runs 120 frames, and returns the largest strain in the last 30.
template <class Step, class Strain>
double stretchOver(const Step& step, const Strain& strain)
{
    double largest = 0;
    for (int frame = 0; frame < 120; ++frame) {
        step();
        largest = frame < 90 ? 0 : std::max(largest, strain());
    }
    return largest;
}

double ourStretch(Net net)
{
    Xpbd solver;
    return stretchOver(
        [&] { solver.step(net, frameLength, onEarth, {}, {}); },
        [&] { return std::max(net.largestStrain(net.links[0]), net.largestStrain(net.links[1])); });
}

std::unique_ptr<btSoftBody> bulletBody(const Net& net, btSoftBodyWorldInfo& world)
{
    std::vector<btVector3> places;
    std::vector<btScalar> masses;
    for (Index i = 0; i < net.count; ++i) {
        const Vec3 x = net.position(i);
        places.emplace_back(static_cast<float>(x.x), static_cast<float>(x.y), static_cast<float>(x.z));
        masses.push_back(static_cast<float>(net.mass) * net.inverseMass[i]);
    }
    auto body =
        std::make_unique<btSoftBody>(&world, static_cast<int>(net.count), places.data(), masses.data());
    for (int i = 0; i < net.count; ++i) {
        for (const LinkSet& set : net.links) {
            if (set.alive[i] > 0) {
                body->appendLink(i, i + static_cast<int>(set.offset));
            }
        }
    }
    return body;
}

/// Links alone: no faces, and no collisions.
double bulletStretch(const Net& net, int substeps, int iterations)
{
    btSoftBodyWorldInfo world;
    world.m_gravity = {0, -9.81F, 0};
    world.air_density = 0;
    const std::unique_ptr<btSoftBody> owned = bulletBody(net, world);
    btSoftBody& body = *owned;
    body.m_cfg.piterations = iterations;
    body.m_cfg.collisions = 0;
    const auto step = [&] {
        for (int substep = 0; substep < substeps; ++substep) {
            body.predictMotion(static_cast<float>(frameLength / substeps));
            body.solveConstraints();
        }
    };
    return stretchOver(step, [&] {
        double largest = 0;
        for (int i = 0; i < body.m_links.size(); ++i) {
            const btSoftBody::Link& link = body.m_links[i];
            largest = std::max<double>(largest, link.m_n[0]->m_x.distance(link.m_n[1]->m_x) / link.m_rl - 1);
        }
        return largest;
    });
}

void compareWithBullet(int columns, int rows, bool torn)
{
    const Net net = hangingCloth(columns, rows, torn).net;
    std::tuple cheapest{std::numeric_limits<double>::infinity(), 0, 0};
    for (const int iterations : {2, 4, 8}) {
        int substeps = 3;
        double stretch = 0;
        const auto run = [&] { stretch = bulletStretch(net, substeps, iterations); };
        double seconds = secondsFor(run);
        while (stretch > 0.01) { // stretch goes about as h², so this creeps up on it from below
            substeps = std::max(substeps + 1, static_cast<int>(substeps * std::pow(stretch / 0.01, 0.4)));
            seconds = secondsFor(run);
        }
        cheapest = std::min(cheapest, {seconds, substeps, iterations});
    }
    double stretch = 0;
    const auto times =
        sideBySide([&] { stretch = ourStretch(net); },
                   [&] { bulletStretch(net, std::get<1>(cheapest), std::get<2>(cheapest)); }, 3);
    printSpeedUp(fmt::format("Cloth by constraints, {} × {}{}, at {:.2f}% stretch; Bullet {} × {}", columns,
                             rows, torn ? " torn" : "", 100 * stretch, std::get<1>(cheapest),
                             std::get<2>(cheapest)),
                 {times.first / 120, times.second / 120}, "20× (40×)");
}

/// The same Newton iteration, with each linear solve handed to Eigen.
struct AssembledSprings : Springs {
    const Net& net;
    double stiffness;
    double damping;

    Vector<anySize> solveLinearised(const Vector<anySize>& x, const Vector<anySize>& /*u*/, double h,
                                    const Vector<anySize>& r) const
    {
        const Index stride = x.size() / 3;
        std::vector<Eigen::Triplet<double>> entries;
        const auto add = [&](Index a, Index b, const Eigen::Matrix3d& block) {
            for (Index k = 0; net.inverseMass[a] > 0 && net.inverseMass[b] > 0 && k < 9; ++k) {
                entries.emplace_back(a + k / 3 * stride, b + k % 3 * stride, block(k));
            }
        };
        for (Index i = 0; i < x.size(); ++i) {
            entries.emplace_back(i, i, 1);
        }
        for (const LinkSet& set : net.links) {
            for (Index i = 0, j = set.offset; i < net.count; ++i, ++j) {
                if (set.alive[i] > 0) {
                    const Vec3 d = triples(x)[j] - triples(x)[i];
                    const Eigen::Vector3d n = Eigen::Vector3d(d.x, d.y, d.z).normalized();
                    const double sideways = h * h * stiffness * std::max(0.0, 1 - set.rest / length(d));
                    const Eigen::Matrix3d block =
                        (sideways * Eigen::Matrix3d::Identity() +
                         (h * h * stiffness + h * damping - sideways) * n * n.transpose()) /
                        net.mass;
                    add(i, i, block);
                    add(j, j, block);
                    add(i, j, -block);
                    add(j, i, -block);
                }
            }
        }
        Eigen::SparseMatrix<double> matrix(x.size(), x.size());
        matrix.setFromTriplets(entries.begin(), entries.end());
        Eigen::ConjugateGradient<Eigen::SparseMatrix<double>, Eigen::Lower | Eigen::Upper> solver(matrix);
        const Eigen::VectorXd change = solver.setTolerance(linearTolerance).solve(r.matrix());
        return change;
    }
};

/// It starts flat and swings down, so that every step has work to do.
void compareWithEigen(int columns, int rows, bool torn)
{
    const Net start = hangingCloth(columns, rows, torn, {{"flat", true}, {"bracing", "shear"}}).net;
    const auto swing = [&start](double& height, const auto& systemOf) {
        return [&start, &height, systemOf] {
            Net net = start;
            for (int frame = 0; frame < 20; ++frame) {
                stepSprings(Method::ImplicitEuler, systemOf(net), net, {}, {}, frameLength);
            }
            height = net.totals().centre.y;
        };
    };
    const auto ours = [](const Net& net) { return Springs(net, onEarth, 200, 0.05); };
    double ourHeight = 0;
    double peerHeight = 0;
    const auto times = sideBySide(swing(ourHeight, ours),
                                  swing(peerHeight,
                                        [&](const Net& net) {
                                            return AssembledSprings{ours(net), net, 200, 0.05};
                                        }),
                                  1);
    printSpeedUp(fmt::format("Cloth by implicit Euler, {} × {}{}; the two end {:.2f} mm apart", columns, rows,
                             torn ? " torn" : "", 1000 * std::abs(ourHeight - peerHeight)),
                 {times.first / 20, times.second / 20}, "2× (4×)");
}

} // namespace

namespace {

Document clothPreset(const std::string& key, double side, bool collides)
{
    const LessonSpec& lesson = findByKey("cloth", catalogue(), "lesson");
    Document document = openPreset(lesson, lesson.preset(key));
    document.experiment.parameters = document.experiment.parameters.with(
        {{"columns", side}, {"rows", side}, {"self_collision", collides}});
    return document;
}

double secondsToRun(const Document& document, int frames)
{
    Lane lane(document.experiment, 0);
    return secondsFor([&] {
        for (int frame = 0; frame < frames; ++frame) {
            lane.advance({});
        }
    });
}

/// With the links and faces of our heap, Bullet's own floor, and its self-collision of vertices against
/// faces.
void bulletHeap(const Net& net, int frames)
{
    btSoftBodyRigidBodyCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btSoftRigidDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    btBoxShape slab({10, 1, 10});
    btRigidBody floor(0, nullptr, &slab);
    floor.getWorldTransform().setOrigin({0, -1, 0});
    world.addRigidBody(&floor);

    const std::unique_ptr<btSoftBody> body = bulletBody(net, world.getWorldInfo());
    for (const auto& [a, b, c] : *net.faces) {
        body->appendFace(a, b, c);
    }
    body->getCollisionShape()->setMargin(static_cast<float>(net.links.back().rest / 4));
    body->m_cfg.piterations = 2;
    body->m_cfg.collisions = btSoftBody::fCollision::SDF_RS | btSoftBody::fCollision::VF_SS;
    body->setSelfCollision(true);
    world.addSoftBody(body.get());
    constexpr int substeps = 19; // what it needs to hold a hanging cloth of this size
    for (int step = 0; step < frames * substeps; ++step) {
        world.stepSimulation(static_cast<float>(frameLength / substeps), 0);
    }
    world.removeSoftBody(body.get());
    world.removeRigidBody(&floor);
}

} // namespace

void benchFolds()
{
    for (const auto& [key, side, target] : {std::tuple{"heap", 64, "≤ 1× (0.25×)"},
                                            {"drape", 128, "≤ 1× (0.5×)"},
                                            {"flag", 128, "≤ 1× (0.5×)"},
                                            {"curtain", 64, ""}}) {
        for (const bool collides : {true, false}) {
            printCost(fmt::format("Cloth `{}`, {} × {}, self-collision {}: 3 s, against the clock", key, side,
                                  side, collides ? "on" : "off"),
                      {secondsToRun(clothPreset(key, side, collides), 180), 3}, target);
        }
    }
}

void benchHeap()
{
    constexpr int frames = 45;
    const Document heap = clothPreset("heap", 64, true);
    const double peer =
        secondsFor([&] { bulletHeap(cloth::Fabric(heap.experiment.parameters).net, frames); });
    printSpeedUp("Cloth in a heap, 64 × 64, colliding with itself: the first 45 frames",
                 {secondsToRun(heap, frames) / frames, peer / frames}, "10× (40×)");
}

void benchCloth()
{
    compareWithBullet(64, 64, false);
    compareWithBullet(45, 77, false);
    compareWithBullet(37, 29, true);
    compareWithBullet(50, 50, true);
    compareWithEigen(32, 32, false);
    compareWithEigen(64, 64, false);
    compareWithEigen(37, 29, true);
}

} // namespace timestep
