#include "engine/formula/expression.h"

#include "engine/text/text.h"

#include <muParser.h>
#include <mutex>

namespace timestep {

Expression::Expression(const std::string& translated)
{
    static std::mutex setUp; // muParser's constructor and reader use a locale that all its parsers share
    const std::scoped_lock lock(setUp);
    parser_ = std::make_unique<mu::Parser>();
    try {
        parser_->EnableOptimizer(false); // it reorders the arithmetic
        parser_->DefineFun(
            "pow", +[](double base, double power) { return std::pow(base, power); });
        parser_->SetExpr(translated);
        for (const auto& used : parser_->GetUsedVar()) {
            variables_.push_back(std::stoul(used.first.substr(1)));
        }
        values_.resize(variables_.size());
        for (std::size_t i = 0; i < variables_.size(); ++i) {
            parser_->DefineVar(nameOf(variables_[i]), &values_[i]);
        }
        parser_->Eval();
    } catch (const mu::ParserError& error) {
        throw Refusal(tr("cannot work it out: {}", error.GetMsg()));
    }
}

Expression::Expression(Expression&& other) noexcept = default;
Expression::~Expression() = default;

double Expression::evaluate() const
{
    return parser_->Eval();
}

} // namespace timestep
