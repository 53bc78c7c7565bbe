#include "engine/particles/xpbd.h"

#include "engine/math/bad_argument.h"
#include "engine/math/wide.h"
#include "engine/particles/self_collision.h"
#include "engine/particles/tridiagonal.h"

namespace timestep {

namespace {

// A link's Lagrange multiplier λ is kept as how far it moves a particle in one substep, as a share of its own
// length: tension · dt² / (mass · length). Past a third, a taut chain starts to zigzag.
constexpr float greatestMultiplier = 0.33F;
constexpr double comfortableMultiplier = 0.25;

// Projecting a column disturbs the rows, and a projection is only to first order. This is the strain that is
// left.
constexpr double greatestError = 0.007;
constexpr double comfortableError = 0.005;
constexpr double greatestStrainAtObstacles = 0.1;
constexpr double comfortableRisk = 0.7;

/// Even a rigid link gives a little, as a straight chain between two pins could not otherwise carry a load:
/// by this much under the weight on Earth of the longest chain. It must not depend on dt, or a change in the
/// number of substeps would make energy.
constexpr double leastStrain = 1e-4;
constexpr double leastSoftness = 1e-5; // for floats

/// The weight of the longest chain under a gravity of 1, as a multiplier with dt = 1.
double heaviestChain(const Net& net)
{
    double heaviest = 0;
    for (const LinkSet& set : net.links) {
        const Index links = (set.offset < net.rowLength() - 1 ? net.rowLength() : net.count / set.offset) - 1;
        heaviest = std::max(heaviest, static_cast<double>(std::max<Index>(1, links)) / set.rest);
    }
    return heaviest;
}

/// A distance constraint is C = |x_b − x_a|/rest − 1 = 0, and its gradient is the unit vector n along the
/// link. XPBD moves each particle by Δx = w·∇Cᵀ·λ, where w is its inverse mass, and asks that C + α·λ be 0
/// afterward, where α is the softness. To first order that is
///
///     (w_a + w_b + α)·λ − Σ w·(n·n′)·λ′ = C
///
/// for each link, where the sum is over the links that share a particle with it. In a chain those are two, so
/// the equations are tridiagonal.
struct DistanceConstraint {
    float nx;
    float ny;
    float nz;
    float error; ///< C

    /// From the link as a vector, in rest lengths. `acts` is 0 where there is no link, and otherwise 1.
    static DistanceConstraint of(float x, float y, float z, float acts)
    {
        const float span = std::sqrt(x * x + y * y + z * z + 1e-20F);
        const float scale = acts / span;
        return {x * scale, y * scale, z * scale, acts * (span - 1)};
    }
};

/// Moves the particles so that every link of `set` has its length, to first order. `softness` is the
/// compliance times mass / dt². Returns the largest multiplier that was wanted, and the sum of the squares of
/// those given, beyond what mere weight would need.
///
/// Positions are doubles, but the small corrections need only floats, of which twice as many fit
/// in a vector. Both ends of a link get the same correction, so momentum is kept regardless.
std::pair<double, double> projectConstraints(Net& net, const LinkSet& set, float softness, bool wantsSquares)
{
    thread_local std::array<Padded<float>, 7> space;
    const auto array = [&](int which) { return space[which].fit(net.padded, net.margin); };
    const Triples<float> direction{array(0), array(1), array(2)};
    const TridiagonalSystem e{array(3), array(4), array(5), array(6), net.padded, set.offset};
    const Index o = set.offset;
    const float* const w = net.inverseMass.data();
    const float* const alive = set.alive.data();
    const auto at = triples(net.x);
    const double rest = set.rest;

    withWidestVectors([=] {
        const auto perRest = static_cast<float>(1 / rest);
        inBlocks(e.count, [&](Index i) {
            const float x = static_cast<float>(at.x[i + o] - at.x[i]) * perRest;
            const float y = static_cast<float>(at.y[i + o] - at.y[i]) * perRest;
            const float z = static_cast<float>(at.z[i + o] - at.z[i]) * perRest;
            const float live = alive[i];
            const auto constraint = DistanceConstraint::of(x, y, z, w[i] + w[i + o] > 0 ? live : 0);
            direction.x[i] = constraint.nx;
            direction.y[i] = constraint.ny;
            direction.z[i] = constraint.nz;
            e.stretch[i] = constraint.error;
            e.diagonal[i] = w[i] + w[i + o] + softness;
        });
        // Pulling one link in stretches the next, by the cosine of the angle between them.
        inBlocks(e.count, [&](Index i) {
            e.coupling[i] =
                w[i] * (direction.x[i] * direction.x[i - o] + direction.y[i] * direction.y[i - o] +
                        direction.z[i] * direction.z[i - o]);
        });
    });

    solveTridiagonal(e, net.count / net.rowLength(), net.rowLength());

    double largest = 0;
    double squares = 0;
    withWidestVectors([=, &largest, &squares] {
        largest = largestInBlocks(e.count, [&](Index i) {
            const float limit = greatestMultiplier * (1 + e.stretch[i]);
            const float multiplier = std::min(std::max(e.multiplier[i], -limit), limit);
            direction.x[i] *= multiplier;
            direction.y[i] *= multiplier;
            direction.z[i] *= multiplier;
            return e.multiplier[i];
        });
        const float ofWeight = static_cast<float>(2 * leastStrain) / softness;
        squares = sumInBlocks(wantsSquares ? e.count : 0, [&](Index i) {
            return std::max(0.0F, direction.x[i] * direction.x[i] + direction.y[i] * direction.y[i] +
                                      direction.z[i] * direction.z[i] - ofWeight * ofWeight);
        });
        inBlocks(e.count, [&](Index i) {
            const double reach = w[i] * rest;
            at.x[i] += reach * (double{direction.x[i]} - direction.x[i - o]);
            at.y[i] += reach * (double{direction.y[i]} - direction.y[i - o]);
            at.z[i] += reach * (double{direction.z[i]} - direction.z[i - o]);
        });
    });
    return {largest, squares};
}

/// Störmer-Verlet, with no links: xₙ₊₁ = xₙ + (xₙ − xₙ₋₁) + a·dt².
void predictPositions(Net& net, Triples<double> before, const Surroundings& around, double dt)
{
    const auto at = triples(net.x);
    const float* const w = net.inverseMass.data();
    const auto predictWith = [=, count = net.padded](const auto& acceleration) {
        withWidestVectors([=] {
            inBlocks(count, [&](Index i) {
                const Vec3 x = at[i];
                const float free = w[i] > 0 ? 1.0F : 0.0F;
                at.set(i, x + (x - before[i] + acceleration(i) * (free * dt * dt)));
                before.set(i, x);
            });
        });
    };
    const Vec3 gravity{0, -around.gravity, 0};
    if (around.air != nullptr) {
        predictWith([gravity, air = triples(*around.air)](Index i) { return gravity + air[i]; });
    } else {
        predictWith([gravity](Index /*i*/) { return gravity; });
    }
}

} // namespace

void Xpbd::step(Net& net, double dt, const Surroundings& around, const Obstacles& obstacles,
                const std::optional<Hand>& hand)
{
    require(isPositive(dt), "a step's length must be positive");
    require(isNonNegative(compliance) && isNonNegative(braceCompliance), "compliance must not be negative");
    require(isNonNegative(thickness) && isNonNegative(selfFriction),
            "thickness and friction must not be negative");
    // Multipliers and errors go as dt².
    const auto enough = [&] {
        return substeps_ * std::max(std::sqrt(std::max(largestMultiplier_ / comfortableMultiplier,
                                                       error_ / comfortableError)),
                                    risk_ / comfortableRisk);
    };
    const auto capped = [](double count) {
        return count < mostSubsteps ? static_cast<int>(std::ceil(count)) : mostSubsteps;
    };
    const double forWeight =
        dt * std::sqrt(heaviestChain(net) * std::abs(around.gravity) / comfortableMultiplier);
    // Shortening the substeps turns what stretch there is into speed. So a run starts with plenty. Braces
    // make a sheet ring, so there what a load has needed is given up too slowly to keep time with that, and
    // pump it.
    const bool isBraced =
        std::ranges::any_of(net.links, &LinkSet::brace) && braceCompliance * net.mass < square(dt / 32);
    const double plenty = isBraced ? mostSubsteps : 3 * forWeight;
    needed_ = std::min<double>(mostSubsteps, std::max((isBraced ? 0.995 : 0.96) * needed_, enough()));
    spare_ = substeps_ > 0 ? 0.8 * spare_ : plenty;
    // An obstacle squeezes soft links without a tension to show for it, and pumps them unless their swing is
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
    const Obstacles near = obstacles.against(net);
    while (!tryStep(net, around, near, hand, dt)) {
        substeps_ = capped(std::clamp(enough(), 1.3 * substeps_, 3.0 * substeps_));
        net.x = x;
        net.v = v;
    }
}

/// False if the substeps prove too long and can be made shorter.
bool Xpbd::tryStep(Net& net, const Surroundings& around, Obstacles obstacles, const std::optional<Hand>& hand,
                   double dt)
{
    const double subDt = dt / substeps_;
    const bool isFinal = fixedSubsteps > 0 || substeps_ == mostSubsteps;
    largestMultiplier_ = error_ = rigidEnergy_ = risk_ = 0;
    pairsMeasured_ = 0;

    // Through the step, the velocities' array holds where each particle was a substep before.
    withWidestVectors([&] { net.v = net.x - net.v * subDt; });
    const auto before = triples(net.v);
    SelfCollision itself(net, before, thickness, selfFriction);
    obstacles.ball = obstacles.ball - obstacles.ballVelocity * dt;
    for (int substep = 0; substep < substeps_; ++substep) {
        if (hand) {
            const Vec3 x = net.position(hand->particle);
            const Vec3 v = (x - before[hand->particle]) / subDt;
            before.set(hand->particle, x - (v + hand->steer(x, v, subDt)) * subDt);
        }
        predictPositions(net, before, around, subDt);
        projectLinks(net, substep, subDt);
        if (thickness > 0) {
            itself.resolve(substeps_ - substep - 1);
            risk_ = itself.risk();
            pairsMeasured_ = itself.pairsMeasured();
        }
        if ((largestMultiplier_ > greatestMultiplier || risk_ > 1) && !isFinal) {
            return false;
        }
        obstacles.ball = obstacles.ball + obstacles.ballVelocity * subDt;
        obstacles.expelAll(net, before, subDt);
    }
    // Where a taut cloth bends round an obstacle, pushing it out stretches it again, which could open holes.
    if (thickness > 0 && obstacles.any()) {
        error_ = std::max(error_, strainLeft(net, subDt) * (greatestError / greatestStrainAtObstacles));
    }
    withWidestVectors([&] { net.v = (net.x - net.v) * (1 / subDt); });
    return isFinal || error_ <= greatestError;
}

void Xpbd::projectLinks(Net& net, int substep, double subDt)
{
    const bool isLast = substep + 1 == substeps_;
    for (const LinkSet& set : net.links) {
        // A soft brace swings slowly, so it acts in one of every few substeps, and as many times as hard.
        const double softness = softnessOf(net, set, subDt);
        const int every = set.brace ? static_cast<int>(std::clamp(std::sqrt(softness / 100), 1.0, 8.0)) : 1;
        const int first = substep - substep % every;
        const int span = std::min(every, substeps_ - first);
        if (substep == first + span / 2) {
            const auto [largest, squares] =
                projectConstraints(net, set, static_cast<float>(softness / span), isLast && isRigid(set));
            largestMultiplier_ = std::max(largestMultiplier_, largest / span);
            // ½·compliance·tension²
            rigidEnergy_ += softness * squares * net.mass * set.rest * set.rest / (2 * subDt * subDt);
        }
    }
    error_ = isLast ? strainLeft(net, subDt) : 0;
}

/// The largest, beyond what the links' compliance allows.
double Xpbd::strainLeft(const Net& net, double subDt) const
{
    double largest = 0;
    for (const LinkSet& set : net.links) {
        if (!set.brace) {
            largest =
                std::max(largest, net.largestStrain(set) - softnessOf(net, set, subDt) * largestMultiplier_);
        }
    }
    return largest;
}

double Xpbd::softnessOf(const Net& net, const LinkSet& set, double subDt) const
{
    return std::clamp(complianceOf(net, set) * net.mass / (subDt * subDt), leastSoftness, 1e30);
}

double Xpbd::complianceOf(const Net& net, const LinkSet& set) const
{
    const double least = leastStrain / (net.mass * 9.81 * heaviestChain(net));
    return std::max(least, compliance + (set.brace ? braceCompliance : 0));
}

double Xpbd::elasticEnergy(const Net& net) const
{
    double energy = rigidEnergy_;
    for (const LinkSet& set : net.links) {
        energy += isRigid(set) ? 0 : net.elasticEnergy(set, 1 / complianceOf(net, set));
    }
    return energy;
}

} // namespace timestep
