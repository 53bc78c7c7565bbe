#pragma once

#include "engine/integrate/method.h"
#include "engine/particles/xpbd.h"
#include "lessons/cloth/blade.h"
#include "lessons/cloth/fabric.h"
#include "lessons/cloth/wind.h"
#include "workbench/lesson/simulation.h"

namespace timestep::cloth {

Index pickedParticle(const Settings& p);

class Cloth : public Model {
public:
    explicit Cloth(const Settings& p);

    void set(const Settings& p);
    void step(double t, double dt) override;
    void drag(const Drag& drag) override;
    static std::vector<SignalSpec> signalSpecs();
    void sample(Row& row) const override;
    void sampleCostly(Row& row) const override;
    void draw(const Viewing& /*viewing*/, Frame& frame) const override;
    Results results() const override;
    double magnitude() const override { return fabric_.net.magnitude(); }
    std::size_t heapBytes() const override { return fabric_.bytes(); }

private:
    struct Account {
        Net::Totals totals;
        Vec3 x; ///< of the picked particle
        Vec3 v;
        double sag;
        double gravitational;
        double elastic;
        double stretch;
    };

    Account account() const;
    void grab(Vec2 place, const Sight& sight);
    void letGo();
    void tear();
    void widenStage();
    Bounds stageFrom(const Sight& sight) const;
    std::vector<Note> notes(const Account& now) const;

    Fabric fabric_;
    Obstacles obstacles_;
    Wind wind_;
    Xpbd constraints_;
    std::optional<Method> method_; ///< for springs; none for constraints
    double stiffness_ = 0;
    double damping_ = 0;
    double gravity_ = 0;
    double tearStrain_ = 0;
    double stepLimit_ = 0;
    double dt_;
    bool fellShort_ = false;

    std::optional<Hand> hand_;
    std::optional<Blade> blade_;
    bool heldAPin_ = false;
    std::vector<Vec2> stroke_; ///< the last few places of the drag under way
    Vec3 ballTarget_;

    Index picked_;
    double startLowest_;
    Vec3 start_; ///< of the centre of mass
    std::array<Interval, 3> visited_;
};

} // namespace timestep::cloth
