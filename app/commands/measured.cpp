#include "app/commands/measured.h"

#include "app/commands/commands.h"
#include "app/files/disk_store.h"
#include "ui/theme/theme.h"
#include "workbench/document/edits.h"

namespace timestep {

namespace {

std::vector<std::string> partsOf(const char* option, const std::string& text, std::size_t most,
                                 const std::string& form)
{
    std::vector<std::string> parts = split(text, ',');
    if (parts.size() < 2 || parts.size() > most) {
        throw Refusal(tr("--{}: {} should have the form {}", option, quote(text), form));
    }
    return parts;
}

ColumnChoice columnsOf(const Arguments& arguments, const Table& table, const SignalSpec& signal,
                       std::size_t graph)
{
    ColumnChoice choice;
    if (const std::vector<std::string> columns = arguments.all("columns"); graph < columns.size()) {
        const std::vector<std::string> names = partsOf("columns", columns[graph], 3, "TIME,VALUE");
        naming("--columns", [&] {
            choice = {table.columnNamed(names[0]), table.columnNamed(names[1])};
            choice.error = names.size() < 3   ? table.uncertaintyOf(choice.value)
                           : names[2].empty() ? std::nullopt
                                              : std::optional(table.columnNamed(names[2]));
        });
    } else {
        choice = table.columnsFor(signal);
    }
    if (const std::vector<std::string> units = arguments.all("units"); graph < units.size()) {
        const std::vector<std::string> names = partsOf("units", units[graph], 2, "TIME,VALUE");
        choice.timeUnit = names[0];
        choice.valueUnit = names[1];
    }
    return choice;
}

} // namespace

void graphSignals(const Arguments& arguments, Document& document)
{
    std::vector<GraphSpec> graphs;
    for (const std::string& list : arguments.all("signal")) {
        for (const std::string& key : split(list, ',')) {
            graphs.push_back({{naming("--signal", [&] { return document.experiment.signal(key).key; })}});
        }
    }
    if (graphs.size() > View::mostGraphs) {
        throw Refusal(tr("--signal: there can be at most {} graphs", View::mostGraphs));
    }
    document.view.graphs = graphs.empty() ? document.view.graphs : graphs;
}

void addMeasured(const Arguments& arguments, Document& document, std::size_t count)
{
    const auto path = arguments.text("data");
    if (!path) {
        if (!arguments.all("columns").empty() || !arguments.all("units").empty()) {
            throw Refusal(tr("--columns needs --data, and so does --units"));
        }
        return;
    }
    if (document.view.graphs.empty() || !document.view.graphs[0].againstTime()) {
        throw Refusal(tr("--data needs a graph against time: give --signal"));
    }
    const Table table = DiskStore().readTable(qt(*path));
    std::set<std::size_t> taken;
    for (std::size_t graph = 0; graph < count; ++graph) {
        const SignalSpec signal = document.experiment.signal(document.view.graphs[graph].y[0]);
        try {
            const ColumnChoice choice = columnsOf(arguments, table, signal, graph);
            if (!taken.insert(choice.value).second) {
                throw Refusal(tr("{} has no column of its own", signal.key));
            }
            if (const Heading& heading = table.headings()[choice.value];
                signal.unit == "°" && heading.unit.empty() && !choice.valueUnit) {
                report(tr("{}: {} has no unit, so it is taken to be in degrees; --units s,rad says otherwise",
                          *path, quote(heading.text)));
            }
            showData(document, graph, table.measurements(choice, signal.unit));
        } catch (const Refusal& refusal) {
            throw Refusal(tr("{}: {} (see --columns and --units)", *path, refusal.what()));
        }
        if (const std::size_t skipped = document.view.graphs[graph].data->skipped; skipped > 0) {
            report(tr("{}: rows passed over for {}: {}", *path, signal.key, skipped));
        }
    }
}

} // namespace timestep
