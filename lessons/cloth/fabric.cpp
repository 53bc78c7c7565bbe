#include "lessons/cloth/fabric.h"

#include <numbers>

namespace timestep::cloth {

namespace {

Net emptyNet(const Settings& p)
{
    const auto columns = static_cast<Index>(p.columns);
    const Index count = columns * static_cast<Index>(p.rows);
    Net net(p.mass / static_cast<double>(count));
    net.reserve(count, 2 * columns);
    net.columns = columns;
    return net;
}

} // namespace

Fabric::Fabric(const Settings& p)
    : net(emptyNet(p)), columns(static_cast<Index>(p.columns)), rows(static_cast<Index>(p.rows)),
      // A single column has no width, so that is its length.
      cell(p.width / static_cast<double>(std::max<Index>(1, (columns > 1 ? columns : rows) - 1))),
      across(net.noLinks(1, cell)), down(net.noLinks(columns, cell))
{
    const double height = cell * static_cast<double>(rows - 1);
    const bool flat = p.flat;
    const bool mayStand =
        p.selfCollision && p.method != "springs" && p.pins == "none" && p.obstacles != "none";
    const double top = flat ? 0.75 * size() : std::max(height + 0.2 * size(), 1.1 * size());
    for (Index i = 0; i < columns * rows; ++i) {
        const Index row = i / columns;
        const double x = cell * (static_cast<double>(i % columns) - static_cast<double>(columns - 1) / 2);
        const double along = cell * static_cast<double>(row);
        // A sheet that was exactly flat would stand on its edge for ever.
        const double ripple = mayStand ? 0.0002 * size() * portable::sin((9 * along + 2 * x) / size()) : 0;
        net.addParticle(flat ? Vec3{x, top, along - height / 2} : Vec3{x, top - along, ripple});
        across.alive[i] = i % columns + 1 < columns ? 1 : 0;
        down.alive[i] = row + 1 < rows ? 1 : 0;
    }
    pin(p.pins);
    findFaces();
    setLinks(p);
}

void Fabric::pin(const std::string& which)
{
    for (Index i = 0; i < net.count; ++i) {
        const bool top = i < columns;
        const bool left = i % columns == 0;
        const bool side = left || i % columns == columns - 1;
        const bool end = top || i >= net.count - columns;
        net.setPinned(i, (which == "top" && top) || (which == "corners" && top && side) ||
                             (which == "left" && left) || (which == "four-corners" && end && side));
    }
}

void Fabric::setLinks(const Settings& p)
{
    threadsAct_ = p.threads;
    shear_ = p.bracing != "none";
    bend_ = p.bracing == "shear-bend";
    relink();
}

void Fabric::breakThreads(const std::function<bool(const LinkSet&, Index)>& breaks)
{
    bool broke = false;
    for (LinkSet* threads : {&across, &down}) {
        for (Index i = 0; i < net.count; ++i) {
            if (threads->alive[i] > 0 && breaks(*threads, i)) {
                threads->alive[i] = 0;
                broke = true;
            }
        }
    }
    if (broke) {
        whole_ = false;
        findFaces();
        relink();
    }
}

/// Two triangles to a cell, each for as long as its two threads hold.
void Fabric::findFaces()
{
    std::vector<Face> faces;
    const auto below = static_cast<int>(columns);
    for (int i = 0; i < net.count; ++i) {
        if (across.alive[i] > 0 && down.alive[i] > 0) {
            faces.push_back({i, i + 1, i + below});
        }
        if (i >= below && across.alive[i - 1] > 0 && down.alive[i - below] > 0) {
            faces.push_back({i, i - 1, i - below});
        }
    }
    net.faces = std::make_shared<const std::vector<Face>>(std::move(faces));
}

/// The threads come last, so that constraints leave them the truest.
void Fabric::relink()
{
    net.links.clear();
    if (bend_) { // each skips a particle
        for (const LinkSet* threads : {&across, &down}) {
            const Index spanned = net.count - std::min(net.count, threads->offset);
            net.links.push_back(net.noLinks(2 * threads->offset, 2 * cell, true));
            net.links.back().alive.head(spanned) =
                threads->alive.head(spanned) * threads->alive.segment(net.count - spanned, spanned);
        }
    }
    if (shear_ && columns > 1 && rows > 1) { // both diagonals of each cell whose four sides are whole
        const Index cells = net.count - columns - 1;
        const Floats whole = across.alive.head(cells) * across.alive.segment(columns, cells) *
                             down.alive.head(cells) * down.alive.segment(1, cells);
        for (const Index start : {0, 1}) {
            net.links.push_back(net.noLinks(columns + 1 - 2 * start, std::numbers::sqrt2 * cell, true));
            net.links.back().alive.segment(start, cells) = whole;
        }
    }
    if (threadsAct_) {
        net.links.push_back(across);
        net.links.push_back(down);
    }
    std::erase_if(net.links, [](const LinkSet& set) { return (set.alive == 0).all(); });
}

} // namespace timestep::cloth
