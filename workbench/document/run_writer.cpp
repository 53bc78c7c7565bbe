#include "workbench/document/run_writer.h"

#include "workbench/document/json.h"
#include "workbench/text/write_number.h"

#include <fmt/compile.h>

namespace timestep {
namespace {

/// Gathers text, and writes it in large pieces.
class TextBuffer {
public:
    explicit TextBuffer(Sink output, bool decimalComma = false)
        : output_(std::move(output)), decimalComma_(decimalComma)
    {
    }

    void add(std::string_view text) { text_.append(text); }

    /// The shortest digits that read back exactly.
    void add(double number)
    {
        const std::size_t start = text_.size();
        fmt::format_to(fmt::appender(text_), FMT_COMPILE("{}"), number + 0.0);
        if (decimalComma_) {
            std::replace(text_.begin() + start, text_.end(), '.', ',');
        }
    }

    void flush(std::size_t atLeast = 0)
    {
        if (text_.size() >= atLeast) {
            output_({text_.data(), text_.size()});
            text_.clear();
        }
    }
    void flushIfFull() { flush(1 << 16); }

private:
    Sink output_;
    bool decimalComma_;
    fmt::memory_buffer text_;
};

/// The signals that mean something in any lane.
std::vector<std::size_t> writtenSignals(const Experiment& experiment)
{
    std::vector<std::size_t> written;
    for (std::size_t signal = 0; signal < experiment.signalCount(); ++signal) {
        for (std::size_t lane = 0;
             lane < experiment.lanes.size() && (written.empty() || written.back() != signal); ++lane) {
            if (experiment.laneHas(lane, experiment.signalAt(signal).key)) {
                written.push_back(signal);
            }
        }
    }
    return written;
}

class CsvWriter : public RunWriter {
public:
    CsvWriter(const Experiment& experiment, const Sink& output, bool decimalComma)
        : experiment_(experiment), text_(output, decimalComma), signals_(writtenSignals(experiment)),
          separator_(decimalComma ? ";" : ",")
    {
        text_.add("lane" + separator_ + "t (s)");
        for (const std::size_t index : signals_) {
            const SignalSpec& signal = experiment.signalAt(index);
            text_.add(separator_ + csvField(titled(signal.key, signal.unit)));
        }
        text_.add("\n");
    }

    void beginLane(std::size_t index) override { name_ = csvField(experiment_.laneName(index)) + separator_; }

    void row(double t, const Row& values) override
    {
        text_.add(name_);
        text_.add(t);
        for (const std::size_t signal : signals_) {
            text_.add(separator_);
            text_.add(values[signal]);
        }
        text_.add("\n");
        text_.flushIfFull();
    }

    void endLane(const Lane& /*lane*/) override { flush(); }
    void finish() override { flush(); }
    void flush() override { text_.flush(); }

private:
    const Experiment& experiment_;
    TextBuffer text_;
    std::vector<std::size_t> signals_;
    std::string separator_;
    std::string name_;
};

constexpr std::array statusNames{"running", "finished", "diverged"};

OrderedJson eventJson(const Event& event, const Simulation& model)
{
    OrderedJson json{{"type", Event::typeNames[static_cast<std::size_t>(event.type)]},
                     {"t", event.t},
                     {"a", model->nameOf(event.a)},
                     {"b", model->nameOf(event.b)},
                     {"point", toJson(event.point)},
                     {"energy_lost", event.energyLost}};
    if (event.type == Event::Type::Impact) {
        json.update({{"normal", toJson(event.normal + Vec2{})},
                     {"impulse", event.impulse},
                     {"speed", event.speed},
                     {"restitution", event.restitution},
                     {"stuck", event.stuck}});
    }
    return json;
}

class JsonWriter : public RunWriter {
public:
    JsonWriter(const Experiment& experiment, const Sink& output) : experiment_(experiment), text_(output)
    {
        text_.add(fmt::format(R"({{"lesson": "{}", "lanes": [)", experiment.lesson->key));
    }

    void beginLane(std::size_t index) override
    {
        index_ = index;
        times_.clear();
        events_.clear();
        columns_.assign(experiment_.signalCount(), {});
    }

    void row(double t, const Row& values) override
    {
        times_.push_back(t);
        for (std::size_t signal = 0; signal < values.size(); ++signal) {
            columns_[signal].push_back(values[signal]);
        }
    }

    void events(std::span<const Event> raised) override
    {
        constexpr std::size_t mostEvents = 5'000'000;
        if (events_.size() + raised.size() > mostEvents) {
            throw std::runtime_error(
                tr("JSON holds up to {} events a lane: raise min_event_speed, or use CSV", mostEvents));
        }
        events_.insert(events_.end(), raised.begin(), raised.end());
    }

    void endLane(const Lane& lane) override
    {
        text_.add(fmt::format(
            "{}\n {{\"name\": {}, \"parameters\": {}, \"status\": \"{}\",\n  \"t\": ", index_ > 0 ? "," : "",
            Json(experiment_.laneName(index_)).dump(), toJson(experiment_.laneParameters(index_)).dump(),
            statusNames[static_cast<std::size_t>(lane.status())]));
        addList(times_);
        text_.add(",\n  \"signals\": {");
        for (const std::size_t signal : writtenSignals(experiment_)) {
            text_.add(fmt::format("{}\n    {}: ", signal > 0 ? "," : "",
                                  Json(experiment_.signalAt(signal).key).dump()));
            addList(columns_[signal]);
        }
        Results results = lane.simulation()->results();
        std::erase_if(results, [](const auto& result) { return !std::isfinite(result.second); });
        text_.add("},\n  \"results\": " + Json(results).dump() + ", \"events\": [");
        for (const Event& event : events_) {
            text_.add(&event == events_.data() ? "\n    " : ",\n    ");
            text_.add(eventJson(event, lane.simulation()).dump());
            text_.flushIfFull();
        }
        text_.add("]}");
    }

    void finish() override
    {
        text_.add("]}\n");
        text_.flush();
    }

private:
    void addList(const std::vector<double>& numbers)
    {
        text_.add("[");
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            text_.add(i > 0 ? "," : "");
            text_.add(numbers[i]);
            text_.flushIfFull();
        }
        text_.add("]");
    }

    const Experiment& experiment_;
    TextBuffer text_;
    std::size_t index_ = 0;
    std::vector<double> times_;
    std::vector<Event> events_;
    std::vector<std::vector<double>> columns_;
};

} // namespace

std::string csvField(std::string text)
{
    if (trimmed(text).find_first_of("=+-@") == 0) {
        text.insert(text.begin(), '\'');
    }
    return text.find_first_of(",;\"\t\r\n") == std::string::npos ? text
                                                                 : '"' + replaced(text, "\"", "\"\"") + '"';
}

std::unique_ptr<RunWriter> csvWriter(const Experiment& experiment, const Sink& output, bool decimalComma)
{
    return std::make_unique<CsvWriter>(experiment, output, decimalComma);
}

std::unique_ptr<RunWriter> jsonWriter(const Experiment& experiment, const Sink& output)
{
    return std::make_unique<JsonWriter>(experiment, output);
}

Task<> writeRowsOf(Lane& lane, const InputLog& inputs, Step steps, Step every, RunWriter& writer,
                   const std::function<bool()>& goOn)
{
    const Step betweenQuestions = lane.isLarge() ? 1 : 64;
    Step written = 0;
    writer.row(lane.time(), lane.fullRow());
    while (lane.running() && lane.step() < steps) {
        if ((lane.step() & (betweenQuestions - 1)) == 0) {
            co_yield {};
            if (!goOn()) {
                break;
            }
        }
        lane.advance(inputs);
        if (const auto raised = lane.simulation()->events();
            !raised.empty() && lane.status() != Status::Diverged) {
            writer.events(raised);
        }
        if (lane.step() == written + every) {
            written = lane.step();
            writer.row(lane.time(), lane.fullRow());
        }
    }
    if (lane.step() != written) {
        writer.row(lane.time(), lane.fullRow());
    }
    co_return {};
}

} // namespace timestep
