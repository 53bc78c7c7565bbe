#pragma once

#include <numeric>
#include <vector>

namespace timestep {

/// Sorts things into the groups that joining them in pairs makes (union-find).
class UnionFind {
public:
    explicit UnionFind(std::size_t count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }

    /// The lowest-numbered member of its group.
    int first(int member)
    {
        while (parent_[member] != member) {
            member = parent_[member] = parent_[parent_[member]];
        }
        return member;
    }

    void join(int a, int b)
    {
        a = first(a);
        b = first(b);
        parent_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<int> parent_;
};

} // namespace timestep
