// Qt's locks are not built for the thread sanitizer, which would take every hand-over through them for a
// race. The `threads` preset links these in place of the Qt calls by which we pass work on, to tell it of
// each.

#ifdef __SANITIZE_THREAD__

#include <QObject>
#include <QThreadPool>
#include <sanitizer/tsan_interface.h>

#define TIMESTEP_WRAP(Result, name, symbol, parameters)                                                      \
    Result real##name parameters asm("__real_" symbol);                                                      \
    Result wrapped##name parameters asm("__wrap_" symbol);                                                   \
    Result wrapped##name parameters

namespace timestep {
namespace {

int finished = 0;

/// A call on its way to another thread. It is never freed, since Qt would do that unseen.
struct Posted : QtPrivate::QSlotObjectBase {
    explicit Posted(QSlotObjectBase* wrapped) : QSlotObjectBase(&Posted::deliver), call(wrapped) {}

    static void deliver(int operation, QSlotObjectBase* self, QObject* receiver, void** arguments,
                        bool* /*equal*/)
    {
        if (operation == Call) {
            __tsan_acquire(self);
            static_cast<Posted*>(self)->call->call(receiver, arguments);
            static_cast<Posted*>(self)->call->destroyIfLastRef();
        }
    }

    QSlotObjectBase* call;
};

} // namespace

extern "C" [[gnu::visibility("default")]] const char* __tsan_default_options()
{
    return "ignore_noninstrumented_modules=1";
}

TIMESTEP_WRAP(
    bool, Invoke,
    "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv",
    (QObject * object, QtPrivate::QSlotObjectBase* call, Qt::ConnectionType type, void* result))
{
    auto* const posted = new Posted(call);
    __tsan_release(posted);
    return realInvoke(object, posted, type, result);
}

TIMESTEP_WRAP(void, Start, "_ZN11QThreadPool5startESt8functionIFvvEEi",
              (QThreadPool * pool, std::function<void()> job, int priority))
{
    auto* const held = new std::function<void()>(std::move(job));
    std::function<void()> watched = [held] {
        __tsan_acquire(held);
        (*held)();
        delete held;
        __tsan_release(&finished);
    };
    __tsan_release(held);
    realStart(pool, std::move(watched), priority);
}

TIMESTEP_WRAP(void, EndPool, "_ZN11QThreadPoolD1Ev", (QThreadPool * pool))
{
    realEndPool(pool);
    __tsan_acquire(&finished);
}

TIMESTEP_WRAP(bool, AwaitPool, "_ZN11QThreadPool11waitForDoneEi", (QThreadPool * pool, int milliseconds))
{
    const bool done = realAwaitPool(pool, milliseconds);
    __tsan_acquire(&finished);
    return done;
}

} // namespace timestep

#endif
