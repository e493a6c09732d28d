// GCC's vector types, as wide as the instruction set that this build is for.
#pragma once

#include <algorithm>
#include <cstdint>

#ifdef __AVX512F__
constexpr int LANES = 16, REGISTERS = 32;
#else
constexpr int LANES = 8, REGISTERS = 16;
#endif

using Index = std::int64_t;
using Vector = float __attribute__((vector_size(4 * LANES)));
using Unaligned = float __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
using Lanes = int __attribute__((vector_size(4 * LANES)));

// The compiler keeps an array in registers only if every loop over it is unrolled.
#define UNROLLED _Pragma("GCC unroll 32")

inline Vector load(const float* from) { return *reinterpret_cast<const Unaligned*>(from); }
inline void store(float* to, Vector value) { *reinterpret_cast<Unaligned*>(to) = value; }
inline Index pieces(Index count, Index size) { return (count + size - 1) / size; }

// Interleaving the top half of the rows with the bottom half, log2(LANES) times, transposes a square.
inline void transpose(Vector (&rows)[LANES]) {
    Lanes low{};
    UNROLLED for (int lane = 0; lane < LANES; lane++) low[lane] = lane / 2 + lane % 2 * LANES;
    UNROLLED for (int span = 1; span < LANES; span *= 2) {
        Vector mixed[LANES];
        UNROLLED for (int row = 0; row < LANES; row++)
            mixed[row] = __builtin_shuffle(rows[row / 2], rows[(row + LANES) / 2], low + row % 2 * LANES / 2);
        UNROLLED for (int row = 0; row < LANES; row++) rows[row] = mixed[row];
    }
}
