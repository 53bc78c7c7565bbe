#pragma once

#include "app/commands/arguments.h"

namespace timestep {

/// The whole program. Returns 0 when done, 2 for bad input and 1 for anything else.
int runProgram(int argc, char** argv, void (*complain)(std::string_view));

// Each returns the exit status, or throws.
int listLessons(const Arguments& arguments);
int describeLesson(const Arguments& arguments);
int runExperiment(const Arguments& arguments);
int takeScreenshot(const Arguments& arguments);
int printConvergence(const Arguments& arguments);
int printFit(const Arguments& arguments);
int printSweep(const Arguments& arguments);
int printCode(const Arguments& arguments);
int printCheck(const Arguments& arguments);
int saveReport(const Arguments& arguments);
int savePlot(const Arguments& arguments);
int saveRecording(const Arguments& arguments);
int saveExperiment(const Arguments& arguments);
int openWindow(const Arguments& arguments);

/// One line on standard error.
void report(std::string_view message);

/// docs/reference.md.
std::string lessonReference();

} // namespace timestep
