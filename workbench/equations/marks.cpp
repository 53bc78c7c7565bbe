#include "workbench/equations/marks.h"

#include "workbench/text/text.h"

#include <set>

namespace timestep {

namespace {

struct MarkForm {
    Equations::Mark::Kind kind;
    std::set<std::size_t> counts; ///< of its arguments
    std::string form;
};

const std::map<std::string, MarkForm>& markForms()
{
    using enum Equations::Mark::Kind;
    static const std::map<std::string, MarkForm> forms{
        {"ball", {Ball, {2, 3}, "x, y, radius"}},
        {"block", {Block, {2, 4, 5}, "x, y, width, height, angle"}},
        {"rod", {Rod, {4}, "x1, y1, x2, y2"}},
        {"spring", {Spring, {4}, "x1, y1, x2, y2"}},
        {"arrow", {Arrow, {4}, "x, y, dx, dy, \"words\""}},
        {"ground", {Ground, {1}, "y"}},
        {"wall", {Wall, {1}, "x"}},
        {"label", {Label, {2, 3}, "x, y, value, \"words\""}},
        {"trail", {Trail, {2}, "x, y"}},
        {"view", {View, {4}, "x1, y1, x2, y2"}}};
    return forms;
}

} // namespace

Equations::Mark::Kind kindOfMark(const Statement& call)
{
    const auto form = markForms().find(call.name);
    if (form == markForms().end()) {
        throw Refusal(tr("{} draws nothing: there are ball, block, rod, spring, arrow, ground, wall, "
                         "label, trail, view, graph and span",
                         quote(call.name)),
                      0, call.name);
    }
    if (!form->second.counts.contains(call.parts.size())) {
        throw Refusal(tr("write it as {}({})", call.name, form->second.form), 0, call.name);
    }
    return form->second.kind;
}

} // namespace timestep
