/* Sixteen bytes at a time, on SSE2 or NEON. LT_HAS_VECTOR is 0 on any other machine, and with -DLT_NO_VECTOR; nothing
 * else is then defined. Arithmetic is on unsigned bytes. A "word" is four of them: a pixel. */
#ifndef LT_BASE_VECTOR_H
#define LT_BASE_VECTOR_H

#include <stdint.h>

/* clang-format off */
#if defined(LT_NO_VECTOR)
#define LT_HAS_VECTOR 0

#elif defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define LT_HAS_VECTOR 1
#define LT_VECTOR_NAME "SSE2"
#include <emmintrin.h>

typedef __m128i LtVector;

#define lt_vector_load(bytes)      _mm_loadu_si128((const __m128i *)(const void *)(bytes))
#define lt_vector_store(bytes, v)  _mm_storeu_si128((__m128i *)(void *)(bytes), v)
#define lt_vector_zero()           _mm_setzero_si128()
#define lt_vector_add(a, b)        _mm_add_epi8(a, b)
#define lt_vector_sub(a, b)        _mm_sub_epi8(a, b)
#define lt_vector_excess(a, b)     _mm_subs_epu8(a, b) /* a - b, or 0 */
#define lt_vector_min(a, b)        _mm_min_epu8(a, b)
#define lt_vector_max(a, b)        _mm_max_epu8(a, b)
#define lt_vector_and(a, b)        _mm_and_si128(a, b)
#define lt_vector_or(a, b)         _mm_or_si128(a, b)
#define lt_vector_is_zero(v)       _mm_cmpeq_epi8(v, _mm_setzero_si128())
#define lt_vector_words_up(v, n)   _mm_slli_si128(v, 4 * (n)) /* toward the end; zeros come in */
#define lt_vector_last_word(v)     _mm_shuffle_epi32(v, 0xFF) /* in all four places */
#define lt_vector_zip_low(a, b)    _mm_unpacklo_epi32(a, b)   /* the words a0 b0 a1 b1 */
#define lt_vector_zip_high(a, b)   _mm_unpackhi_epi32(a, b)
#define lt_vector_word(word)       _mm_cvtsi32_si128((int)(word)) /* then three zeros */
#define lt_vector_first_word(v)    ((uint32_t)_mm_cvtsi128_si32(v))

/* Rounded down. */
static inline LtVector lt_vector_mean(LtVector a, LtVector b) {
    return _mm_sub_epi8(_mm_avg_epu8(a, b), _mm_and_si128(_mm_xor_si128(a, b), _mm_set1_epi8(1)));
}

#elif (defined(__aarch64__) && !defined(__ARM_BIG_ENDIAN)) || defined(_M_ARM64)
#define LT_HAS_VECTOR 1
#define LT_VECTOR_NAME "NEON"
#define LT_VECTOR_IS_NEON
#include <arm_neon.h>

typedef uint8x16_t LtVector;

#define LT_AS_WORDS(v)             vreinterpretq_u32_u8(v)
#define lt_vector_load(bytes)      vld1q_u8((const uint8_t *)(bytes))
#define lt_vector_store(bytes, v)  vst1q_u8((uint8_t *)(bytes), v)
#define lt_vector_zero()           vdupq_n_u8(0)
#define lt_vector_add(a, b)        vaddq_u8(a, b)
#define lt_vector_sub(a, b)        vsubq_u8(a, b)
#define lt_vector_excess(a, b)     vqsubq_u8(a, b)
#define lt_vector_min(a, b)        vminq_u8(a, b)
#define lt_vector_max(a, b)        vmaxq_u8(a, b)
#define lt_vector_and(a, b)        vandq_u8(a, b)
#define lt_vector_or(a, b)         vorrq_u8(a, b)
#define lt_vector_is_zero(v)       vceqzq_u8(v)
#define lt_vector_words_up(v, n)   vextq_u8(vdupq_n_u8(0), v, 16 - 4 * (n))
#define lt_vector_last_word(v)     vreinterpretq_u8_u32(vdupq_laneq_u32(LT_AS_WORDS(v), 3))
#define lt_vector_zip_low(a, b)    vreinterpretq_u8_u32(vzip1q_u32(LT_AS_WORDS(a), LT_AS_WORDS(b)))
#define lt_vector_zip_high(a, b)   vreinterpretq_u8_u32(vzip2q_u32(LT_AS_WORDS(a), LT_AS_WORDS(b)))
#define lt_vector_word(word)       vreinterpretq_u8_u32(vsetq_lane_u32(word, vdupq_n_u32(0), 0))
#define lt_vector_first_word(v)    vgetq_lane_u32(LT_AS_WORDS(v), 0)
#define lt_vector_mean(a, b)       vhaddq_u8(a, b)

#else
#define LT_HAS_VECTOR 0
#endif
/* clang-format on */

#endif
