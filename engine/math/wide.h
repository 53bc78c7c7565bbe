#pragma once

namespace timestep {

/// No wider vectors are used on this thread. Lowering it shows that the width changes no result.
inline thread_local int widestVectorBits = 512;

#if defined(__x86_64__) && defined(__GNUC__)

template <class Work>
[[gnu::target("avx2"), gnu::flatten]] void withAvx2(const Work& work)
{
    work();
}

template <class Work>
[[gnu::target("avx512f"), gnu::flatten]] void withAvx512(const Work& work)
{
    work();
}

#endif

/// Runs `work` with its loops compiled for the widest vector instructions that this processor has.
/// Each element gets the same operations in the same order, so the bits do not depend on the choice.
template <class Work>
void withWidestVectors(const Work& work)
{
#if defined(__x86_64__) && defined(__GNUC__)
    if (widestVectorBits >= 512 && __builtin_cpu_supports("avx512f")) {
        return withAvx512(work);
    }
    if (widestVectorBits >= 256 && __builtin_cpu_supports("avx2")) {
        return withAvx2(work);
    }
#endif
    work();
}

} // namespace timestep
