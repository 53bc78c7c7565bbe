#pragma once

#include "engine/math/blocks.h"

#include <Eigen/Core>

namespace timestep {

/// Working space with a margin of zeros at both ends, so that a loop may look at neighbours without a test.
template <class Number>
class Padded {
public:
    /// Whatever it held stays, unless the size is new.
    Number* fit(Index count, Index margin)
    {
        if (count != count_ || margin != margin_) {
            count_ = count;
            margin_ = margin;
            numbers_.setZero(count + 2 * inWholeBlocks(margin));
        }
        return numbers_.data() + inWholeBlocks(margin);
    }

private:
    Eigen::Array<Number, Eigen::Dynamic, 1> numbers_;
    Index count_ = 0;
    Index margin_ = 0;
};

} // namespace timestep
