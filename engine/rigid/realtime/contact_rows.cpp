#include "engine/rigid/realtime/contact_rows.h"

#include <cstring>

namespace timestep {

namespace {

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

int ContactRows::adopt(const ContactRows& other, int slot, int ground)
{
    const int own = add(0, ground);
    copyContact(other.blockOf(slot), slot % blockSize, blockOf(own), own % blockSize);
    return own;
}

void ContactRows::renumberGround(int from, int to)
{
    for (ContactBlock& block : blocks_) {
        std::ranges::replace(block.a, from, to);
        std::ranges::replace(block.b, from, to);
    }
}

void ContactRows::scaleImpulses(float factor)
{
    for (ContactBlock& block : blocks_) {
        acrossBlock([&](Index k) {
            block.tangent.impulse[k] *= factor;
            block.points[0].impulse[k] *= factor;
            block.points[1].impulse[k] *= factor;
        });
    }
}

void ContactRows::countImpulsesOf(const ContactRows& copy)
{
    for (auto other = copy.blocks_.begin(); ContactBlock & block : blocks_) {
        acrossBlock([&](Index k) {
            block.normalTotal[k] += other->points[0].impulse[k] + other->points[1].impulse[k];
            block.frictionTotal[k] += other->tangent.impulse[k];
        });
        ++other;
    }
}

double ContactRows::deepestOverlap() const
{
    Each<float> lowest{};
    for (const ContactBlock& block : blocks_) {
        for (int point = 0; point < points_; ++point) {
            acrossBlock([&](Index k) { lowest[k] = std::min(lowest[k], block.points[point].gap[k]); });
        }
    }
    return 0.0 - *std::ranges::min_element(lowest);
}

} // namespace timestep
