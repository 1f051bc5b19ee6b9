/* Everything that depends on the compiler: GCC and Clang first, then MSVC. */
#ifndef PINOCHLE_COMPILER_H
#define PINOCHLE_COMPILER_H

#include <stdint.h>

#if defined(__x86_64__) || defined(_M_X64)
#define PN_X86_64 1
#endif

#define PN_INLINE static PN_METHOD
#define PN_QUOTE(token) #token
#define PN_TEXT(macro) PN_QUOTE(macro)

#if defined(__GNUC__) || defined(__clang__)

#ifdef __clang__
#define PN_COMPILER "Clang " PN_TEXT(__clang_major__) "." PN_TEXT(__clang_minor__)
#else
#define PN_COMPILER "GCC " PN_TEXT(__GNUC__) "." PN_TEXT(__GNUC_MINOR__)
#endif

#define PN_METHOD inline __attribute__((always_inline))
/* The usual vector types may alias anything, so the rules would be reloaded after each store. This cannot. */
#define PN_UNALIASED(vector, bytes) long long __attribute__((vector_size(bytes)))
/* Without the empty statement, GCC drops calls to a function that does nothing but prefetch. */
#define PN_PREFETCH(address) do { __builtin_prefetch(address); __asm__ volatile(""); } while (0)
/* Keeps a sum in one register, where GCC would share its terms out among several and then run short of them. */
#define PN_SETTLED(value) __asm__("" : "+r"(value))
#ifdef __cplusplus
#define PN_INLINED(call) [&]() __attribute__((flatten)) { return call; }()
#endif

PN_INLINE int pn_lowest_bit(uint32_t bits) { return __builtin_ctz(bits); }
PN_INLINE int pn_lowest_of_64(uint64_t bits) { return __builtin_ctzll(bits); }
PN_INLINE int pn_highest_bit(uint32_t bits) { return 31 ^ __builtin_clz(bits); }

#if defined(__POPCNT__) || defined(__aarch64__)
#define PN_POPCOUNT __builtin_popcount
#endif

#ifdef PN_X86_64
#include <cpuid.h>
/* Forces a conditional move. Compilers often use a jump, which the CPU mispredicts on random cards. */
#define PN_SELECT(test, result, otherwise) \
    __asm__("test %1, %1\n\tcmovz %2, %0" : "+r"(result) : "r"(test), "rm"(otherwise) : "cc")
PN_INLINE void pn_cpuid(uint32_t leaf, uint32_t out[4]) {
    __cpuid_count(leaf, 0, out[0], out[1], out[2], out[3]);
}
PN_INLINE uint32_t pn_saved_registers(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

#elif defined(_MSC_VER)

#include <intrin.h>

/* A fused multiply-add would round differently from one path to another. */
#pragma fp_contract(off)

#define PN_COMPILER "MSVC " PN_TEXT(_MSC_VER)
#define PN_METHOD __forceinline
#define PN_UNALIASED(vector, bytes) vector

PN_INLINE int pn_lowest_bit(uint32_t bits) {
    unsigned long index;
    _BitScanForward(&index, bits);
    return (int)index;
}
PN_INLINE int pn_lowest_of_64(uint64_t bits) {
    unsigned long index;
#ifdef _WIN64
    _BitScanForward64(&index, bits);
#else
    index = (uint32_t)bits ? pn_lowest_bit((uint32_t)bits) : 32 + pn_lowest_bit((uint32_t)(bits >> 32));
#endif
    return (int)index;
}
PN_INLINE int pn_highest_bit(uint32_t bits) {
    unsigned long index;
    _BitScanReverse(&index, bits);
    return (int)index;
}

#ifdef __AVX2__
#define PN_POPCOUNT __popcnt
#endif

#if defined(_M_X64) || defined(_M_ARM64)
#define PN_HIGH_PRODUCT __umulh
#endif

#ifdef PN_X86_64
#define PN_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
PN_INLINE void pn_cpuid(uint32_t leaf, uint32_t out[4]) { __cpuidex((int *)out, (int)leaf, 0); }
PN_INLINE uint32_t pn_saved_registers(void) { return (uint32_t)_xgetbv(0); }
#else
#define PN_PREFETCH(address) ((void)(address))
#endif

#else
#error "pinochle builds with GCC, Clang or MSVC"
#endif

#ifndef PN_SETTLED
#define PN_SETTLED(value) (void)(value)
#endif
#ifndef PN_INLINED
#define PN_INLINED(call) (call)
#endif

PN_INLINE int pn_popcount(uint32_t bits) {
#ifdef PN_POPCOUNT
    return (int)PN_POPCOUNT(bits);
#else
    bits -= (bits >> 1) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2) & 0x33333333u);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24);
#endif
}

/* Returns the product's upper 64 bits, and leaves the lower in `a`. `b` must fit in 32. */
PN_INLINE uint64_t pn_wide_product(uint64_t *a, uint64_t b) {
#if defined(PN_HIGH_PRODUCT)
    uint64_t high = PN_HIGH_PRODUCT(*a, b);
    *a *= b;
#elif defined(__SIZEOF_INT128__)
    __uint128_t product = (__uint128_t)*a * b;
    uint64_t high = (uint64_t)(product >> 64);
    *a = (uint64_t)product;
#else
    uint64_t high = ((*a >> 32) * b + (((*a & 0xFFFFFFFFu) * b) >> 32)) >> 32;
    *a *= b;
#endif
    return high;
}

/* test ? result : otherwise, without a jump. */
PN_INLINE uint32_t pn_select(uint32_t test, uint32_t result, uint32_t otherwise) {
#ifdef PN_SELECT
    PN_SELECT(test, result, otherwise);
    return result;
#else
    return test ? result : otherwise;
#endif
}

#endif
