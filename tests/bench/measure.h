#pragma once

#include <functional>
#include <string>
#include <vector>

namespace timestep {

using Job = std::function<void()>;

double secondsFor(const Job& work);
double percentile(std::vector<double> values, double fraction);

/// The median time of each. They take turns, so that a change in the machine's load falls on both.
std::pair<double, double> sideBySide(const Job& ours, const Job& peer, int rounds);

std::string duration(double seconds);
void printRow(const std::string& work, const std::string& ours, const std::string& peer,
              const std::string& ratio, const std::string& target);

/// A row whose ratio is how many times faster we are, or how many times the peer's cost ours is.
void printSpeedUp(const std::string& work, std::pair<double, double> seconds, const std::string& target);
void printCost(const std::string& work, std::pair<double, double> seconds, const std::string& target);

void benchGraphs();
void benchHistory();
void benchIntegrators();
void benchStartUp();
void benchFrames(); ///< of the lessons named after it on the command line, or of all
void benchChain();
void benchCloth();
void benchFolds();
void benchHeap();
void benchRigid();
void benchJoints();
void benchExact();
void benchStudies();
void benchDrags();
void benchChores();
void benchLongRuns();

} // namespace timestep
