#pragma once

#include "workbench/lesson/parameters.h"
#include "workbench/lesson/scene.h"

#include <memory>
#include <optional>

namespace timestep {

/// A handle is held at a point, or let go.
struct Drag {
    static constexpr Interval reach{-1e11, 1e11}; // metres, along each axis

    std::string handle;
    std::optional<Vec2> to;
    Vec2 view; ///< the turn and tilt, in degrees, from which a scene in three dimensions was seen

    bool operator==(const Drag&) const = default;
};

struct KeyChange {
    std::string key;
    bool down = false;
    std::optional<int> body; ///< the one that was selected

    bool operator==(const KeyChange&) const = default;
};

/// A body that is put into a running scene.
struct Drop {
    Shared<BodySpec> body;

    bool operator==(const Drop&) const = default;
};

/// Something done during a run. It takes effect from the first step that starts at or after `t`.
struct Input {
    double t = 0;
    std::variant<Parameters, Drag, KeyChange, Drop> action;

    /// The colour of the one lane whose own parameters it sets; otherwise it is for all.
    std::optional<std::size_t> lane;

    bool operator==(const Input&) const = default;
};

/// Inputs in order of time. Copies share their pages, so that the copy which every edit makes, for undo
/// and for the physics thread, stays cheap however long the run.
class InputLog {
public:
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Input& operator[](std::size_t i) const { return (*pages_[i / pageSize])[i % pageSize]; }
    bool operator==(const InputLog& other) const
    {
        return size_ == other.size_ && commonPrefix(other) == size_;
    }

    /// How many inputs are at or before `t`.
    std::size_t countUpTo(double t) const;

    /// How many inputs, from the first, are the same in both.
    std::size_t commonPrefix(const InputLog& other) const;

    void append(Input input);
    void truncate(std::size_t count);

private:
    static constexpr std::size_t pageSize = 256;
    using Page = std::vector<Input>;

    std::vector<std::shared_ptr<const Page>> pages_;
    std::size_t size_ = 0;

    friend InputLog sortedLog(std::vector<Input> inputs);
};

/// Inputs with equal times keep their order.
InputLog sortedLog(std::vector<Input> inputs);

} // namespace timestep
