#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>
#include <variant>

namespace timestep {

/// Long work, as a coroutine that can be put down at each `co_yield {}` and taken up again. It may `co_await`
/// another. Nothing is done until it is resumed, so whatever it was given by reference must outlive it.
class TaskBase {
public:
    struct Promise {
        TaskBase* awaited = nullptr;
        std::exception_ptr error;

        // NOLINTBEGIN(readability-identifier-naming): the language fixes these names
        static std::suspend_always initial_suspend() { return {}; }
        static std::suspend_always final_suspend() noexcept { return {}; }
        static std::suspend_always yield_value(std::monostate /*nothing*/) { return {}; }
        void unhandled_exception() { error = std::current_exception(); }
        // NOLINTEND(readability-identifier-naming)
    };

    TaskBase(TaskBase&& other) noexcept : frame_(std::exchange(other.frame_, {})), promise_(other.promise_) {}
    TaskBase& operator=(TaskBase&&) = delete;
    ~TaskBase()
    {
        if (frame_) {
            frame_.destroy();
        }
    }

    /// Goes on to its next pause. False once it has ended.
    bool resume()
    {
        if (promise_->awaited == nullptr || !promise_->awaited->resume()) {
            promise_->awaited = nullptr;
            frame_.resume();
        }
        return !frame_.done();
    }

protected:
    TaskBase(std::coroutine_handle<> frame, Promise& promise) : frame_(frame), promise_(&promise) {}

    Promise& promise() const { return *promise_; }

private:
    std::coroutine_handle<> frame_;
    Promise* promise_;
};

template <class Result = std::monostate>
class [[nodiscard]] Task : public TaskBase {
public:
    // NOLINTBEGIN(readability-identifier-naming): the language fixes these names
    struct promise_type : Promise {
        std::optional<Result> result;

        Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this), *this}; }
        void return_value(Result value) { result = std::move(value); }
    };
    static bool await_ready() { return false; }
    template <class Outer>
    void await_suspend(std::coroutine_handle<Outer> outer)
    {
        outer.promise().awaited = this;
    }
    Result await_resume() { return result(); }
    // NOLINTEND(readability-identifier-naming)

    /// Once it has ended. Throws what it threw.
    Result result()
    {
        if (promise().error) {
            std::rethrow_exception(promise().error);
        }
        return std::move(*static_cast<promise_type&>(promise()).result);
    }

private:
    Task(std::coroutine_handle<> frame, Promise& own) : TaskBase(frame, own) {}
};

/// Does it all now.
template <class Result>
Result complete(Task<Result> task)
{
    while (task.resume()) {
    }
    return task.result();
}

} // namespace timestep
