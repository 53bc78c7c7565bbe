#pragma once

#include "workbench/lesson/parameters.h"
#include "workbench/lesson/scene.h"
#include "workbench/lesson/shapes.h"

#include <deque>
#include <functional>
#include <optional>

namespace timestep {

struct Document;

/// What the pointer has drawn: the path of a drag, or the corners that were clicked.
struct Gesture {
    std::vector<Vec2> points;
    bool withShift = false;
    bool isClicked = false;

    Vec2 front() const { return points.front(); }
    Vec2 back() const { return points.back(); }
};

/// A place that the pointer can take hold of. Dragging it either sets parameters, as a slider would, or
/// reaches the model as a `Drag`.
struct Handle {
    std::string key;
    Vec2 at;
    double radius = 0; ///< of the thing that is held; if 0, a ring marks the place
    std::function<Parameters(Vec2)> sets;
    /// For a handle that is an area: whether a point is in it. Handles that are places come first.
    std::function<bool(Vec2)> covers;
    bool atPointer = false; ///< it is dragged from wherever it is pressed, and not from `at`
    bool isTool = false;    ///< it does something there other than hold on
    bool follows = false;   ///< while the run plays, it goes with the pointer even if nothing is pressed
    /// In place of `sets`: changes the document as it was before the drag, given the drag's path so far.
    std::function<void(Document&, const Gesture&)> edits;
    std::function<std::vector<Vec2>(const Gesture&)> outline; ///< a line that is shown meanwhile
    /// If given, a click starts a series of them, which goes on until this is true.
    std::function<bool(const Gesture&)> isFinished;
    /// In place of `edits` while the run plays: the body that is dropped into it, if any.
    std::function<std::optional<BodySpec>(const Gesture&)> drops;
    /// What a press does as well, if the pointer is let go where it was.
    std::function<void(Document&, Vec2)> clicks;
};

struct Drawing {
    std::vector<Primitive> shapes; ///< back to front
    std::vector<Handle> handles;

    template <class AnyShape>
    void add(AnyShape shape)
    {
        shapes.emplace_back(std::move(shape));
    }
};

/// A thing drawn about its own origin, which stays large enough to see however far the view zooms out.
struct Figure : Drawing {
    Vec2 at;
    double angle = 0;
    double leastShare = 0; ///< one of its metres takes at least this share of the pane's smaller side
};

/// A diagram with its own scale, on a card in a fixed part of the pane.
struct Inset : Drawing {
    Bounds place; ///< as fractions of the pane, y up
    Bounds stage;
    std::string title;
    bool stretched = false; ///< x and y need not have one scale
    double leastWidth = 0;  ///< in pixels, for which it grows to the left
};

struct Note {
    /// A hint says how to use the pointer, and is left out of pictures.
    enum class Style { Plain, Strong, Muted, Hint, Code, Warning, Score };

    std::string text;
    Style style = Style::Plain;

    bool operator==(const Note&) const = default;
};

struct EnergyPart {
    std::string label;
    double joules;
    bool lost = false; ///< heat; such parts come last
};

/// Where the energy is, and what the parts should add up to.
struct EnergyAccount {
    std::vector<EnergyPart> parts;
    double expected = 0;
    Interval range; ///< the joules across the bar; if empty, from 0 to a little over twice `expected`
};

/// Something in a game that can be heard.
struct Cue {
    enum class Kind { Shot, Bounce, Thud, Score, Miss, Win, Crash, Engine };
    Kind kind;
    double t;
};

/// What is behind a scene.
enum class Backdrop { Paper, Day, Night, Court };

/// What a model is told when it is asked to draw.
struct Viewing {
    Parameters looks;        ///< the values of its cosmetic parameters
    int phase = 0;           ///< of a step that is being walked through, or 0 for the step as it ends
    bool isOverlaid = false; ///< other lanes share its pane
};

/// One lane at one instant.
struct Frame : Drawing {
    enum class Space {
        Plane,
        Line,    ///< motion along x alone; y only spaces the drawing out
        Upright, ///< the same along y
        Hanging, ///< the same, measured downward
    };

    Vec2 view;       ///< passed on with each drag
    double size = 0; ///< see `sharedSize`

    // A step can be walked through in phases.
    int phaseCount = 0;
    std::string phasesOf;             ///< "the hit"
    std::optional<double> phasesAt;   ///< when that was, if it need not be in the last step
    std::optional<double> secretFrom; ///< this phase has not yet shown what happened from then on
    bool isIdle = false;              ///< nothing will happen until the player acts
    bool lingers = false;             ///< it is to be seen for a moment, and then in its first phase
    bool hasOverrun = false;          ///< a step has reached its bound on work
    bool isNumbered = true;           ///< false where a place in the picture is no coordinate
    Space space = Space::Plane;
    Backdrop backdrop = Backdrop::Paper;
    std::vector<Cue> cues;         ///< the latest of each kind
    Bounds stage;                  ///< what the view fits
    Bounds place{{0, 1}, {0, 1}};  ///< the part of the pane that it goes in, as fractions, y up
    std::optional<Vec2> paneShape; ///< the width and height that suit a pane, if not the stage's
    std::optional<Vec2> focus;     ///< the view points to this when it is out of sight
    std::deque<Figure> figures;
    std::deque<Inset> insets;
    std::vector<Note> notes; ///< a few short lines in the corner of the lane's pane
    std::vector<Note> board; ///< text beside all the panes, taken from the first lane
    /// What a right click selects, before its menu opens.
    std::function<void(Document&, Vec2)> pointsAt;
    std::string banner;             ///< large, across the pane: the end of a game
    std::function<Vec2(Vec2)> flow; ///< which way each point of the lesson's phase plot moves
    EnergyAccount energy;

    /// The largest `own` that any lane asks for. What is sized by it looks alike in all of them.
    double sharedSize(double own) { return size = std::max(size, own); }

    Drawing& addFigure(Vec2 at, double angle, double leastShare)
    {
        return figures.emplace_back(Figure{{}, at, angle, leastShare});
    }

    /// A disc that never shrinks below `share` of the pane's smaller side in radius.
    void addDot(Role role, Vec2 at, double radius, double share)
    {
        addFigure(at, 0, share / radius).add(Disc{role, {}, radius});
    }

    Inset& addInset(std::string title, const Bounds& fractions, const Bounds& shown, bool stretched = false)
    {
        return insets.emplace_back(Inset{{}, fractions, shown, std::move(title), stretched});
    }
};

inline bool measuresX(Frame::Space space)
{
    return space == Frame::Space::Plane || space == Frame::Space::Line;
}

inline bool measuresY(Frame::Space space)
{
    return space != Frame::Space::Line;
}

} // namespace timestep
