#pragma once

#include "lessons/common/typed_model.h"
#include "lessons/model/picture.h"

namespace timestep::model {

/// One column of a model's rows.
struct Column {
    SignalSpec signal;
    Term term;
    bool isExact = false;
};

/// All that the lanes of one text share.
struct Blueprint {
    std::shared_ptr<const Dynamics> dynamics;
    std::vector<Column> columns; ///< the exact ones last
    double span;
};

class TypedRun : public TypedModel {
public:
    TypedRun(std::shared_ptr<const Blueprint> blueprint, const Parameters& p);

    void step(double t, double dt) override;
    void sample(Row& row) const override;
    void draw(const Viewing& viewing, Frame& frame) const override;
    std::string caveat() const override;
    std::size_t heapBytes() const override { return TypedModel::heapBytes() + trails_.bytes(); }

private:
    /// The room that the motion will need, which is found when it is first drawn.
    struct Forecast {
        Trajectory start;
        std::optional<Bounds> room;
        std::string advice;
    };

    void checkValues(double t);
    const Bounds& forecast() const;
    EnergyAccount energyAccount() const;

    std::shared_ptr<const Blueprint> blueprint_;
    std::shared_ptr<Forecast> forecast_;
    Trails trails_;
    Bounds room_;
    std::optional<std::size_t> waiting_ = own().eventThatWaits();
    double nextLook_ = 0;
    double startEnergy_ = 0;
};

} // namespace timestep::model
