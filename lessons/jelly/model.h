#pragma once

#include "engine/integrate/method.h"
#include "engine/particles/hand.h"
#include "engine/particles/obstacles.h"
#include "lessons/jelly/shapes.h"
#include "workbench/lesson/simulation.h"

namespace timestep::jelly {

class Jelly : public Model {
public:
    explicit Jelly(const Settings& p);

    void set(const Settings& p);
    void step(double t, double dt) override;
    void drag(const Drag& drag) override;
    static std::vector<SignalSpec> signalSpecs();
    void sample(Row& row) const override;
    void draw(const Viewing& /*viewing*/, Frame& frame) const override;
    double magnitude() const override { return blob_.net.magnitude(); }
    std::size_t heapBytes() const override { return blob_.net.bytes(); }

private:
    struct Account {
        Net::Totals totals;
        double area;
        double elastic;
        double gravitational;
        double gas;
        double total() const { return totals.kinetic + elastic + gravitational + gas; }
    };

    Account account() const;
    void drawRoom(Frame& frame) const;

    Settings settings_;
    Blob blob_;
    double restArea_;
    double startEnergy_ = 0;
    Obstacles room_;
    double pressure_ = 0;
    std::optional<Hand> hand_;
};

} // namespace timestep::jelly
