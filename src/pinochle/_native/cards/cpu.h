/* Which vector paths this CPU and its operating system can run. */
#ifndef PINOCHLE_CPU_H
#define PINOCHLE_CPU_H

#include "compiler.h"

enum { PN_RUNS_AVX2 = 1, PN_RUNS_AVX512 = 2, PN_RUNS_NEON = 4 };

#ifdef PN_X86_64

PN_INLINE int pn_has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

PN_INLINE int pn_runnable_paths(void) {
    /* MSVC may use FMA wherever AVX2 is allowed, so that is asked for too. */
    const uint32_t sse3_to_sse42 = 1u | 1u << 9 | 1u << 19 | 1u << 20;
    const uint32_t fma_popcnt_osxsave_avx = 1u << 12 | 1u << 23 | 1u << 27 | 1u << 28;
    const uint32_t bmi1_avx2_bmi2 = 1u << 3 | 1u << 5 | 1u << 8, lzcnt = 1u << 5;
    const uint32_t avx512_f_dq_cd_bw_vl = 1u << 16 | 1u << 17 | 1u << 28 | 1u << 30 | 1u << 31;
    const uint32_t avx_state = 0x06, avx512_state = 0xE6;
    uint32_t out[4], extensions;
    pn_cpuid(0, out);
    if (out[0] < 7) return 0;
    pn_cpuid(1, out);
    if (!pn_has_all(out[2], sse3_to_sse42 | fma_popcnt_osxsave_avx)) return 0;
    pn_cpuid(7, out);
    extensions = out[1];
    pn_cpuid(0x80000001u, out);
    if (!pn_has_all(extensions, bmi1_avx2_bmi2) || !pn_has_all(out[2], lzcnt)) return 0;
    if (!pn_has_all(pn_saved_registers(), avx_state)) return 0;
    if (!pn_has_all(extensions, avx512_f_dq_cd_bw_vl) || !pn_has_all(pn_saved_registers(), avx512_state))
        return PN_RUNS_AVX2;
    return PN_RUNS_AVX2 | PN_RUNS_AVX512;
}

#elif defined(__aarch64__) || defined(_M_ARM64)
PN_INLINE int pn_runnable_paths(void) { return PN_RUNS_NEON; }
#else
PN_INLINE int pn_runnable_paths(void) { return 0; }
#endif

#endif
