#pragma once

#include "engine/integrate/method.h"
#include "workbench/equations/series_stepper.h"

namespace timestep {

/// The motion of typed equations under any integrator, with their events found inside the step.
///
/// The adaptive methods also stop at every switch, and the implicit ones at those where the acceleration
/// jumps. The explicit ones step over them, as a game would.
class Trajectory {
public:
    enum class Outcome { Whole, Stopped, PiledUp, Failed, Restless };

    Trajectory(TypedLaw law, State<anySize> start) : law_(std::move(law)), state_(std::move(start)) {}

    const TypedLaw& law() const { return law_; }
    const State<anySize>& state() const { return state_; }

    void setNumbers(const std::vector<double>& numbers);
    void place(State<anySize> state);

    /// The first event whose test holds at the start, and held just before it too, so that it must wait.
    std::optional<std::size_t> eventThatWaits() const;

    /// From time t. Unless the outcome is `Whole`, it ends early.
    Outcome advance(const Method& method, double t, double dt);

private:
    enum class Care { Events, Jumps, Switches };

    /// A state, and how it stands to each switch and event.
    struct Point {
        State<anySize> state;
        double ahead = 0; ///< of the start of the piece
        bool isSolved = true;
        std::vector<double> gaps;
        std::vector<double> rates;
        std::vector<bool> conditions;
        bool hasHappened = false; ///< something, since the start of the piece
    };

    bool holds(std::size_t trigger, const State<anySize>& state) const;
    State<anySize> aMoment(const State<anySize>& state, double way) const;
    void setCare(Care care);
    bool isWatched(std::size_t watch) const;
    void observe(Point& point) const;
    Point ahead(const Method& method, const Point& from, double dt) const;
    bool isResolved(const Point& from, const Point& to) const;
    std::pair<Point, Point> locate(const Method& method, const Point& from, Point after) const;
    void takeSides(const Point* arrival);
    void releaseSliders();
    bool maySlide(std::size_t watch);
    Outcome fire(const Point& from, const Point& before, const Point& after);
    State<anySize> changed(const Equations::Trigger& trigger, State<anySize> state) const;
    Outcome advanceInPieces(const Method& method, double dt);

    TypedLaw law_;
    State<anySize> state_;
    SeriesStepper series_;
    std::optional<Care> care_;
    std::vector<int> sides_;        ///< of each watch: 1 or −1, or 0 if it is on the switch
    std::vector<double> lastFired_; ///< for each event
    double piece_ =
        std::numeric_limits<double>::infinity(); ///< the longest that the switches are resolved in
};

} // namespace timestep
