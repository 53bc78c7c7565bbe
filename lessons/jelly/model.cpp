#include "lessons/jelly/model.h"

#include "engine/particles/springs.h"
#include "engine/text/write_number.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/common/strain_mesh.h"

namespace timestep::jelly {

namespace {

/// Boyle's law, P = P₀·A₀/A, which stops rising at a twentieth of the area so that a ball can be turned
/// inside out. In two dimensions a pressure is a force per metre of skin.
struct Gas {
    static constexpr double leastShare = 0.05;
    double restPressure;
    double restArea;

    double pressure(double area) const { return restPressure / std::max(area / restArea, leastShare); }
    /// −∫ P dA, from the rest area.
    double energy(double area) const
    {
        const double share = area / restArea;
        return restPressure * restArea *
               (std::max(0.0, 1 - share / leastShare) - portable::log(std::max(share, leastShare)));
    }
};

/// The springs, and the gas that pushes each edge of the outline outward.
struct InflatedSprings : Springs {
    const Blob& blob;
    Gas gas;

    void acceleration(const Vector<anySize>& x, const Vector<anySize>& v, double t, Vector<anySize>& a) const
    {
        Springs::acceleration(x, v, t, a);
        const double push = gas.pressure(blob.area(x)) / (2 * blob.net.mass);
        const std::size_t count = blob.outline.size();
        for (std::size_t k = 0; push > 0 && k < count; ++k) {
            const Index i = blob.outline[k];
            const Vec3 span =
                triples(x)[blob.outline[(k + 1) % count]] - triples(x)[blob.outline[(k + count - 1) % count]];
            triples(a).set(i, triples(a)[i] + Vec3{span.y, -span.x, 0} * (push * blob.net.lightness[i]));
        }
    }
};

Vec2 inPlane(Vec3 v)
{
    return {v.x, v.y};
}

} // namespace

Jelly::Jelly(const Parameters& p)
    : blob_(makeBlob(p)), size_(p.number("size")), restArea_(blob_.area(blob_.net.x))
{
    Net& net = blob_.net;
    const Vec2 way = headingInDegrees(p.number("angle"));
    for (Index i = 0; i < net.count; ++i) {
        const Vec2 place = turned(inPlane(net.position(i)), way);
        const Vec2 velocity = Vec2{p.number("speed"), 0} + perpendicular(place) * p.number("spin");
        triples(net.x).set(i, {place.x, place.y, 0});
        triples(net.v).set(i, {velocity.x, velocity.y, 0});
    }
    net.x.segment(net.x.size() / 3, net.count) += p.number("height") - net.lowest();
    set(p);
    room_.room = {{-2.2 * size_, 2.2 * size_}, {0, std::max(lidTarget_, p.number("height") + 1.5 * size_)}};
    startEnergy_ = energies(net.totals()).total();
}

void Jelly::set(const Parameters& p)
{
    method_ = chosenMethod(p);
    stiffness_ = p.number("stiffness");
    damping_ = p.number("damping");
    gravity_ = p.number("gravity");
    pressure_ = p.choice("shape") == "ball" ? p.number("pressure") : 0;
    room_.friction = p.number("friction");
    lidTarget_ = p.number("lid");
}

void Jelly::step(double t, double dt)
{
    const double furthest = 1.5 * size_ * dt;
    const double move = std::clamp(lidTarget_ - room_.room.y.high, -furthest, furthest);
    room_.ceilingVelocity = move / dt;
    room_.room.y.high += move;
    const InflatedSprings system{
        {blob_.net, {gravity_}, stiffness_, damping_}, blob_, {pressure_, restArea_}};
    if (!stepSprings(method_, system, blob_.net, room_, hand_, dt)) {
        fail(t);
    }
}

void Jelly::drag(const Drag& drag)
{
    Net& net = blob_.net;
    if (!drag.to) {
        net.lightness.head(net.count) = 1;
        hand_.reset();
        return;
    }
    const Vec3 target{drag.to->x, drag.to->y, 0};
    if (!hand_) {
        Index nearest = 0;
        for (Index i = 1; i < net.count; ++i) {
            nearest = length(net.position(i) - target) < length(net.position(nearest) - target) ? i : nearest;
        }
        hand_ = Hand{nearest, target, 2 * gravity_ + 25 * size_};
        net.lightness[nearest] = Hand::lightnessIn(net);
    }
    hand_->target = target;
}

Jelly::Energies Jelly::energies(const Net::Totals& totals) const
{
    const Net& net = blob_.net;
    Energies parts{totals.kinetic, 0, net.mass * static_cast<double>(net.count) * gravity_ * totals.centre.y,
                   Gas{pressure_, restArea_}.energy(blob_.area(net.x))};
    for (const LinkSet& set : net.links) {
        parts.elastic += net.elasticEnergy(set, stiffness_);
    }
    return parts;
}

void Jelly::sample(Row& row) const
{
    const Net::Totals totals = blob_.net.totals();
    const Energies parts = energies(totals);
    row = {totals.centre.x,   totals.centre.y, totals.velocity.x,
           totals.velocity.y, parts.total(),   std::abs(blob_.area(blob_.net.x)),
           parts.kinetic,     parts.elastic,   parts.gravitational,
           parts.gas};
}

void Jelly::drawRoom(Frame& frame) const
{
    const Bounds& room = room_.room;
    const double wall = 0.08 * size_;
    const double top = std::max(room.y.high, 3 * size_);
    frame.stage = Bounds{room.x, {0, 1.12 * top}}.grown(2 * wall); // with room above for the note
    frame.add(Block{Role::Fixture, {0, -wall / 2}, {room.x.size() + 2 * wall, wall}});
    for (const double x : {room.x.low - wall / 2, room.x.high + wall / 2}) {
        frame.add(Block{Role::Fixture, {x, top / 2}, {wall, top + 2 * wall}});
    }
    frame.add(Block{Role::Link, {0, room.y.high + wall / 2}, {room.x.size(), wall}});
    frame.add(Caption{Role::Link, {2 * wall, room.y.high + wall}, tr("drag the lid"), {1, 1}});
    frame.handles.push_back({"lid", {0, room.y.high}, 0, [least = 0.4 * size_](Vec2 to) {
                                 return Parameters{{"lid", std::max(least, to.y)}};
                             }});
}

void Jelly::draw(Frame& frame) const
{
    drawRoom(frame);
    const Net& net = blob_.net;
    Polygon skin{Role::Tint};
    Bounds around;
    for (const Index i : blob_.outline) {
        skin.points.push_back(inPlane(net.position(i)));
        around.include(skin.points.back());
    }
    frame.add(std::move(skin));
    frame.handles.push_back(
        {.key = "grab",
         .covers = [near = around.grown(0.1 * size_)](Vec2 point) { return near.contains(point); },
         .atPointer = true});

    Mesh mesh{.role = Role::Part, .spacing = blob_.spacing};
    for (Index i = 0; i < net.count; ++i) {
        mesh.vertices.push_back(
            {static_cast<float>(net.position(i).x), static_cast<float>(net.position(i).y)});
    }
    addLinks(mesh, net);
    frame.add(std::move(mesh));

    const Net::Totals totals = net.totals();
    const Energies parts = energies(totals);
    frame.focus = inPlane(totals.centre);
    frame.add(Arrow{Role::Velocity, *frame.focus, inPlane(totals.velocity), 5 * std::sqrt(size_), "v"});
    frame.add(Arrow{Role::Force, *frame.focus, {0, -gravity_}, 10, tr("weight")});
    frame.add(Disc{Role::Ink, *frame.focus, 0.025 * size_});
    if (hand_) {
        frame.add(Path{Role::Ink, {inPlane(net.position(hand_->particle)), inPlane(hand_->target)}});
    }
    const double share = std::abs(blob_.area(net.x)) / restArea_;
    frame.notes = {{tr("{}% of its starting area", fixedText(100 * share, 0)), Note::Style::Strong}};
    if (share < 0.8 && totals.kinetic < 1e-3 && around.y.high < room_.room.y.high - 0.1 * size_ &&
        std::ranges::any_of(net.links, &LinkSet::brace)) {
        frame.notes.push_back(
            {tr("Cells are inside out: a spring knows its length, but not its side."), Note::Style::Warning});
    }
    frame.energy = {{{tr("gravitational"), parts.gravitational},
                     {tr("elastic"), parts.elastic + parts.gas},
                     {tr("kinetic"), parts.kinetic}},
                    startEnergy_};
}

} // namespace timestep::jelly
