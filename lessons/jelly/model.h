#pragma once

#include "engine/integrate/method.h"
#include "engine/particles/hand.h"
#include "engine/particles/obstacles.h"
#include "engine/sim/simulation.h"
#include "lessons/jelly/shapes.h"

namespace timestep::jelly {

class Jelly : public Model {
public:
    explicit Jelly(const Parameters& p);

    void set(const Parameters& p) final;
    void step(double t, double dt) override;
    void drag(const Drag& drag) override;
    void sample(Row& row) const override;
    void draw(Frame& frame) const override;
    double magnitude() const override { return blob_.net.magnitude(); }
    std::size_t heapBytes() const override { return blob_.net.bytes(); }

private:
    struct Energies {
        double kinetic;
        double elastic;
        double gravitational;
        double gas;

        double total() const { return kinetic + elastic + gravitational + gas; }
    };

    Energies energies(const Net::Totals& totals) const;
    void drawRoom(Frame& frame) const;

    Blob blob_;
    double size_;
    double restArea_;
    double startEnergy_ = 0;
    Obstacles room_;
    double lidTarget_ = 0;
    Method method_;
    double stiffness_ = 0;
    double damping_ = 0;
    double gravity_ = 0;
    double pressure_ = 0;
    std::optional<Hand> hand_;
};

} // namespace timestep::jelly
