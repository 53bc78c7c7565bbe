#pragma once

#include "engine/rigid/exact/constraint_problem.h"

#include <memory>

namespace timestep {

/// The sparse symmetric matrix M + Σ weight·Jᵀ·J of a constraint problem, and its LDLᵀ factors. It has a 3 ×
/// 3 block for each movable body, and one for each pair of them that a row links. The masses alone make it
/// positive definite, so rows may be redundant, or singular, or contradict each other.
class BodyMatrix {
public:
    /// Where a row's two bodies are among the unknowns. An immovable one is at `size()`, past them all.
    struct Place {
        int a;
        int b;
        int coupling; ///< which of the later one's blocks links them
    };

    BodyMatrix();
    BodyMatrix(BodyMatrix&& other) noexcept;
    BodyMatrix& operator=(BodyMatrix&& other) noexcept;
    ~BodyMatrix();

    /// Lays the matrix out for these rows, unless the last layout will serve. False if its factors would be
    /// too large to work out.
    bool layOut(const ConstraintProblem& problem, std::size_t& work);

    int size() const { return static_cast<int>(bodies_.size()); }
    const std::vector<int>& bodies() const { return bodies_; } ///< in the order of the unknowns
    const std::vector<Place>& places() const { return places_; }

    /// With one weight for each row. False if rounding has made the matrix singular.
    bool factorise(const ConstraintProblem& problem, std::span<const double> weights, std::size_t& work);
    /// Three numbers for each body: impulses in, and changes of velocity out.
    void solveInPlace(std::span<double> values, std::size_t& work) const;

private:
    struct Factors;

    bool findPlaces(const ConstraintProblem& problem);
    void order(const ConstraintProblem& problem);
    void countFill();
    void allocate();

    std::vector<int> bodies_;
    std::vector<int> unknownOf_;    ///< for each body, or −1
    std::vector<int> firstEarlier_; ///< each unknown's stretch of `earlier_`
    std::vector<int> earlier_;      ///< the earlier unknowns that it is linked to, in order
    std::vector<Place> places_;
    std::size_t rowCount_ = 0; ///< that it was laid out for
    std::size_t factorBlocks_ = 0;
    std::size_t blockProducts_ = 0; ///< that a factorisation takes
    std::unique_ptr<Factors> factors_;
};

} // namespace timestep
