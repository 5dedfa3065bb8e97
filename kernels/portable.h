/* What lets one C source serve the host and the device. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define PORTABLE static __host__ __device__ __forceinline__
#else
#define PORTABLE static inline
#endif

PORTABLE uint32_t lesser(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

PORTABLE uint32_t lesser64(uint64_t a, uint32_t b)
{
    return a < b ? (uint32_t)a : b;
}

PORTABLE uint32_t greater(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

PORTABLE uint32_t round_up(uint32_t value, uint32_t step)
{
    return (value + step - 1) / step * step;
}

/* All ones if the low bit is set, else all zeros. */
PORTABLE uint32_t spread(uint32_t bit)
{
    return 0u - (bit & 1);
}

PORTABLE uint32_t column_bit(const uint32_t *column, uint32_t row)
{
    return column[row / 32] >> row % 32 & 1;
}

PORTABLE void set_column_bit(uint32_t *column, uint32_t row, uint32_t bit)
{
    column[row / 32] = (column[row / 32] & ~(1u << row % 32)) | bit << row % 32;
}
