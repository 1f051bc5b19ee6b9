/* One NEON register, which every 64-bit Arm CPU has. */
#include <arm_neon.h>

#define PN_REGISTER_LANES 4
typedef uint32x4_t reg;

#define r_and vandq_u32
#define r_or vorrq_u32
#define r_xor veorq_u32
#define r_add vaddq_u32
#define r_subtract vsubq_u32
#define r_multiply vmulq_u32
#define r_equal vceqq_u32
#define r_all vdupq_n_u32
#define r_load vld1q_u32
#define r_store vst1q_u32
#define SIGNED vreinterpretq_s32_u32
#define UNSIGNED vreinterpretq_u32_s32

PN_INLINE reg r_less(reg a, reg b) { return vcltq_s32(SIGNED(a), SIGNED(b)); }
PN_INLINE reg r_least(reg a, reg b) { return UNSIGNED(vminq_s32(SIGNED(a), SIGNED(b))); }
PN_INLINE reg r_most(reg a, reg b) { return UNSIGNED(vmaxq_s32(SIGNED(a), SIGNED(b))); }
PN_INLINE reg r_when(reg test, reg a) { return r_and(vtstq_u32(test, test), a); }
PN_INLINE reg r_unless(reg test, reg a) { return r_and(vceqzq_u32(test), a); }
PN_INLINE reg r_one_if(reg test) { return vminq_u32(test, r_all(1)); }
PN_INLINE reg r_choose(reg test, reg a, reg b) { return vbslq_u32(vtstq_u32(test, test), a, b); }
PN_INLINE reg r_left(reg a, int bits) { return vshlq_u32(a, vdupq_n_s32(bits)); }
PN_INLINE reg r_right(reg a, int bits) { return vshlq_u32(a, vdupq_n_s32(-bits)); }
PN_INLINE reg r_signed_right(reg a, int bits) { return UNSIGNED(vshlq_s32(SIGNED(a), vdupq_n_s32(-bits))); }
PN_INLINE reg r_bit_at(reg place) { return vshlq_u32(r_all(1), SIGNED(place)); }
PN_INLINE reg r_count_nibbles(reg a) { return vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(a))); }
PN_INLINE reg r_count(reg a) { return vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(a)))); }

PN_INLINE reg r_quotient(reg a, reg b) {
    return UNSIGNED(vcvtq_s32_f32(vdivq_f32(vcvtq_f32_s32(SIGNED(a)), vcvtq_f32_s32(SIGNED(b)))));
}
PN_INLINE uint32_t r_lanes_of(reg a) {
    const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(r_when(a, r_load(bits)));
}
PN_INLINE reg r_look_up(const int32_t *row, reg index) {
    uint8x16x2_t bytes = {{vld1q_u8((const uint8_t *)row), vld1q_u8((const uint8_t *)(row + 4))}};
    reg places = vmlaq_n_u32(r_all(0x03020100), r_and(index, r_all(7)), 0x04040404);
    return vreinterpretq_u32_u8(vqtbl2q_u8(bytes, vreinterpretq_u8_u32(places)));
}
PN_INLINE reg r_load_bytes(const int8_t *from) {
    const int32_t words[4] = {from[0], from[1], from[2], from[3]};
    return UNSIGNED(vld1q_s32(words));
}
PN_INLINE reg r_load_rows(const uint32_t *first, size_t) { return r_load(first); }
PN_INLINE void r_store_rows(uint32_t *first, size_t, reg a) { r_store(first, a); }

PN_INLINE void r_transpose(reg &a, reg &b, reg &c, reg &d) {
    reg ac_low = vzip1q_u32(a, c), ac_high = vzip2q_u32(a, c), bd_low = vzip1q_u32(b, d), bd_high = vzip2q_u32(b, d);
    a = vzip1q_u32(ac_low, bd_low), b = vzip2q_u32(ac_low, bd_low);
    c = vzip1q_u32(ac_high, bd_high), d = vzip2q_u32(ac_high, bd_high);
}
