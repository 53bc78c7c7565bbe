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

/// The matrix of an implicit step, A = M + h·C + h²·K in particle masses, without ever writing it out.
/// A link resists a difference d between its ends with across·d + (along·d)·along.
class StepMatrix {
public:
    /// `stiffness` is h²·k/m, and `damping` h·c/m.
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
            const double w = net.lightness[i];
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

/// Solves A·x = M·r by conjugate gradients, scaled by the diagonal.
void conjugateGradients(const StepMatrix& matrix, const Vector<anySize>& r, Vector<anySize>& x)
{
    const Index size = r.size();
    const Vector<anySize>& scale = matrix.inverseDiagonal();
    Vector<anySize> left = x; // of M·r, still to be accounted for
    Vector<anySize> product = x;
    matrix.weigh(triples(r), triples(left));
    Vector<anySize> way = left * scale;
    double size2 = sumInBlocks(size, [&](Index i) { return left[i] * way[i]; });
    const double enough = size2 * Springs::linearTolerance * Springs::linearTolerance + 1e-290;

    const Index mostIterations = std::clamp<Index>(4'000'000 / size, 40, 400); // keeps a step short
    for (Index iteration = 0; iteration < mostIterations && size2 > enough; ++iteration) {
        matrix.multiply(triples(std::as_const(way)), triples(product));
        const double distance = size2 / sumInBlocks(size, [&](Index i) { return way[i] * product[i]; });
        const double before = std::exchange(size2, sumInBlocks(size, [&](Index i) {
                                                x[i] += way[i] * distance;
                                                left[i] -= product[i] * distance;
                                                return left[i] * left[i] * scale[i];
                                            }));
        inBlocks(size, [&, kept = size2 / before](Index i) { way[i] = left[i] * scale[i] + way[i] * kept; });
    }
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
                const Vec3 way = unit(d);
                const double tension =
                    stiffness_ * (length(d) - rest) + damping_ * dot(moving[i + o] - moving[i], way);
                return way * (set.alive[i] * tension);
            });
        }
        const auto finish = [&](const auto& air) {
            inBlocks(net_.padded, [&, perMass = 1 / net_.mass](Index i) {
                const float w = net_.lightness[i];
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

Vector<anySize> Springs::solveLinearised(const Vector<anySize>& x, const Vector<anySize>& /*u*/, double h,
                                         const Vector<anySize>& r) const
{
    thread_local StepMatrix matrix;
    Vector<anySize> change = Vector<anySize>::Zero(x.size());
    withWidestVectors([&] {
        matrix.fit(net_, triples(x), h * h * stiffness_ / net_.mass, h * damping_ / net_.mass);
        conjugateGradients(matrix, r, change);
    });
    // Links cannot move a free net as a whole, so that part of the answer is known, and momentum is kept
    // exactly.
    if ((net_.lightness.head(net_.count) == 1).all()) {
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
            const double w = net_.lightness[i];
            return dot(triples(r)[i] + triples(nextR)[i], triples(change)[i]) * w / (w * w + 1e-300);
        });
    });
    return downhill > 0;
}

} // namespace timestep
