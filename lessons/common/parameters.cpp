#include "lessons/common/parameters.h"

#include "workbench/text/names.h"
#include "workbench/text/text.h"

namespace timestep {
ParameterSpec timeStepParameter(double initial)
{
    return {.key = "dt",
            .label = tr("Time step"),
            .unit = "s",
            .initial = initial,
            .slider = {0.001, 0.5},
            .limits = {1e-9, 1e6},
            .help = tr("How far each step moves the clock."),
            .restarts = true,
            .numerical = true};
}

ParameterSpec massParameter(double initial, Interval slider)
{
    return numberParameter("mass", tr("Mass"), "kg", initial, slider, {1e-9, 1e12},
                           tr("The same force accelerates a larger mass less."));
}

ParameterSpec initialPositionParameter(double initial, double reach, const std::string& help)
{
    return numberParameter("x0", tr("Initial position"), "m", initial, {-reach, reach}, {-1e9, 1e9}, help)
        .atStart();
}

ParameterSpec initialVelocityParameter(const std::string& help)
{
    return numberParameter("v0", tr("Initial velocity"), "m/s", 0, {-10, 10}, {-1e9, 1e9}, help).atStart();
}

ParameterSpec gravityParameter(double initial)
{
    return numberParameter("gravity", tr("Gravity"), "m/s²", initial, {0, 25}, {0, 1e6},
                           tr("9.81 on Earth, 3.71 on Mars and 1.62 on the Moon."));
}

ParameterSpec seedParameter(const std::string& label)
{
    return numberParameter("seed", label, "", 1, {1, 40}, {1, 1e9},
                           tr("The same number always gives the same game."))
        .counted()
        .atStart()
        .underMore();
}

Parameters nextSeed(const Parameters& parameters)
{
    return {{"seed", std::fmod(parameters.number("seed"), 1e9) + 1}};
}

std::vector<Parameters> lanesOf(const std::string& key, const std::vector<Value>& values)
{
    std::vector<Parameters> lanes(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        lanes[i][key] = values[i];
    }
    return lanes;
}

std::vector<Parameters> threeEulers()
{
    return lanesOf("integrator", {"explicit-euler", "semi-implicit-euler", "implicit-euler"});
}

} // namespace timestep
