#include "workbench/formula/expression.h"

#include "engine/math/elementary.h"
#include "workbench/text/text.h"

#include <muParser.h>
#include <mutex>

namespace timestep {

namespace {

void usePortableFunctions(mu::Parser& parser)
{
    const std::initializer_list<std::pair<const char*, double (*)(double)>> unary{
        {"sin", portable::sin},     {"cos", portable::cos},   {"tan", portable::tan},
        {"asin", portable::asin},   {"acos", portable::acos}, {"atan", portable::atan},
        {"sinh", portable::sinh},   {"cosh", portable::cosh}, {"tanh", portable::tanh},
        {"exp", portable::exp},     {"ln", portable::log},    {"log", portable::log},
        {"log10", portable::log10}, {"log2", portable::log2}};
    for (const auto& [name, function] : unary) {
        parser.DefineFun(name, function);
    }
    parser.DefineFun("atan2", portable::atan2);
    parser.DefineFun("pow", portable::pow);
}

} // namespace

Expression::Expression(const std::string& translated)
{
    static std::mutex setUp; // muParser's constructor and reader use a locale that all its parsers share
    const std::scoped_lock lock(setUp);
    parser_ = std::make_unique<mu::Parser>();
    try {
        parser_->EnableOptimizer(false); // it reorders the arithmetic
        usePortableFunctions(*parser_);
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
