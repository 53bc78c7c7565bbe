#pragma once

#include "workbench/run/lane.h"
#include "workbench/run/task.h"

namespace timestep {

/// Where bytes go.
using Sink = std::function<void(std::string_view)>;

/// Takes the rows of a run, one lane after another.
class RunWriter {
public:
    virtual ~RunWriter() = default;

    virtual void beginLane(std::size_t index) = 0;
    virtual void row(double t, const Row& values) = 0;
    /// Those of every step, whether or not its row is written.
    virtual void events(std::span<const Event> /*raised*/) {}
    virtual void endLane(const Lane& lane) = 0;
    virtual void finish() = 0;

    /// Passes on any rows that it is holding back.
    virtual void flush() {}
};

/// Writes rows as they come. With a decimal comma, cells are parted by semicolons.
std::unique_ptr<RunWriter> csvWriter(const Experiment& experiment, const Sink& output, bool decimalComma);

/// Holds one lane's rows at a time, since it writes them signal by signal.
std::unique_ptr<RunWriter> jsonWriter(const Experiment& experiment, const Sink& output);

/// A spreadsheet would run text that starts like a formula, so that gets an apostrophe in front.
std::string csvField(std::string text);

/// Steps a lane, and writes every `every`th row and the last. Every few steps it asks whether to `goOn`.
Task<> writeRowsOf(Lane& lane, const InputLog& inputs, Step steps, Step every, RunWriter& writer,
                   const std::function<bool()>& goOn);

} // namespace timestep
