#pragma once

#include <memory>

namespace timestep {

/// A value that never changes, so that its copies can share it.
template <class T>
class Shared {
public:
    Shared() = default;
    Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}

    explicit operator bool() const { return value_ != nullptr; }
    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }
    bool operator==(const Shared& other) const
    {
        return value_ == other.value_ || (value_ && other.value_ && *value_ == *other.value_);
    }

    /// Takes a changed copy in its place.
    template <class Change>
    void edit(const Change& change)
    {
        T copy = value_ ? *value_ : T{};
        change(copy);
        *this = std::move(copy);
    }

private:
    std::shared_ptr<const T> value_;
};

} // namespace timestep
