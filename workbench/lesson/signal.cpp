#include "workbench/lesson/signal.h"

#include <algorithm>

namespace timestep {

std::vector<SignalSpec> pairedWithExact(std::vector<SignalSpec> specs)
{
    for (SignalSpec& spec : specs) {
        if (std::ranges::count(specs, spec.key + "_exact", &SignalSpec::key) > 0) {
            spec.exact = spec.key + "_exact";
        }
    }
    return specs;
}

} // namespace timestep
