#pragma once

#include "ui/controls/parameter_control.h"
#include "ui/model/session.h"

class QVBoxLayout;

namespace timestep {

/// A control for each of the lesson's parameters, or one per lane where the lanes differ in it.
class ParameterList : public QWidget {
    Q_OBJECT

public:
    /// When presenting, it has only the pinned ones, side by side and large.
    explicit ParameterList(Session& session, bool isPresented = false);

private:
    /// What a control sets.
    struct Target {
        const ParameterSpec* spec;
        std::optional<std::size_t> lane;
        std::optional<std::size_t> colour;

        bool operator==(const Target&) const = default;
    };

    std::vector<Target> wantedTargets() const;
    Value valueOf(const Target& target) const;
    void edit(const Target& target, const Session::Change& change, bool ongoing);
    void refresh();
    void rebuild();
    void rebuildPresented();
    void addActions(QVBoxLayout& layout);
    ParameterControl* makeControl(const Target& target);

    Session& session_;
    bool isPresented_;
    QWidget* body_ = nullptr;
    std::vector<Target> targets_;
    std::vector<ParameterControl*> controls_;
    std::vector<std::pair<QWidget*, const Action*>> actions_;
    bool unfolded_ = false;
};

} // namespace timestep
