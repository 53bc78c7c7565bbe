#pragma once

#include <chrono>

namespace timestep {

/// Accompanies a long job on the command line: shows how far it has got, if standard error is a terminal,
/// and catches Ctrl-C so that the job can stop in good order.
class Progress {
public:
    Progress();
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// True a few times a second.
    bool isDue();
    void show(double fraction);
    void clear();

    static bool interrupted();

private:
    std::chrono::steady_clock::time_point next_;
    bool shown_ = false;
};

} // namespace timestep
