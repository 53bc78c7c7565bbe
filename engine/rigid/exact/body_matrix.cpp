#include "engine/rigid/exact/body_matrix.h"

#include <Eigen/SparseCholesky>
#include <numeric>

namespace timestep {

namespace {

using Sparse = Eigen::SparseMatrix<double>;

constexpr std::size_t mostBlockProducts = 20'000'000; // about half a second

std::array<double, 3> triple(Vec2 linear, double angular)
{
    return {linear.x, linear.y, angular};
}

} // namespace

struct BodyMatrix::Factors {
    Sparse upper;
    Eigen::SimplicialLDLT<Sparse, Eigen::Upper, Eigen::NaturalOrdering<int>> ldlt; // `order` has done that
};

BodyMatrix::BodyMatrix() = default;
BodyMatrix::BodyMatrix(BodyMatrix&& other) noexcept = default;
BodyMatrix& BodyMatrix::operator=(BodyMatrix&& other) noexcept = default;
BodyMatrix::~BodyMatrix() = default;

bool BodyMatrix::layOut(const ConstraintProblem& problem, std::size_t& work)
{
    if (unknownOf_.empty() || 2 * problem.rows.size() < rowCount_ || !findPlaces(problem)) {
        rowCount_ = problem.rows.size();
        order(problem);
        findPlaces(problem);
        countFill();
        if (blockProducts_ <= mostBlockProducts) {
            allocate();
        }
        work += 20 * (rowCount_ + factorBlocks_);
    }
    return blockProducts_ <= mostBlockProducts;
}

bool BodyMatrix::findPlaces(const ConstraintProblem& problem)
{
    const auto unknownOf = [&](int body) {
        return problem.inverseMass[body].linear > 0 ? unknownOf_[body] : size();
    };
    places_.clear();
    for (const ConstraintRow& row : problem.rows) {
        Place place{unknownOf(row.a), unknownOf(row.b), 0};
        const auto [first, second] = std::minmax(place.a, place.b);
        if (first < 0) {
            return false;
        }
        if (second < size()) {
            const auto begin = earlier_.begin() + firstEarlier_[second];
            const auto end = earlier_.begin() + firstEarlier_[second + 1];
            const auto found = std::lower_bound(begin, end, first);
            if (found == end || *found != first) {
                return false;
            }
            place.coupling = static_cast<int>(found - begin);
        }
        places_.push_back(place);
    }
    return true;
}

/// By approximate minimum degree, which keeps the factors sparse: a chain's fill in nothing.
void BodyMatrix::order(const ConstraintProblem& problem)
{
    unknownOf_.assign(problem.motion.size(), -1);
    std::vector<int> met;
    std::vector<Eigen::Triplet<int>> links;
    for (const ConstraintRow& row : problem.rows) {
        for (const int body : {row.a, row.b}) {
            if (problem.inverseMass[body].linear > 0 && unknownOf_[body] < 0) {
                unknownOf_[body] = static_cast<int>(met.size());
                met.push_back(body);
                links.emplace_back(unknownOf_[body], unknownOf_[body], 1);
            }
        }
        if (unknownOf_[row.a] >= 0 && unknownOf_[row.b] >= 0 && row.friction == 0) {
            links.emplace_back(unknownOf_[row.a], unknownOf_[row.b], 1);
        }
    }
    bodies_ = met;
    if (size() > 2) {
        Eigen::SparseMatrix<int> graph(size(), size());
        graph.setFromTriplets(links.begin(), links.end());
        Eigen::AMDOrdering<int>::PermutationType permutation;
        Eigen::AMDOrdering<int>()(graph, permutation);
        for (int i = 0; i < size(); ++i) {
            bodies_[i] = met[permutation.indices()[i]];
            unknownOf_[bodies_[i]] = i;
        }
    }

    std::vector<std::pair<int, int>> blocks; // later, earlier
    for (const Eigen::Triplet<int>& link : links) {
        const int a = unknownOf_[met[link.row()]];
        const int b = unknownOf_[met[link.col()]];
        if (a != b) {
            blocks.emplace_back(std::max(a, b), std::min(a, b));
        }
    }
    std::ranges::sort(blocks);
    blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
    firstEarlier_.assign(size() + 1, 0);
    earlier_.clear();
    for (const auto& [later, earlier] : blocks) {
        ++firstEarlier_[later + 1];
        earlier_.push_back(earlier);
    }
    std::partial_sum(firstEarlier_.begin(), firstEarlier_.end(), firstEarlier_.begin());
}

/// Walks the elimination tree, to learn the cost of the factors before any memory is taken for them.
void BodyMatrix::countFill()
{
    std::vector<int> parent(size(), -1);
    std::vector<int> lastRow(size(), -1);
    std::vector<std::size_t> height(size());
    factorBlocks_ = blockProducts_ = size();
    for (int row = 0; row < size() && blockProducts_ <= mostBlockProducts; ++row) {
        lastRow[row] = row;
        for (int link = firstEarlier_[row]; link < firstEarlier_[row + 1]; ++link) {
            for (int column = earlier_[link]; lastRow[column] != row; column = parent[column]) {
                parent[column] = parent[column] < 0 ? row : parent[column];
                lastRow[column] = row;
                ++factorBlocks_;
                blockProducts_ += ++height[column];
            }
        }
    }
}

void BodyMatrix::allocate()
{
    factors_ = std::make_unique<Factors>();
    Sparse& upper = factors_->upper;
    upper.resize(Eigen::Index{3} * size(), Eigen::Index{3} * size());
    upper.reserve(9 * std::ssize(earlier_) + 6 * std::ssize(bodies_));
    for (int column = 0; column < 3 * size(); ++column) {
        upper.startVec(column);
        for (int link = firstEarlier_[column / 3]; link < firstEarlier_[column / 3 + 1]; ++link) {
            for (int row = 3 * earlier_[link]; row < 3 * earlier_[link] + 3; ++row) {
                upper.insertBack(row, column) = 0;
            }
        }
        for (int row = column - column % 3; row <= column; ++row) {
            upper.insertBack(row, column) = 0;
        }
    }
    upper.finalize();
    factors_->ldlt.analyzePattern(upper);
}

bool BodyMatrix::factorise(const ConstraintProblem& problem, std::span<const double> weights,
                           std::size_t& work)
{
    Sparse& upper = factors_->upper;
    upper.coeffs().setZero();
    double* const values = upper.valuePtr();
    const int* const columns = upper.outerIndexPtr();
    for (int i = 0; i < size(); ++i) { // each column ends on the diagonal
        const InverseMass& inverseMass = problem.inverseMass[bodies_[i]];
        values[columns[3 * i + 1] - 1] = values[columns[3 * i + 2] - 1] = 1 / inverseMass.linear;
        values[columns[3 * i + 3] - 1] = 1 / inverseMass.angular;
    }
    for (std::size_t i = 0; i < places_.size(); ++i) {
        if (weights[i] == 0) {
            continue;
        }
        const Jacobian& jacobian = problem.rows[i].jacobian;
        std::pair first{places_[i].a, triple(jacobian.linearA, jacobian.angularA)};
        std::pair second{places_[i].b, triple(jacobian.linearB, jacobian.angularB)};
        if (first.first > second.first) {
            std::swap(first, second);
        }
        for (const auto& [unknown, part] : {first, second}) {
            for (int c = 0; c < 3 && unknown < size(); ++c) {
                for (int r = 0; r <= c; ++r) {
                    values[columns[3 * unknown + c + 1] - 1 - c + r] += weights[i] * part[c] * part[r];
                }
            }
        }
        for (int c = 0; c < 3 && second.first < size(); ++c) {
            for (int r = 0; r < 3; ++r) {
                values[columns[3 * second.first + c] + 3 * places_[i].coupling + r] +=
                    weights[i] * second.second[c] * first.second[r];
            }
        }
    }
    factors_->ldlt.factorize(upper);
    work += 2 * places_.size() + 4 * blockProducts_ + 8 * factorBlocks_;
    return factors_->ldlt.info() == Eigen::Success && (factors_->ldlt.vectorD().array() > 0).all();
}

void BodyMatrix::solveInPlace(std::span<double> values, std::size_t& work) const
{
    Eigen::Map<Eigen::VectorXd> vector(values.data(), Eigen::Index{3} * size());
    vector = factors_->ldlt.solve(vector);
    work += 3 * factorBlocks_;
}

} // namespace timestep
