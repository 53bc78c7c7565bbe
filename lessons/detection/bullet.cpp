// A fast bullet, tested where each step leaves it, or along the whole of each step.

#include "lessons/detection/collider.h"

#include "engine/collide/contact.h"
#include "engine/collide/sweep.h"
#include "lessons/common/drawing.h"

namespace timestep::detection {
namespace {

constexpr Vec2 muzzle{-3.2, 0};
constexpr double bulletRadius = 0.08;

class Bullet : public Model {
public:
    explicit Bullet(const Settings& p) : target_(Collider::first(p)), velocity_{p.speed, 0} { set(p); }

    void set(const Settings& p)
    {
        target_ = Collider::first(p);
        swept_ = p.bullet == "swept";
    }

    void step(double t, double dt) override
    {
        stride_ = velocity_.x * dt;
        const Hull target = target_.tested();
        const auto crossing = sweep(bullet(), velocity_ * dt, target);
        const double part = swept_ && crossing ? crossing->fraction : 1;
        at_ = at_ + velocity_ * (dt * part);
        crossed_ = crossed_ || crossing;
        hit_ = swept_ ? crossing.has_value() : contactBetween(bullet(), target).touches();
        if (hit_ || at_.x > playground.x.high) {
            finish(t + dt * part, hit_ ? tr("hit") : tr("missed"));
        }
    }

    void sample(Row& row) const override
    {
        const double waste = std::max(0.0, 1 - target_.hull().area() / target_.tested().area());
        Report{contactBetween(bullet(), target_.hull()).gap,
               contactBetween(bullet(), target_.tested()).gap,
               hit_,
               waste,
               at_,
               hit_ ? Vec2{} : velocity_}
            .into(row);
    }

    double magnitude() const override { return length(at_); }

    void draw(const Viewing& /*viewing*/, Frame& frame) const override
    {
        frame.stage = {{playground.x.low, playground.x.high + 1}, {-2, 2}};
        target_.draw(frame, hit_);
        if (swept_) {
            frame.add(Path{Role::Tint, {muzzle, at_}, 2 * bulletRadius});
        }
        const double stride = std::max(stride_, 0.05);
        for (int i = 0; muzzle.x + i * stride < at_.x - 1e-9 && i < 200; ++i) {
            frame.add(Disc{Role::Guide, muzzle + Vec2{i * stride, 0}, bulletRadius});
        }
        frame.add(Disc{Role::Ink, at_, bulletRadius});
        frame.add(Arrow{Role::Velocity, at_, hit_ ? Vec2{} : velocity_, velocity_.x, "v"});
        if (hit_ || crossed_ || ending()) {
            const std::string miss = crossed_ ? tr("Missed, wrongly: it tunnelled") : tr("Miss");
            frame.notes = {
                {hit_ ? tr("Hit") : miss, crossed_ && !hit_ ? Note::Style::Warning : Note::Style::Strong}};
        }
    }

private:
    Hull bullet() const { return Hull::circle(at_, bulletRadius); }

    Collider target_;
    Vec2 velocity_;
    Vec2 at_ = muzzle;
    double stride_ = 0;
    bool swept_ = false;
    bool crossed_ = false;
    bool hit_ = false;
};

} // namespace

Simulation makeBullet(const Settings& parameters)
{
    return Bullet(parameters);
}

} // namespace timestep::detection
