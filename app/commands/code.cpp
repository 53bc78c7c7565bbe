#include "app/commands/commands.h"
#include "app/files/disk_store.h"
#include "app/files/output.h"
#include "ui/theme/theme.h"
#include "workbench/code/check.h"
#include "workbench/code/whole_program.h"
#include "workbench/text/names.h"

namespace timestep {

int printCode(const Arguments& arguments)
{
    const std::string key = arguments.choice("language", keysOf(languages()));
    Output().write(programFor(arguments.document(), findByKey(key, languages(), tr("language"))));
    return 0;
}

int printCheck(const Arguments& arguments)
{
    const Experiment experiment = arguments.document().experiment;
    const bool isJson = arguments.choice("format", {"text", "json"}) == "json";
    const std::optional<std::string> path = arguments.text("data");
    if (!path) {
        throw Refusal(tr("check needs --data FILE, which is what your program printed"));
    }
    const Table table = DiskStore().readTable(qt(*path));
    const Verdict verdict =
        naming(*path, [&] { return complete(checkPrintout(Printout(table, experiment), experiment)); });
    Output().write(isJson ? verdictJson(verdict) : verdictText(verdict));
    return verdict.matches() ? 0 : 1;
}

} // namespace timestep
