#include "engine/rigid/realtime/contact_rows.h"

#include "engine/math/vec2.h"
#include "engine/math/wide.h"

#include <cstring>

namespace timestep {

namespace {

/// One body's quad for each contact of a block.
struct alignas(64) Fetched {
    std::array<Quad, blockSize> quads;
    std::array<ContactBlock::Each<float>, 4> parts; ///< the same, turned on their side

    void fetch(const Quad* all, const ContactBlock::Each<int>& bodies)
    {
        for (Index k = 0; k < blockSize; ++k) {
            quads[k] = all[bodies[k]];
        }
    }

    void putBack(Quad* all, const ContactBlock::Each<int>& bodies) const
    {
        for (Index k = 0; k < blockSize; ++k) {
            all[bodies[k]] = quads[k];
        }
    }

    // Only as loops of their own do these two become shuffles of whole vectors.
    void spread()
    {
        acrossBlock([&](Index k) { set(k, quads[k]); });
    }

    void gather()
    {
        acrossBlock([&](Index k) {
            quads[k].x = parts[0][k];
            quads[k].y = parts[1][k];
            quads[k].turn = parts[2][k];
            quads[k].lightness = parts[3][k];
        });
    }

    Quad get(Index k) const { return {parts[0][k], parts[1][k], parts[2][k], parts[3][k]}; }

    void set(Index k, const Quad& quad)
    {
        parts[0][k] = quad.x;
        parts[1][k] = quad.y;
        parts[2][k] = quad.turn;
        parts[3][k] = quad.lightness;
    }
};

/// One contact of a block, with the velocities of its two bodies.
struct Contacting {
    ContactBlock& c;
    Index k;
    Quad a;
    Quad b;

    float speed(const Quad& ofA, const Quad& ofB, const ContactBlock::Row& row, float x, float y) const
    {
        return (ofB.x - ofA.x) * x + (ofB.y - ofA.y) * y + (ofB.turn * row.armB[k] - ofA.turn * row.armA[k]);
    }

    void apply(const ContactBlock::Row& row, float x, float y, float impulse)
    {
        a.x -= impulse * (x * a.lightness);
        a.y -= impulse * (y * a.lightness);
        a.turn -= impulse * (row.armA[k] * c.turnA[k]);
        b.x += impulse * (x * b.lightness);
        b.y += impulse * (y * b.lightness);
        b.turn += impulse * (row.armB[k] * c.turnB[k]);
    }

    /// A gap may be closed within the substep, but no more. Returns the impulse.
    float pushAt(ContactBlock::Point& point, float perH, Softness soft, float fastestPush)
    {
        const float gap = point.gap[k];
        const float bias = gap > 0 ? gap * perH : std::max(gap * soft.rate, -fastestPush);
        const float mass = point.mass[k] * (gap > 0 ? 1 : soft.massShare);
        const float before = point.impulse[k];
        const float kept = before * (gap > 0 ? 1 : 1 - soft.impulseShare);
        const float after =
            std::max(kept - mass * (speed(a, b, point, c.normalX[k], c.normalY[k]) + bias), 0.0F);
        point.impulse[k] = after;
        apply(point, c.normalX[k], c.normalY[k], after - before);
        return after;
    }

    void rub(float pushing)
    {
        const float most = c.friction[k] * pushing;
        const float before = c.rub.impulse[k];
        const float wanted = before - c.rub.mass[k] * speed(a, b, c.rub, -c.normalY[k], c.normalX[k]);
        const float after = std::min(std::max(wanted, -most), most);
        c.rub.impulse[k] = after;
        apply(c.rub, -c.normalY[k], c.normalX[k], after - before);
    }
};

/// Calls `work` with each point of a contact, with no loop left to get in the way of vectorising.
template <bool hasTwo, class Work>
void forEachPoint(ContactBlock& block, std::bool_constant<hasTwo> /*tag*/, const Work& work)
{
    work(block.points[0]);
    if constexpr (hasTwo) {
        work(block.points[1]);
    }
}

/// Copies place `from` of one block to place `to` of another. A block is nothing but rows of 4-byte numbers.
void copyContact(const ContactBlock& source, Index from, ContactBlock& target, Index to)
{
    constexpr std::size_t width = sizeof(float);
    for (std::size_t row = 0; row < sizeof(ContactBlock); row += blockSize * width) {
        std::memcpy(reinterpret_cast<char*>(&target) + row + to * width,
                    reinterpret_cast<const char*>(&source) + row + from * width, width);
    }
}

void clearContact(ContactBlock& block, Index k, int ground)
{
    static const ContactBlock zeros{};
    copyContact(zeros, 0, block, k);
    block.a[k] = block.b[k] = ground;
}

} // namespace

Softness Softness::of(double hertz, double dampingRatio, double h)
{
    const double omega = 2 * pi * hertz;
    const double firmness = h * omega * (2 * dampingRatio + h * omega);
    return {static_cast<float>(omega / (2 * dampingRatio + h * omega)),
            static_cast<float>(firmness / (1 + firmness)), static_cast<float>(1 / (1 + firmness))};
}

int ContactRows::add(int pair, int ground)
{
    const int slot = std::exchange(end_, end_ + spacing_);
    if (slot % blockSize == 0) {
        blocks_.emplace_back();
        blocks_.back().a.fill(ground);
        blocks_.back().b.fill(ground);
    }
    blockOf(slot).pair[slot % blockSize] = pair;
    return slot;
}

int ContactRows::remove(int slot, int ground)
{
    end_ -= spacing_;
    const int moved = blocks_.back().pair[end_ % blockSize];
    if (slot != end_) {
        copyContact(blocks_.back(), end_ % blockSize, blockOf(slot), slot % blockSize);
    }
    clearContact(blocks_.back(), end_ % blockSize, ground);
    if (end_ % blockSize == 0) {
        blocks_.pop_back();
    }
    return moved;
}

/// Fetches the bodies of a few blocks, works on them side by side, and puts them back.
template <class Work>
void ContactRows::forEachContact(Quad* velocities, const Quad* moves, const Work& work)
{
    constexpr std::size_t mostAtOnce = 4;
    struct Bodies {
        Fetched a, b, movedA, movedB;
    };
    thread_local std::array<Bodies, mostAtOnce> space;
    const auto few = [&, bodies = space.data()](ContactBlock* blocks, std::size_t count, auto hasTwo) {
        for (std::size_t i = 0; i < count; ++i) {
            bodies[i].a.fetch(velocities, blocks[i].a);
            bodies[i].b.fetch(velocities, blocks[i].b);
            if (moves != nullptr) {
                bodies[i].movedA.fetch(moves, blocks[i].a);
                bodies[i].movedB.fetch(moves, blocks[i].b);
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            Bodies& own = bodies[i];
            own.a.spread();
            own.b.spread();
            if (moves != nullptr) {
                own.movedA.spread();
                own.movedB.spread();
            }
            acrossBlock([&](Index k) {
                Contacting contact{blocks[i], k, own.a.get(k), own.b.get(k)};
                work(contact, hasTwo, own.movedA.get(k), own.movedB.get(k));
                own.a.set(k, contact.a);
                own.b.set(k, contact.b);
            });
            own.a.gather();
            own.b.gather();
        }
        for (std::size_t i = 0; i < count; ++i) {
            bodies[i].a.putBack(velocities, blocks[i].a);
            bodies[i].b.putBack(velocities, blocks[i].b);
        }
    };
    const std::size_t atOnce = spacing_ == 1 ? mostAtOnce : 1;
    if (!blocks_.empty()) {
        withWidestVectors([&] {
            for (std::size_t first = 0; first < blocks_.size(); first += atOnce) {
                const std::size_t count = std::min(atOnce, blocks_.size() - first);
                points_ == 2 ? few(&blocks_[first], count, std::true_type())
                             : few(&blocks_[first], count, std::false_type());
            }
        });
    }
}

void ContactRows::scaleImpulses(float factor)
{
    for (ContactBlock& block : blocks_) {
        acrossBlock([&](Index k) {
            block.rub.impulse[k] *= factor;
            block.points[0].impulse[k] *= factor;
            block.points[1].impulse[k] *= factor;
        });
    }
}

void ContactRows::warmStart(Quad* velocities)
{
    forEachContact(velocities, nullptr,
                   [](Contacting& one, auto hasTwo, const Quad& /*movedA*/, const Quad& /*movedB*/) {
                       ContactBlock& c = one.c;
                       const Index k = one.k;
                       forEachPoint(c, hasTwo, [&](ContactBlock::Point& point) {
                           one.apply(point, c.normalX[k], c.normalY[k], point.impulse[k]);
                       });
                       one.apply(c.rub, -c.normalY[k], c.normalX[k], c.rub.impulse[k]);
                       c.pushed[k] = 0;
                       c.rubbed[k] = 0;
                   });
}

void ContactRows::push(Quad* velocities, float h, Softness softness, float fastestPush)
{
    forEachContact(
        velocities, nullptr,
        [=, perH = 1 / h](Contacting& one, auto hasTwo, const Quad& /*movedA*/, const Quad& /*movedB*/) {
            forEachPoint(one.c, hasTwo,
                         [&](ContactBlock::Point& point) { one.pushAt(point, perH, softness, fastestPush); });
        });
}

void ContactRows::relax(Quad* velocities, const Quad* moves, float h)
{
    forEachContact(velocities, moves,
                   [perH = 1 / h](Contacting& one, auto hasTwo, const Quad& movedA, const Quad& movedB) {
                       ContactBlock& c = one.c;
                       const Index k = one.k;
                       float pushing = 0;
                       forEachPoint(c, hasTwo, [&](ContactBlock::Point& point) {
                           point.gap[k] += one.speed(movedA, movedB, point, c.normalX[k], c.normalY[k]);
                           // One that has not yet pushed may close at any speed, since it may be about to
                           // bounce.
                           // Written as a condition, this would not be vectorised.
                           const float closingRate = std::max(perH, 1e15F - point.impulse[k] * 1e30F);
                           pushing += one.pushAt(point, closingRate, {}, 0);
                       });
                       one.rub(pushing);
                       c.pushed[k] += pushing;
                       c.rubbed[k] += c.rub.impulse[k];
                   });
}

double ContactRows::deepestOverlap() const
{
    ContactBlock::Each<float> lowest{};
    for (const ContactBlock& block : blocks_) {
        for (int point = 0; point < points_; ++point) {
            acrossBlock([&](Index k) { lowest[k] = std::min(lowest[k], block.points[point].gap[k]); });
        }
    }
    return 0.0 - *std::ranges::min_element(lowest);
}

} // namespace timestep
