#include "lessons/jelly/model.h"

#include "engine/particles/springs.h"
#include "lessons/common/drawing.h"
#include "lessons/common/parameters.h"
#include "lessons/common/strain_mesh.h"
#include "workbench/text/write_number.h"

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

/// Where a corner of a braced cell is nearly flat, or inside out, it is pushed open with the energy
/// ½·k·(shortfall of area ÷ spacing)².
struct Barrier {
    static constexpr double leastShare = 0.4; ///< of its area

    const Blob& blob;
    double stiffness;

    Barrier(const Blob& shape, const Settings& p)
        : blob(shape), stiffness(p.selfCollision && p.bracing ? 3 * p.stiffness / square(shape.spacing) : 0)
    {
    }

    double shortfall(const Blob::Corner& corner, const Vector<anySize>& x) const
    {
        return std::max(0.0, leastShare * corner.restArea - corner.area(triples(x)));
    }

    double energy() const
    {
        double sum = 0;
        for (const Blob::Corner& corner : blob.corners) {
            sum += stiffness * square(shortfall(corner, blob.net.x)) / 2;
        }
        return sum;
    }

    void addAcceleration(const Vector<anySize>& x, Vector<anySize>& a) const
    {
        for (const Blob::Corner& corner : blob.corners) {
            const double push = stiffness * shortfall(corner, x) / blob.net.mass;
            for (std::size_t k = 0; push > 0 && k < 3; ++k) {
                const Index i = corner.particles[k];
                const Vec3 opposite =
                    triples(x)[corner.particles[(k + 2) % 3]] - triples(x)[corner.particles[(k + 1) % 3]];
                triples(a).set(i, triples(a)[i] +
                                      Vec3{-opposite.y, opposite.x, 0} * (push * blob.net.inverseMass[i]));
            }
        }
    }
};

/// The springs, that barrier, and the gas that pushes each edge of the outline outward.
struct InflatedSprings : Springs {
    const Blob& blob;
    Gas gas;
    Barrier barrier;

    void acceleration(const Vector<anySize>& x, const Vector<anySize>& v, double t, Vector<anySize>& a) const
    {
        Springs::acceleration(x, v, t, a);
        barrier.addAcceleration(x, a);
        const double push = gas.pressure(blob.area(x)) / (2 * blob.net.mass);
        const std::size_t count = blob.outline.size();
        for (std::size_t k = 0; push > 0 && k < count; ++k) {
            const Index i = blob.outline[k];
            const Vec3 span =
                triples(x)[blob.outline[(k + 1) % count]] - triples(x)[blob.outline[(k + count - 1) % count]];
            triples(a).set(i, triples(a)[i] + Vec3{span.y, -span.x, 0} * (push * blob.net.inverseMass[i]));
        }
    }
};

Vec2 inPlane(Vec3 v)
{
    return {v.x, v.y};
}

} // namespace

Jelly::Jelly(const Settings& p) : settings_(p), blob_(makeBlob(p)), restArea_(blob_.area(blob_.net.x))
{
    Net& net = blob_.net;
    const Vec2 way = headingInDegrees(p.angle);
    for (Index i = 0; i < net.count; ++i) {
        const Vec2 place = turned(inPlane(net.position(i)), way);
        const Vec2 velocity = Vec2{p.speed, 0} + perpendicular(place) * p.spin;
        triples(net.x).set(i, {place.x, place.y, 0});
        triples(net.v).set(i, {velocity.x, velocity.y, 0});
    }
    net.x.segment(net.x.size() / 3, net.count) += p.height - net.lowest();
    set(p);
    room_.room = {{-2.2 * settings_.size, 2.2 * settings_.size},
                  {0, std::max(settings_.lid, p.height + 1.5 * settings_.size)}};
    startEnergy_ = account().total();
}

void Jelly::set(const Settings& p)
{
    settings_ = p;
    pressure_ = p.shape == "ball" ? p.pressure : 0;
    room_.friction = p.friction;
}

void Jelly::step(double t, double dt)
{
    const double furthest = 1.5 * settings_.size * dt;
    const double move = std::clamp(settings_.lid - room_.room.y.high, -furthest, furthest);
    room_.ceilingVelocity = move / dt;
    room_.room.y.high += move;
    const InflatedSprings system{{blob_.net, {settings_.gravity}, settings_.stiffness, settings_.damping},
                                 blob_,
                                 {pressure_, restArea_},
                                 {blob_, settings_}};
    if (!stepSprings(settings_.integrator, system, blob_.net, room_, hand_, dt)) {
        fail(t);
    }
}

void Jelly::drag(const Drag& drag)
{
    Net& net = blob_.net;
    if (!drag.to) {
        net.inverseMass.head(net.count) = 1;
        hand_.reset();
        return;
    }
    const Vec3 target{drag.to->x, drag.to->y, 0};
    if (!hand_) {
        Index nearest = 0;
        for (Index i = 1; i < net.count; ++i) {
            nearest = length(net.position(i) - target) < length(net.position(nearest) - target) ? i : nearest;
        }
        hand_ = Hand{nearest, target, 2 * settings_.gravity + 25 * settings_.size};
        net.inverseMass[nearest] = Hand::inverseMassIn(net);
    }
    hand_->target = target;
}

Jelly::Account Jelly::account() const
{
    const Net& net = blob_.net;
    const Net::Totals totals = net.totals();
    const double area = blob_.area(net.x);
    return {totals, std::abs(area),
            net.elasticEnergy(settings_.stiffness) + Barrier(blob_, settings_).energy(),
            net.mass * static_cast<double>(net.count) * settings_.gravity * totals.centre.y,
            Gas{pressure_, restArea_}.energy(area)};
}

namespace {

auto declaredSignals()
{
    return Signals{
        Signal("x", tr("Centre of mass x"), "m", [](auto& m) { return m.totals.centre.x; }),
        Signal("y", tr("Centre of mass y"), "m", [](auto& m) { return m.totals.centre.y; }),
        Signal("vx", tr("Velocity vx"), "m/s", [](auto& m) { return m.totals.velocity.x; }),
        Signal("vy", tr("Velocity vy"), "m/s", [](auto& m) { return m.totals.velocity.y; }),
        Signal("energy", tr("Energy"), "J", [](auto& m) { return m.total(); }),
        Signal("area", tr("Area"), "m²", [](auto& m) { return m.area; }),
        Signal("kinetic", tr("Kinetic energy"), "J", [](auto& m) { return m.totals.kinetic; }),
        Signal("elastic", tr("Elastic energy"), "J", [](auto& m) { return m.elastic; }),
        Signal("gravitational", tr("Gravitational energy"), "J", [](auto& m) { return m.gravitational; }),
        Signal("gas", tr("Energy of the gas"), "J", [](auto& m) { return m.gas; }),
    };
}

} // namespace

std::vector<SignalSpec> Jelly::signalSpecs()
{
    return declaredSignals().specs;
}

void Jelly::sample(Row& row) const
{
    sampleSignals(declaredSignals, account(), row);
}

void Jelly::drawRoom(Frame& frame) const
{
    const Bounds& room = room_.room;
    const double wall = 0.08 * settings_.size;
    const double top = std::max(room.y.high, 3 * settings_.size);
    frame.stage = Bounds{room.x, {0, 1.12 * top}}.grown(2 * wall); // with room above for the note
    frame.add(Block{Role::Fixture, {0, -wall / 2}, {room.x.size() + 2 * wall, wall}});
    for (const double x : {room.x.low - wall / 2, room.x.high + wall / 2}) {
        frame.add(Block{Role::Fixture, {x, top / 2}, {wall, top + 2 * wall}});
    }
    frame.add(Block{Role::Link, {0, room.y.high + wall / 2}, {room.x.size(), wall}});
    frame.add(Caption{Role::Link, {2 * wall, room.y.high + wall}, tr("drag the lid"), {1, 1}});
    frame.handles.push_back({"lid", {0, room.y.high}, 0, [least = 0.4 * settings_.size](Vec2 to) {
                                 return Parameters{{"lid", std::max(least, to.y)}};
                             }});
}

void Jelly::draw(const Viewing& /*viewing*/, Frame& frame) const
{
    drawRoom(frame);
    const Net& net = blob_.net;
    Area skin{Role::Tint};
    Bounds around;
    for (const Index i : blob_.outline) {
        skin.points.push_back(inPlane(net.position(i)));
        around.include(skin.points.back());
    }
    frame.add(std::move(skin));
    frame.handles.push_back(
        {.key = "grab",
         .covers = [near = around.grown(0.1 * settings_.size)](Vec2 point) { return near.contains(point); },
         .atPointer = true});

    Mesh mesh{.role = Role::Part, .spacing = blob_.spacing};
    for (Index i = 0; i < net.count; ++i) {
        mesh.vertices.push_back(
            {static_cast<float>(net.position(i).x), static_cast<float>(net.position(i).y)});
    }
    addLinks(mesh, net);
    frame.add(std::move(mesh));

    const Account parts = account();
    const Net::Totals& totals = parts.totals;
    frame.focus = inPlane(totals.centre);
    frame.add(
        Arrow{Role::Velocity, *frame.focus, inPlane(totals.velocity), 5 * std::sqrt(settings_.size), "v"});
    frame.add(Arrow{Role::Force, *frame.focus, {0, -settings_.gravity}, 10, tr("weight")});
    frame.add(Disc{Role::Ink, *frame.focus, 0.025 * settings_.size});
    if (hand_) {
        frame.add(Path{Role::Ink, {inPlane(net.position(hand_->particle)), inPlane(hand_->target)}});
    }
    const double share = parts.area / restArea_;
    frame.notes = {{tr("{}% of its starting area", fixedText(100 * share, 0)), Note::Style::Strong}};
    if (share < 0.8 && totals.kinetic < 1e-3 && around.y.high < room_.room.y.high - 0.1 * settings_.size &&
        std::ranges::any_of(net.links, &LinkSet::brace)) {
        frame.notes.push_back(
            {tr("Cells are inside out: a spring knows its length, but not its side."), Note::Style::Warning});
    }
    frame.energy = {{{tr("gravitational"), parts.gravitational},
                     {tr("elastic"), parts.elastic + parts.gas},
                     {tr("kinetic"), totals.kinetic}},
                    startEnergy_};
}

} // namespace timestep::jelly
