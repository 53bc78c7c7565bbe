#include "lessons/catalogue.h"

#include "workbench/lesson/methods.h"
#include "workbench/text/names.h"
#include "workbench/text/text.h"

// Every lesson, in teaching order. Each name is a namespace with a `lesson()` function in a file of its own.
// clang-format off
#define TIMESTEP_LESSONS(LESSON) \
    LESSON(motion) \
    LESSON(newton) \
    LESSON(suvat) \
    LESSON(euler) \
    LESSON(pendulum) \
    LESSON(orbit) \
    LESSON(fixed_step) \
    LESSON(force_law) \
    LESSON(model) \
    LESSON(spring) \
    LESSON(cloth) \
    LESSON(jelly) \
    LESSON(detection) \
    LESSON(impulse) \
    LESSON(bounce) \
    LESSON(multi_collision) \
    LESSON(sandbox) \
    LESSON(cannon) \
    LESSON(pong) \
    LESSON(lander)
// clang-format on

#define TIMESTEP_DECLARE(name)                                                                               \
    namespace name {                                                                                         \
    LessonSpec lesson();                                                                                     \
    }
#define TIMESTEP_LIST(name) &name::lesson,

namespace timestep {

TIMESTEP_LESSONS(TIMESTEP_DECLARE)

namespace {

/// Wherever there is an integrator to choose, one can be typed.
LessonSpec withOwnIntegrator(LessonSpec lesson)
{
    if (const auto integrator = std::ranges::find(lesson.parameters, "integrator", &ParameterSpec::key);
        integrator != lesson.parameters.end() && !lesson.source) {
        lesson.parameters.insert(integrator + 1, updateParameter(*integrator));
    }
    return lesson;
}

} // namespace

const Catalogue& catalogue()
{
    static const Catalogue lessons = [] {
        Catalogue all;
        for (const auto make : {TIMESTEP_LESSONS(TIMESTEP_LIST)}) {
            all.push_back(withOwnIntegrator(make()));
        }
        return all;
    }();
    return lessons;
}

const LessonSpec& firstLesson()
{
    return findByKey("euler", catalogue(), tr("lesson"));
}

} // namespace timestep
