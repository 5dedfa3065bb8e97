/* The operators' primitives on a GPU: the 32 lanes of a warp.
 * kernels/cpu/lanes.h has the same names, and kernels/operators/lanes.h explains them. */
#pragma once
#include "kernels/arena.h"
#include "kernels/walker.h"

#define LANE_FN static __device__ __forceinline__
#define HOT_FN LANE_FN
#define NO_UNROLL _Pragma("unroll 1")
/* From Ampere to Hopper, tensor cores multiply matrices of single bits. */
#if __CUDA_ARCH__ >= 800 && __CUDA_ARCH__ <= 900
#define TENSOR_COUNTS 1
#else
#define TENSOR_COUNTS 0
#endif

/* The padding puts the columns of consecutive slots in different banks of shared memory. */
enum { LANES = 32, COLUMN_PADDING = ARENA_COLUMN_PADDING };
/* Some lane nearly always goes on, so loads that overlap gain more than an early exit. */
enum { GROUPS_AT_ONCE = 3 };
static const uint32_t ALL_LANES = 0xffffffffu;

typedef uint32_t word;

#define EACH_LANE(i, count) NO_UNROLL for (uint32_t i = lane(); i < (count); i += LANES)
#define EACH_CHUNK(i, from, count)                                                                 \
    NO_UNROLL for (uint32_t i##_first = (from), i; i = i##_first + lane(), i##_first < (count);    \
                   i##_first += LANES)
#define EACH_WORD(w, count) EACH_LANE (w, count)
#define WORD(pointer) (*(pointer))

/* A pointer that was itself loaded from memory could point anywhere, for all the compiler knows. */
template <typename T> LANE_FN T *in_device_memory(T *pointer)
{
    size_t address;
    asm("cvta.to.global.u64 %0, %1;" : "=l"(address) : "l"(pointer));
    return (T *)__cvta_global_to_generic(address);
}

/* A flag that the host sets. */
typedef const uint32_t *stop_signal;

LANE_FN bool is_stopped(stop_signal stop)
{
    return __any_sync(ALL_LANES, *(const volatile uint32_t *)stop);
}

LANE_FN uint32_t lane(void)
{
    return threadIdx.x;
}

LANE_FN void lanes_sync(void)
{
    __syncwarp();
}

LANE_FN uint32_t lanes_ballot(bool vote)
{
    return __ballot_sync(ALL_LANES, vote);
}

LANE_FN uint32_t lanes_pick(uint32_t value, uint32_t from_lane)
{
    return __shfl_sync(ALL_LANES, value, (int)from_lane);
}

LANE_FN uint32_t lanes_sum(uint32_t value)
{
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(ALL_LANES, value);
#else
    for (int distance = LANES / 2; distance; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
#endif
}

LANE_FN uint32_t lanes_min(uint32_t value)
{
#if __CUDA_ARCH__ >= 800
    return __reduce_min_sync(ALL_LANES, value);
#else
    for (int distance = LANES / 2; distance; distance /= 2)
        value = lesser(value, __shfl_xor_sync(ALL_LANES, value, distance));
    return value;
#endif
}

LANE_FN uint32_t lanes_sum_before(uint32_t value)
{
    uint32_t sum = value;
    for (uint32_t distance = 1; distance < LANES; distance *= 2) {
        const uint32_t earlier = __shfl_up_sync(ALL_LANES, sum, distance);
        sum += lane() >= distance ? earlier : 0;
    }
    return sum - value;
}

LANE_FN uint32_t count_bits(uint32_t bits)
{
    return (uint32_t)__popc(bits);
}

LANE_FN uint32_t lowest_bit(uint32_t bits)
{
    return (uint32_t)__ffs((int)bits) - 1;
}

template <typename T> LANE_FN uint32_t append(T *list, uint32_t count, bool keep, uint32_t item)
{
    const uint32_t kept = lanes_ballot(keep);
    if (keep)
        list[count + count_bits(kept & ((1u << lane()) - 1))] = (T)item;
    return count + count_bits(kept);
}
#define append16 append<uint16_t>
#define append32 append<uint32_t>

LANE_FN void shared_max(uint32_t *target, uint32_t value)
{
    atomicMax(target, value);
}

LANE_FN void shared_or(uint32_t *target, uint32_t bits)
{
    atomicOr(target, bits);
}

/* For a multiple of four. */
LANE_FN void clear_words(uint32_t *words, uint32_t count)
{
    EACH_LANE (i, count / 4)
        ((uint4 *)words)[i] = make_uint4(0, 0, 0, 0);
}

/* The bitwise operators that GCC's vectors give the CPU. */
struct group {
    uint4 low, high;
};

#define GROUP_OPERATOR(op)                                                                         \
    LANE_FN uint4 operator op(uint4 a, uint4 b)                                                    \
    {                                                                                              \
        return make_uint4(a.x op b.x, a.y op b.y, a.z op b.z, a.w op b.w);                         \
    }                                                                                              \
    LANE_FN uint4 operator op(uint4 a, uint32_t b)                                                 \
    {                                                                                              \
        return a op make_uint4(b, b, b, b);                                                        \
    }                                                                                              \
    LANE_FN uint2 operator op(uint2 a, uint2 b)                                                    \
    {                                                                                              \
        return make_uint2(a.x op b.x, a.y op b.y);                                                 \
    }                                                                                              \
    LANE_FN uint2 operator op(uint2 a, uint32_t b)                                                 \
    {                                                                                              \
        return a op make_uint2(b, b);                                                              \
    }                                                                                              \
    LANE_FN group operator op(group a, group b)                                                    \
    {                                                                                              \
        return {a.low op b.low, a.high op b.high};                                                 \
    }                                                                                              \
    LANE_FN group operator op(group a, uint32_t b)                                                 \
    {                                                                                              \
        return {a.low op b, a.high op b};                                                          \
    }
GROUP_OPERATOR(&)
GROUP_OPERATOR(|)
GROUP_OPERATOR(^)

LANE_FN group group_at(const uint32_t *words)
{
    return {((const uint4 *)words)[0], ((const uint4 *)words)[1]};
}

/* Chained, so that each word costs one three-input instruction. */
LANE_FN bool groups_meet(group a, group b)
{
    const group both = a & b;
    return both.low.x | both.low.y | both.low.z | both.low.w | both.high.x | both.high.y |
           both.high.z | both.high.w;
}

LANE_FN uint32_t group_values_on(group value, group rows)
{
    return (uint32_t)groups_meet(value ^ UINT32_MAX, rows) | (uint32_t)groups_meet(value, rows)
                                                                 << 1;
}

LANE_FN uint32_t group_count(group rows)
{
    return count_bits(rows.low.x) + count_bits(rows.low.y) + count_bits(rows.low.z) +
           count_bits(rows.low.w) + count_bits(rows.high.x) + count_bits(rows.high.y) +
           count_bits(rows.high.z) + count_bits(rows.high.w);
}

LANE_FN uint32_t group_fold(group rows)
{
    return rows.low.x ^ rows.low.y ^ rows.low.z ^ rows.low.w ^ rows.high.x ^ rows.high.y ^
           rows.high.z ^ rows.high.w;
}

LANE_FN bool word_any(word rows)
{
    return rows != 0;
}

LANE_FN uint32_t word_count(word rows)
{
    return count_bits(rows);
}

/* Gates of one chunk may read each other. Each lane learns through the marks which lanes hold its
 * operands, and the answer then spreads by ballots alone. */
LANE_FN bool mark_if_reached(uint8_t *marks, bool active, uint32_t slot, uint32_t gate,
                             bool is_root, uint32_t bit)
{
    const uint32_t in_chunk = 0x80;
    if (active)
        marks[slot] = (uint8_t)(in_chunk | lane() << 2);
    lanes_sync();
    const uint32_t a = marks[gate_a(gate) / 2], b = marks[gate_b(gate) / 2];
    const uint32_t sources = active ? (a >> 7) << (a >> 2 & 31) | (b >> 7) << (b >> 2 & 31) : 0;
    bool reached = active && (is_root || ((a | b) & bit));
    const uint32_t causes = sources | 1u << lane();
    uint32_t known, now = lanes_ballot(reached);
    do {
        known = lanes_ballot(causes & lanes_ballot(causes & lanes_ballot(causes & now)));
        now = lanes_ballot(causes & known);
    } while (now != known);
    reached = causes & now;
    lanes_sync();
    if (active)
        marks[slot] = (uint8_t)(reached ? bit : 0);
    return reached;
}

/* A gate as x & y & c3 ^ x & c1 ^ y & c2 ^ c0, with coefficient k in every bit of byte k. */
LANE_FN uint32_t gate_coefficients(uint32_t gate, bool flip)
{
    const uint32_t a = gate & 1, b = gate >> 16 & 1;
    const uint32_t bits =
        gate_is_xor(gate) ? (a ^ b) | 0x010100u : (a & b) | b << 8 | a << 16 | 0x01000000u;
    return (bits ^ (uint32_t)flip) * 0xff;
}

template <typename T> LANE_FN T apply_gate(uint32_t coefficients, T x, T y)
{
    const T slope =
        (y & __byte_perm(coefficients, 0, 0x3333)) ^ __byte_perm(coefficients, 0, 0x1111);
    const T base =
        (y & __byte_perm(coefficients, 0, 0x2222)) ^ __byte_perm(coefficients, 0, 0x0000);
    return (x & slope) ^ base;
}

/* A step has the byte offsets of a gate's operands and result, and its coefficients. Two gates wait
 * for their operands together, and the second takes the first's result from a register. */
template <typename T> LANE_FN void simulate_pair(char *column, uint4 first, uint4 second)
{
    const T a = *(const T *)(column + first.x), b = *(const T *)(column + first.y);
    const T c = *(const T *)(column + second.x), d = *(const T *)(column + second.y);
    const T result = apply_gate(first.w, a, b);
    *(T *)(column + first.z) = result;
    *(T *)(column + second.z) =
        apply_gate(second.w, second.x == first.z ? result : c, second.y == first.z ? result : d);
}

/* A lane keeps to its own rows, so no barrier is needed between gates. */
template <typename T> LANE_FN void simulate_steps(T *rows, const uint4 *steps, uint32_t count)
{
    uint4 first = steps[0], second = steps[1];
    NO_UNROLL
    for (const uint4 *const end = steps + count; steps < end; steps += 4) {
        const uint4 third = steps[2], fourth = steps[3];
        simulate_pair<T>((char *)rows, first, second);
        first = steps[4];
        second = steps[5];
        simulate_pair<T>((char *)rows, third, fourth);
    }
}

/* The lanes decode 32 gates at once, which keeps decoding out of the serial part. The last gate is
 * repeated to make a multiple of four. */
LANE_FN void simulate_gates(uint32_t *values, uint32_t stride, uint32_t words,
                            const uint32_t *gates, const uint16_t *list, uint32_t count,
                            uint32_t flipped, uint32_t *staging)
{
    uint4 *steps = (uint4 *)staging;
    const uint32_t bytes = 4 * stride;
    EACH_CHUNK (i, 0, count) {
        lanes_sync();
        const uint32_t slot = list[lesser(i, count - 1)], gate = gates[slot];
        steps[lane()] = make_uint4(gate_a(gate) / 2 * bytes, gate_b(gate) / 2 * bytes, slot * bytes,
                                   gate_coefficients(gate, slot == flipped));
        lanes_sync();
        const uint32_t decoded = lesser(count - i_first, LANES);
        if (words <= LANES) {
            if (lane() < words)
                simulate_steps(values + lane(), steps, decoded);
        } else if (words <= 2 * LANES) {
            if (lane() < words / 2)
                simulate_steps((uint2 *)values + lane(), steps, decoded);
        } else {
            EACH_WORD (w, words / 4)
                simulate_steps((uint4 *)values + w, steps, decoded);
        }
    }
    lanes_sync();
}
