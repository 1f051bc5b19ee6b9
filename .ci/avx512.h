/* AVX-512's intrinsics for a CPU with only AVX2. SIMDe has most of them, and the rest are done by halves. */
#include <immintrin.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

static inline __m512i joined(__m256i low, __m256i high) {
    return simde_mm512_inserti64x4(simde_mm512_castsi256_si512(low), high, 1);
}
#define HALF(a, index) simde_mm512_extracti64x4_epi64(a, index)
#define TO_FLOATS(half) _mm256_castps_si256(_mm256_cvtepi32_ps(half))
#define TO_INTEGERS(a, index) _mm256_cvttps_epi32(_mm256_castsi256_ps(HALF(simde_mm512_castps_si512(a), index)))

#undef _mm512_madd_epi16
#undef _mm512_broadcast_i32x8
#undef _mm512_cvtepi8_epi32
#undef _mm512_cvtepi64_epi16
#undef _mm512_srai_epi32
#undef _mm512_cvtepi32_ps
#undef _mm512_cvttps_epi32
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#define _mm512_broadcast_i32x8 emulated_broadcast
#define _mm512_cvtepi8_epi32 emulated_widen
#define _mm512_cvtepi64_epi16 emulated_narrow
#define _mm512_srai_epi32 emulated_shift
#define _mm512_cvtepi32_ps emulated_to_floats
#define _mm512_cvttps_epi32 emulated_to_integers

static inline __m512i emulated_broadcast(__m256i a) { return joined(a, a); }
static inline __m512i emulated_widen(__m128i a) {
    return joined(_mm256_cvtepi8_epi32(a), _mm256_cvtepi8_epi32(_mm_srli_si128(a, 8)));
}
static inline __m128i emulated_narrow(__m512i a) {
    long long wide[8];
    short narrow[8];
    simde_mm512_storeu_si512(wide, a);
    for (int i = 0; i < 8; i++) narrow[i] = (short)wide[i];
    return _mm_loadu_si128((const __m128i *)narrow);
}
static inline __m512i emulated_shift(__m512i a, int bits) {
    return joined(_mm256_srai_epi32(HALF(a, 0), bits), _mm256_srai_epi32(HALF(a, 1), bits));
}
static inline __m512 emulated_to_floats(__m512i a) {
    return simde_mm512_castsi512_ps(joined(TO_FLOATS(HALF(a, 0)), TO_FLOATS(HALF(a, 1))));
}
static inline __m512i emulated_to_integers(__m512 a) { return joined(TO_INTEGERS(a, 0), TO_INTEGERS(a, 1)); }
