#pragma once

#include "ui/model/session.h"

#include <QKeyEvent>
#include <QPainter>

namespace timestep {

/// Turns the keyboard into a lesson's recorded inputs, and shows which keys it has.
class GameKeys {
public:
    static constexpr int height = 26;

    explicit GameKeys(Session& session) : session_(session) {}

    /// Those that matter to the present set-up.
    std::vector<const KeySpec*> offered() const;

    bool claims(const QKeyEvent& event) const { return find(event) != nullptr; }
    void press(const QKeyEvent& event);
    void release(const QKeyEvent& event);

    /// For when the focus goes, and the releases would never arrive.
    void releaseAll();

    void paint(QPainter& painter, const QRectF& row, bool focused) const;

private:
    const KeySpec* find(const QKeyEvent& event) const;
    void record(const std::string& key, bool down);

    Session& session_;
    std::set<std::string> held_;
    std::map<std::string, QString>
        typedCaps_; ///< what this layout prints on the letter keys that have been used
};

} // namespace timestep
