#pragma once

#include "engine/rigid/event.h"
#include "workbench/lesson/frame.h"
#include "workbench/lesson/input.h"
#include "workbench/lesson/signal.h"
#include "workbench/text/text.h"

#include <concepts>
#include <memory>
#include <span>

namespace timestep {

/// Numbers that sum a run up, by key. One that does not exist yet is left out.
using Results = std::map<std::string, double>;

enum class Status { Running, Finished, Diverged };

struct Ending {
    Status status;
    double t;
    std::string how;        ///< "blew up", "landed"
    bool resumable = false; ///< it is only waiting for another input
};

/// The physics of a lesson. All of its state is in its members: no globals and no wall clock, so a copy
/// carries on exactly as the original would.
///
/// It also has a `set`, which takes all of its lesson's settings when one changes during the run.
class Model {
public:
    virtual ~Model() = default;

    /// Advances from time t to t + dt.
    virtual void step(double t, double dt) = 0;

    virtual void drag(const Drag& /*drag*/) {}
    virtual void key(const KeyChange& /*change*/) {}

    virtual void drop(const Drop& /*drop*/) {}
    virtual void sample(Row& row) const = 0;

    /// Fills in the signals that are too costly for every row.
    virtual void sampleCostly(Row& /*row*/) const {}

    virtual void draw(const Viewing& viewing, Frame& frame) const = 0;

    virtual Results results() const { return {}; }
    /// Those of the last step, and what to call the bodies in them.
    virtual std::span<const Event> events() const { return {}; }
    virtual std::string nameOf(int /*body*/) const { return {}; }
    /// What the run has so far given up to keep its work within bounds, if anything.
    virtual std::string caveat() const { return {}; }

    /// The size of the largest number in the state, which tells a lane that it has blown up.
    virtual double magnitude() const = 0;

    /// Moves the exact solution alone on to time t, inside the coming step, so that graphs can draw it
    /// smoothly between coarse steps. False if the model does not offer that.
    virtual bool advanceExact(double /*t*/) { return false; }

    /// Nobody will read its exact solution, so it may save the work.
    virtual void forgoExact() {}

    /// In a game, a time just before things last went wrong.
    virtual std::optional<double> rewindTime() const { return std::nullopt; }

    /// What a copy holds beyond the object itself, for the history's budget.
    virtual std::size_t heapBytes() const { return 0; }

    const std::optional<Ending>& ending() const { return ending_; }

protected:
    /// The run is over at time t, which may be inside the step.
    void finish(double t, std::string how) { ending_ = {Status::Finished, t, std::move(how)}; }

    /// Nothing moves from time t on. The run ends there, unless it has inputs still to come.
    void rest(double t, std::string how) { ending_ = {Status::Finished, t, std::move(how), true}; }
    void wake() { ending_.reset(); }

    /// The step from time t could not be taken.
    void fail(double t, std::string how = tr("found no next step"))
    {
        ending_ = {Status::Diverged, t, std::move(how)};
    }

private:
    std::optional<Ending> ending_;
};

/// Any model, as a value: a copy is a snapshot.
class Simulation {
public:
    template <std::derived_from<Model> M>
    Simulation(M model)
        : model_(std::make_unique<M>(std::move(model))), size_(sizeof(M)),
          copy_([](const Model& original) -> std::unique_ptr<Model> {
              return std::make_unique<M>(static_cast<const M&>(original));
          }),
          set_([](Model& own, const Parameters& parameters) { static_cast<M&>(own).set(parameters); })
    {
    }
    Simulation(const Simulation& other)
        : model_(other.copy_(*other.model_)), size_(other.size_), copy_(other.copy_), set_(other.set_)
    {
    }
    Simulation(Simulation&&) noexcept = default;
    Simulation& operator=(const Simulation& other) { return *this = Simulation(other); }
    Simulation& operator=(Simulation&&) noexcept = default;
    ~Simulation() = default;

    Model* operator->() { return model_.get(); }
    const Model* operator->() const { return model_.get(); }
    void set(const Parameters& parameters) { set_(*model_, parameters); }
    std::size_t bytes() const { return size_ + model_->heapBytes(); }

private:
    std::unique_ptr<Model> model_;
    std::size_t size_;
    std::unique_ptr<Model> (*copy_)(const Model&);
    void (*set_)(Model&, const Parameters&);
};

} // namespace timestep
