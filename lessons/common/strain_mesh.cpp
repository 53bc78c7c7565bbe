#include "lessons/common/strain_mesh.h"

#include "workbench/text/text.h"
#include "workbench/text/write_number.h"

namespace timestep {

void addLinks(Mesh& mesh, const Net& net)
{
    mesh.dotted = static_cast<int>(net.count);
    for (const LinkSet& set : net.links) {
        for (int i = 0; i < net.count; ++i) {
            if (set.alive[i] > 0) {
                (set.brace ? mesh.faintLines : mesh.lines).push_back({i, i + static_cast<int>(set.offset)});
            }
        }
    }
}

void colourByStrain(Mesh& mesh, const Net& net, const std::vector<const LinkSet*>& sets, double percent)
{
    mesh.scale = {tr("stretch"), "0", numberText(percent) + "%"};
    for (Index i = 0; i < net.count; ++i) {
        mesh.vertices[i].value = 0;
        mesh.vertices[i].light = 0.6F + 0.4F * mesh.vertices[i].light; // so that shade is not read as strain
    }
    for (const LinkSet* set : sets) {
        for (Index i = 0; i < net.count; ++i) {
            const auto value = static_cast<float>(set->alive[i] * net.strain(*set, i) * 100 / percent);
            for (const Index end : {i, i + set->offset}) {
                if (value > 0) {
                    mesh.vertices[end].value = std::max(mesh.vertices[end].value, value);
                }
            }
        }
    }
}

} // namespace timestep
