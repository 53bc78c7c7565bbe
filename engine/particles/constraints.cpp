#include "engine/particles/constraints.h"

#include "engine/math/wide.h"
#include "engine/particles/chains.h"

namespace timestep {

namespace {

// A link's "pull" is how far it moves a particle in one substep, as a share of its own length:
// tension · h² / (mass · length). Past a third, a taut chain starts to zigzag.
constexpr float greatestPull = 0.33F;
constexpr double comfortablePull = 0.25;

// Mending a column disturbs the rows, and the mending is only to first order. This is the strain that is
// left.
constexpr double greatestError = 0.007;
constexpr double comfortableError = 0.005;

/// Even a rigid link gives a little, as a straight chain between two pins could not otherwise carry a load:
/// by this much under the weight on Earth of the longest chain. It must not depend on h, or a change in the
/// number of substeps would make energy.
constexpr double leastStrain = 1e-4;
constexpr double leastSoftness = 1e-5; // for floats

/// The weight of the longest chain under a gravity of 1, as a pull with h = 1.
double heaviestChain(const Net& net)
{
    double heaviest = 0;
    for (const LinkSet& set : net.links) {
        const Index links = (set.offset < net.rowLength - 1 ? net.rowLength : net.count / set.offset) - 1;
        heaviest = std::max(heaviest, static_cast<double>(std::max<Index>(1, links)) / set.rest);
    }
    return heaviest;
}

/// Moves the particles so that every link of `set` has its length, to first order. `softness` is the
/// compliance times mass / h². Returns the hardest pull that was wanted, and the sum of the squares of those
/// given, beyond what mere weight would need.
///
/// Positions are doubles, but the small moves that mend them need only floats, of which twice as many fit
/// in a vector. Both ends of a link get the same move, so momentum is kept regardless.
std::pair<double, double> mend(Net& net, const LinkSet& set, float softness, bool wantsSquares)
{
    thread_local std::array<Padded<float>, 7> space;
    const auto array = [&](int which) { return space[which].fit(net.padded, net.margin); };
    const Triples<float> way{array(0), array(1), array(2)};
    const ChainEquations e{array(3), array(4), array(5), array(6), net.padded, set.offset};
    const Index o = set.offset;
    const float* const w = net.lightness.data();
    const float* const alive = set.alive.data();
    const auto at = triples(net.x);
    const double rest = set.rest;

    withWidestVectors([=] {
        const auto perRest = static_cast<float>(1 / rest);
        inBlocks(e.count, [&](Index i) {
            const float x = static_cast<float>(at.x[i + o] - at.x[i]) * perRest;
            const float y = static_cast<float>(at.y[i + o] - at.y[i]) * perRest;
            const float z = static_cast<float>(at.z[i + o] - at.z[i]) * perRest;
            const float span = std::sqrt(x * x + y * y + z * z + 1e-20F);
            const float live = alive[i];
            const float acts = w[i] + w[i + o] > 0 ? live : 0;
            const float scale = acts / span;
            way.x[i] = x * scale;
            way.y[i] = y * scale;
            way.z[i] = z * scale;
            e.stretch[i] = acts * (span - 1);
            e.diagonal[i] = w[i] + w[i + o] + softness;
        });
        // Pulling one link in stretches the next, by the cosine of the angle between them.
        inBlocks(e.count, [&](Index i) {
            e.coupling[i] =
                w[i] * (way.x[i] * way.x[i - o] + way.y[i] * way.y[i - o] + way.z[i] * way.z[i - o]);
        });
    });

    solveChains(e, net.count / net.rowLength, net.rowLength);

    double hardest = 0;
    double squares = 0;
    withWidestVectors([=, &hardest, &squares] {
        hardest = largestInBlocks(e.count, [&](Index i) {
            const float limit = greatestPull * (1 + e.stretch[i]);
            const float pull = std::min(std::max(e.pull[i], -limit), limit);
            way.x[i] *= pull;
            way.y[i] *= pull;
            way.z[i] *= pull;
            return e.pull[i];
        });
        const float ofWeight = static_cast<float>(2 * leastStrain) / softness;
        squares = sumInBlocks(wantsSquares ? e.count : 0, [&](Index i) {
            return std::max(0.0F, way.x[i] * way.x[i] + way.y[i] * way.y[i] + way.z[i] * way.z[i] -
                                      ofWeight * ofWeight);
        });
        inBlocks(e.count, [&](Index i) {
            const double reach = w[i] * rest;
            at.x[i] += reach * (double{way.x[i]} - way.x[i - o]);
            at.y[i] += reach * (double{way.y[i]} - way.y[i - o]);
            at.z[i] += reach * (double{way.z[i]} - way.z[i - o]);
        });
    });
    return {hardest, squares};
}

/// Verlet's free flight: x' = x + (x − before) + a·h².
void fly(Net& net, Triples<double> before, const Surroundings& around, double h)
{
    const auto at = triples(net.x);
    const float* const w = net.lightness.data();
    const auto flyWith = [=, count = net.padded](const auto& acceleration) {
        withWidestVectors([=] {
            inBlocks(count, [&](Index i) {
                const Vec3 x = at[i];
                const float free = w[i] > 0 ? 1.0F : 0.0F;
                at.set(i, x + (x - before[i] + acceleration(i) * (free * h * h)));
                before.set(i, x);
            });
        });
    };
    const Vec3 gravity{0, -around.gravity, 0};
    if (around.air != nullptr) {
        flyWith([gravity, air = triples(*around.air)](Index i) { return gravity + air[i]; });
    } else {
        flyWith([gravity](Index /*i*/) { return gravity; });
    }
}

} // namespace

void Constraints::step(Net& net, const Surroundings& around, const Obstacles& obstacles,
                       const std::optional<Hand>& hand, double dt)
{
    // Pulls and errors go as h².
    const auto enough = [&] {
        return substeps_ * std::sqrt(std::max(hardestPull_ / comfortablePull, error_ / comfortableError));
    };
    const auto capped = [](double count) {
        return count < mostSubsteps ? static_cast<int>(std::ceil(count)) : mostSubsteps;
    };
    const double forWeight = dt * std::sqrt(heaviestChain(net) * around.gravity / comfortablePull);
    // Shortening the substeps turns what stretch there is into speed. So a run starts with plenty. Braces
    // make a sheet ring, so there what a load has needed is given up too slowly to keep time with that, and
    // pump it.
    const bool isBraced = std::ranges::any_of(net.links, &LinkSet::brace);
    const double plenty = isBraced ? mostSubsteps : 3 * forWeight;
    needed_ = std::min<double>(mostSubsteps, std::max((isBraced ? 0.995 : 0.96) * needed_, enough()));
    spare_ = substeps_ > 0 ? 0.8 * spare_ : plenty;
    // An obstacle squeezes soft links without a pull to show for it, and pumps them unless their swing is
    // resolved.
    const double forLanding =
        obstacles.any() && compliance > 0 ? std::min(32.0, 4 * dt / std::sqrt(compliance * net.mass)) : 0;
    substeps_ =
        fixedSubsteps > 0 ? fixedSubsteps : capped(std::max({1.0, forWeight, forLanding, needed_, spare_}));

    thread_local Vector<anySize> x;
    thread_local Vector<anySize> v;
    withWidestVectors([&] {
        x = net.x;
        v = net.v;
    });
    while (!tryStep(net, around, obstacles, hand, dt)) {
        substeps_ = capped(std::clamp(enough(), 1.3 * substeps_, 3.0 * substeps_));
        net.x = x;
        net.v = v;
    }
}

/// False if the substeps prove too long and can be made shorter.
bool Constraints::tryStep(Net& net, const Surroundings& around, Obstacles obstacles,
                          const std::optional<Hand>& hand, double dt)
{
    const double h = dt / substeps_;
    const bool isFinal = fixedSubsteps > 0 || substeps_ == mostSubsteps;
    const auto softness = [&](const LinkSet& set) {
        return std::clamp(complianceOf(net, set) * net.mass / (h * h), leastSoftness, 1e30);
    };
    hardestPull_ = error_ = rigidEnergy_ = 0;

    // Through the step, the velocities' array holds where each particle was a substep before.
    withWidestVectors([&] { net.v = net.x - net.v * h; });
    const auto before = triples(net.v);
    obstacles.ball = obstacles.ball - obstacles.ballVelocity * dt;
    for (int substep = 0; substep < substeps_; ++substep) {
        if (hand) {
            const Vec3 x = net.position(hand->particle);
            const Vec3 v = (x - before[hand->particle]) / h;
            before.set(hand->particle, x - (v + hand->steer(x, v, h)) * h);
        }
        fly(net, before, around, h);
        for (const LinkSet& set : net.links) {
            const auto [hardest, squares] =
                mend(net, set, static_cast<float>(softness(set)), substep + 1 == substeps_ && isRigid(set));
            hardestPull_ = std::max(hardestPull_, hardest);
            // ½·compliance·tension²
            rigidEnergy_ += softness(set) * squares * net.mass * set.rest * set.rest / (2 * h * h);
        }
        if (hardestPull_ > greatestPull && !isFinal) {
            return false;
        }
        for (const LinkSet& set : net.links) {
            if (substep + 1 == substeps_ && !set.brace) {
                error_ = std::max(error_, net.largestStrain(set) - softness(set) * hardestPull_);
            }
        }
        obstacles.ball = obstacles.ball + obstacles.ballVelocity * h;
        for (const Index i : obstacles.inside(net)) {
            Vec3 x = net.position(i);
            Vec3 v = (x - before[i]) / h;
            obstacles.expel(x, v, v * h, h);
            triples(net.x).set(i, x);
            before.set(i, x - v * h);
        }
    }
    withWidestVectors([&] { net.v = (net.x - net.v) * (1 / h); });
    return isFinal || error_ <= greatestError;
}

double Constraints::complianceOf(const Net& net, const LinkSet& set) const
{
    const double least = leastStrain / (net.mass * 9.81 * heaviestChain(net));
    return std::max(least, compliance + (set.brace ? braceCompliance : 0));
}

double Constraints::elasticEnergy(const Net& net) const
{
    double energy = rigidEnergy_;
    for (const LinkSet& set : net.links) {
        energy += isRigid(set) ? 0 : net.elasticEnergy(set, 1 / complianceOf(net, set));
    }
    return energy;
}

} // namespace timestep
