#include "engine/particles/springs.h"

#include "engine/math/wide.h"

namespace timestep {

namespace {

/// Adds to each particle what the link that starts at it gives, and takes away what the one that ends at it
/// does.
template <class OfLink>
void spread(const Net& net, Index offset, Triples<double> sums, const OfLink& ofLink)
{
    thread_local PaddedTriples space;
    const Triples<double> link = space.fit(net.padded, net.margin);
    inBlocks(net.padded, [&](Index i) { link.set(i, ofLink(i)); });
    inBlocks(net.padded, [&](Index i) { sums.set(i, sums[i] + (link[i] - link[i - offset])); });
}

/// The matrix of an implicit step (Baraff and Witkin, 1998), A = M + dt·C + dt²·K in particle masses, without
/// ever writing it out. A link resists a difference d between its ends with across·d + (along·d)·along.
class StepMatrix {
public:
    /// `stiffness` is dt²·k/m, and `damping` dt·c/m.
    void fit(const Net& net, Triples<const double> at, double stiffness, double damping)
    {
        net_ = &net;
        links_.resize(net.links.size());
        masses_.setZero(net.padded);
        inverseDiagonal_.setZero(3 * (net.padded + net.margin));
        const auto diagonal = triples(inverseDiagonal_);
        for (std::size_t s = 0; s < links_.size(); ++s) {
            const LinkSet& set = net.links[s];
            const auto along = links_[s].along = links_[s].alongSpace.fit(net.padded, net.margin);
            double* const across = links_[s].across = links_[s].acrossSpace.fit(net.padded, net.margin);
            inBlocks(net.padded, [&](Index i) {
                const Vec3 d = at[i + set.offset] - at[i];
                const double perLength = 1 / (length(d) + 1e-300);
                // A squeezed spring pushes sideways too. Leaving that out keeps A positive definite.
                const double sideways = stiffness * std::max(0.0, 1 - set.rest * perLength);
                across[i] = set.alive[i] * sideways;
                along.set(i, d * perLength * (set.alive[i] * std::sqrt(stiffness + damping - sideways)));
            });
            inBlocks(net.padded, [&](Index i) {
                const auto own = [&](Index j) {
                    const Vec3 a = along[j];
                    return Vec3{a.x * a.x + across[j], a.y * a.y + across[j], a.z * a.z + across[j]};
                };
                diagonal.set(i, diagonal[i] + own(i) + own(i - set.offset));
            });
        }
        inBlocks(net.padded, [&](Index i) {
            const double w = net.inverseMass[i];
            const Vec3 d = diagonal[i];
            masses_[i] = w / (w * w + 1e-300); // 0 for a pin, which takes no part
            diagonal.set(i, {w / (1 + w * d.x), w / (1 + w * d.y), w / (1 + w * d.z)});
        });
    }

    void weigh(Triples<const double> p, Triples<double> product) const
    {
        inBlocks(net_->padded, [&](Index i) { product.set(i, p[i] * masses_[i]); });
    }

    void multiply(Triples<const double> p, Triples<double> product) const
    {
        weigh(p, product);
        for (std::size_t s = 0; s < links_.size(); ++s) {
            const Index offset = net_->links[s].offset;
            spread(*net_, offset, product, [&, along = links_[s].along, across = links_[s].across](Index i) {
                const Vec3 d = p[i] - p[i + offset];
                return d * across[i] + along[i] * dot(along[i], d);
            });
        }
    }

    const Vector<anySize>& inverseDiagonal() const { return inverseDiagonal_; }

private:
    struct Links {
        PaddedTriples alongSpace;
        Padded<double> acrossSpace;
        Triples<double> along{};
        double* across = nullptr;
    };

    const Net* net_ = nullptr;
    std::vector<Links> links_;
    Vector<anySize> masses_;
    Vector<anySize> inverseDiagonal_;
};

/// Solves A·x = M·r by conjugate gradients (Hestenes and Stiefel, 1952), with Jacobi's preconditioner.
void conjugateGradients(const StepMatrix& matrix, const Vector<anySize>& r, Vector<anySize>& x)
{
    const Index size = r.size();
    const Vector<anySize>& preconditioner = matrix.inverseDiagonal();
    Vector<anySize> residual = x;
    Vector<anySize> product = x;
    matrix.weigh(triples(r), triples(residual));
    Vector<anySize> direction = residual * preconditioner;                                // of the search
    double norm = sumInBlocks(size, [&](Index i) { return residual[i] * direction[i]; }); // squared
    const double enough = norm * Springs::linearTolerance * Springs::linearTolerance + 1e-290;

    const Index mostIterations = std::clamp<Index>(4'000'000 / size, 40, 400); // keeps a step short
    for (Index iteration = 0; iteration < mostIterations && norm > enough; ++iteration) {
        matrix.multiply(triples(std::as_const(direction)), triples(product));
        const double alpha = norm / sumInBlocks(size, [&](Index i) { return direction[i] * product[i]; });
        const double lastNorm = norm;
        norm = sumInBlocks(size, [&](Index i) {
            x[i] += direction[i] * alpha;
            residual[i] -= product[i] * alpha;
            return residual[i] * residual[i] * preconditioner[i];
        });
        inBlocks(size, [&, beta = norm / lastNorm](Index i) {
            direction[i] = residual[i] * preconditioner[i] + direction[i] * beta;
        });
    }
}

/// Hooke's law with a damper beside it: k·(length − rest) + c·(how fast it is lengthening).
inline double tensionOf(Vec3 span, Vec3 relativeVelocity, double rest, double stiffness, double damping)
{
    return stiffness * (length(span) - rest) + damping * dot(relativeVelocity, unit(span));
}

} // namespace

void Springs::acceleration(const Vector<anySize>& x, const Vector<anySize>& v, double /*t*/,
                           Vector<anySize>& a) const
{
    a.setZero();
    withWidestVectors([&] {
        const auto at = triples(x);
        const auto moving = triples(v);
        const auto sums = triples(a);
        for (const LinkSet& set : net_.links) {
            spread(net_, set.offset, sums, [&, o = set.offset, rest = set.rest](Index i) {
                const Vec3 d = at[i + o] - at[i];
                return unit(d) *
                       (set.alive[i] * tensionOf(d, moving[i + o] - moving[i], rest, stiffness_, damping_));
            });
        }
        const auto finish = [&](const auto& air) {
            inBlocks(net_.padded, [&, perMass = 1 / net_.mass](Index i) {
                const float w = net_.inverseMass[i];
                const float free = w > 0 ? 1.0F : 0.0F;
                sums.set(i, sums[i] * (w * perMass) + (Vec3{0, -around_.gravity, 0} + air(i)) * free);
            });
        };
        if (around_.air != nullptr) {
            finish([air = triples(*around_.air)](Index i) { return air[i]; });
        } else {
            finish([](Index /*i*/) { return Vec3{}; });
        }
    });
}

Vector<anySize> Springs::solveLinearised(const Vector<anySize>& x, const Vector<anySize>& /*u*/, double dt,
                                         const Vector<anySize>& r) const
{
    thread_local StepMatrix matrix;
    Vector<anySize> change = Vector<anySize>::Zero(x.size());
    withWidestVectors([&] {
        matrix.fit(net_, triples(x), dt * dt * stiffness_ / net_.mass, dt * damping_ / net_.mass);
        conjugateGradients(matrix, r, change);
    });
    // Links cannot move a free net as a whole, so that part of the answer is known, and momentum is kept
    // exactly.
    if ((net_.inverseMass.head(net_.count) == 1).all()) {
        for (Index first = 0; first < x.size(); first += x.size() / 3) {
            change.segment(first, net_.count) += (r - change).segment(first, net_.count).mean();
        }
    }
    return change;
}

/// The answer is the lowest point of an energy whose slope is M·r. The mean of the slopes at the two ends of
/// a move tells whether it went downhill, which the size of r does not: turning a stiff link stretches it.
bool Springs::improves(const Vector<anySize>& r, const Vector<anySize>& nextR,
                       const Vector<anySize>& change) const
{
    double downhill = 0;
    withWidestVectors([&] {
        downhill = sumInBlocks(net_.padded, [&](Index i) {
            const double w = net_.inverseMass[i];
            return dot(triples(r)[i] + triples(nextR)[i], triples(change)[i]) * w / (w * w + 1e-300);
        });
    });
    return downhill > 0;
}

} // namespace timestep
