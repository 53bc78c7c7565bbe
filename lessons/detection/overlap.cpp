// Do two shapes touch? Picking is the same question, with a point for the second.

#include "lessons/detection/collider.h"

#include "engine/collide/contact.h"
#include "lessons/common/drawing.h"

namespace timestep::detection {
namespace {

class Overlap : public Model {
public:
    explicit Overlap(const Settings& p) : a_(Collider::first(p)), b_(Collider::second(p)) { set(p); }

    void set(const Settings& p)
    {
        const double spun = a_.spun;
        a_ = Collider::first(p);
        b_ = Collider::second(p);
        a_.spun = spun;
        spin_ = p.spin;
        picking_ = p.scene == "picking";
        if (picking_) {
            b_.outline = Hull::circle({}, 0);
            b_.test = "shape";
        }
    }

    void step(double /*t*/, double dt) override { a_.spun = std::remainder(a_.spun + spin_ * dt, 2 * pi); }

    void sample(Row& row) const override
    {
        Report{contactBetween(a_.hull(), b_.hull()).gap,
               contactBetween(a_.tested(), b_.tested()).gap,
               saysHit(),
               waste(),
               b_.at,
               {}}
            .into(row);
    }

    double magnitude() const override { return 0; }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        const Contact contact = contactBetween(a_.hull(), b_.hull());
        const bool hit = saysHit();
        frame.stage = playground;
        a_.draw(frame, hit);
        if (picking_) {
            frame.add(Disc{Role::Ink, b_.at, 0.06});
            frame.handles.push_back({"move_b", b_.at, 0, [](Vec2 to) {
                                         return Parameters{{"x_b", to.x}, {"y_b", to.y}};
                                     }});
        } else {
            b_.draw(frame, hit);
        }
        if (hit && !contact.touches()) {
            frame.notes = {
                {tr("Hit, wrongly: {} apart", quantity(contact.gap, "m", 2)), Note::Style::Warning}};
        } else {
            frame.notes = {{hit ? tr("Hit") : tr("Miss"), Note::Style::Strong}};
        }
        if (a_.test != "shape") {
            frame.notes.push_back(
                {tr("{:.0f}% of the tested area is empty", 100 * waste()), Note::Style::Muted});
        } else if (!picking_) {
            drawContact(frame, contact);
        }
    }

private:
    bool saysHit() const
    {
        return picking_ ? a_.tested().contains(b_.at) : contactBetween(a_.tested(), b_.tested()).touches();
    }
    double waste() const
    {
        return std::max(0.0, 1 - (a_.hull().area() + b_.hull().area()) /
                                     (a_.tested().area() + b_.tested().area()));
    }

    /// The axis with both shadows on it, and either the line that fits between them or the way out.
    void drawContact(Frame& frame, const Contact& contact) const
    {
        const Vec2 axis = contact.normal;
        const Vec2 across = perpendicular(axis) * (perpendicular(axis).y > 0 ? -1 : 1);
        const double aside = std::max(a_.hull().shadow(across).high, b_.hull().shadow(across).high) + 0.25;
        const Interval shadowA = a_.hull().shadow(axis);
        const Interval shadowB = b_.hull().shadow(axis);
        frame.add(Path{
            Role::Guide,
            {across * aside + axis * (shadowA.low - 0.4), across * aside + axis * (shadowB.high + 0.4)}});
        frame.add(Path{
            Role::Part,
            {across * (aside - 0.05) + axis * shadowA.low, across * (aside - 0.05) + axis * shadowA.high}});
        frame.add(Path{
            Role::Ink,
            {across * (aside + 0.05) + axis * shadowB.low, across * (aside + 0.05) + axis * shadowB.high}});
        frame.add(Caption{Role::Guide, across * (aside + 0.1) + axis * shadowA.high,
                          contact.touches() ? tr("least overlap") : tr("separating axis"), across});
        if (!contact.touches()) {
            frame.add(Path{Role::Guide, {contact.point - across * 9, contact.point + across * 9}});
            frame.notes.push_back({tr("gap {}", quantity(contact.gap, "m")), Note::Style::Muted});
            return;
        }
        for (const Vec2 point : {contact.point, contact.otherPoint.value_or(contact.point)}) {
            frame.add(Disc{Role::Ink, point, 0.06});
        }
        frame.add(Arrow{Role::Ink, contact.point, axis, 0, tr("normal"), true});
        frame.add(Path{Role::Ink,
                       {contact.point + axis * (contact.gap / 2), contact.point - axis * (contact.gap / 2)},
                       0.07});
        frame.notes.push_back({tr("depth {}", quantity(-contact.gap, "m")), Note::Style::Muted});
    }

    Collider a_;
    Collider b_;
    double spin_ = 0;
    bool picking_ = false;
};

} // namespace

Simulation makeOverlap(const Settings& parameters)
{
    return Overlap(parameters);
}

} // namespace timestep::detection
