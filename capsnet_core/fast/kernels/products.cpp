// A stack of matrix products, out = left @ right, for shapes where BLAS spends its time on setting up.
//
// A strip of `right` is copied to where the cache holds it, and meets ROWS rows of `left` at a time.
// Their sums stay in registers.
#include "vectors.h"

namespace {

constexpr int ROWS = 6, VECTORS = REGISTERS / 8, WIDTH = VECTORS * LANES, DEPTH = 256;

struct Matrix {
    float* first;
    Index down, across;
    float* at(Index row, Index column) const { return first + row * down + column * across; }
    Matrix from(Index row, Index column) const { return {at(row, column), down, across}; }
};

struct Strip {
    Vector rows[DEPTH][VECTORS];
    Index depth, width;

    void fill(Matrix right) {
        if (width == WIDTH && right.across == 1) {
            for (Index k = 0; k < depth; k++)
                UNROLLED for (int v = 0; v < VECTORS; v++) {
                    rows[k][v] = load(right.at(k, v * LANES));
                    __builtin_prefetch(right.at(k, v * LANES + WIDTH), 0, 2);
                }
        } else if (width == WIDTH && right.down == 1 && depth % LANES == 0) {
            for (int v = 0; v < VECTORS; v++)
                for (Index k = 0; k < depth; k += LANES) {
                    Vector square[LANES];
                    UNROLLED for (int n = 0; n < LANES; n++) square[n] = load(right.at(k, v * LANES + n));
                    transpose(square);
                    UNROLLED for (int n = 0; n < LANES; n++) rows[k + n][v] = square[n];
                }
        } else {
            for (Index k = 0; k < depth; k++)
                for (int n = 0; n < WIDTH; n++)
                    rows[k][n / LANES][n % LANES] = n < width ? *right.at(k, n) : 0;
        }
    }
};

template <int COUNT>
void multiply_rows(Matrix left, const Strip& strip, Matrix out, bool add) {
    Vector sums[COUNT][VECTORS] = {};
    UNROLLED for (int row = 0; row < COUNT; row++)
        UNROLLED for (int v = 0; v < VECTORS; v++) __builtin_prefetch(out.at(row, v * LANES), 1, 2);
    for (Index k = 0; k < strip.depth; k++)
        UNROLLED for (int row = 0; row < COUNT; row++)
            UNROLLED for (int v = 0; v < VECTORS; v++) sums[row][v] += *left.at(row, k) * strip.rows[k][v];
    UNROLLED for (int row = 0; row < COUNT; row++)
        UNROLLED for (int v = 0; v < VECTORS; v++) {
            float* to = out.at(row, v * LANES);
            const Vector sum = sums[row][v];
            if (strip.width == WIDTH)
                store(to, add ? load(to) + sum : sum);
            else
                for (int n = 0; n < LANES && v * LANES + n < strip.width; n++)
                    to[n] = sum[n] + (add ? to[n] : 0);
        }
}

// As many groups of COUNT rows as fit, and then the rest as one smaller group.
template <int COUNT>
void multiply_strip(Matrix left, const Strip& strip, Matrix out, Index rows, bool add) {
    Index row = 0;
    for (; row + COUNT <= rows; row += COUNT)
        multiply_rows<COUNT>(left.from(row, 0), strip, out.from(row, 0), add);
    if constexpr (COUNT > 1)
        multiply_strip<COUNT - 1>(left.from(row, 0), strip, out.from(row, 0), rows - row, add);
}

}  // namespace

// The arrays are followed by their strides. The last of `out` must be 1.
extern "C" void multiply(
    Index threads, Index count, Index rows, Index depth, Index columns, Index add,
    float* left, float* right, float* out,
    Index left_next, Index left_down, Index left_across,
    Index right_next, Index right_down, Index right_across,
    Index out_next, Index out_down, Index
) {
    const Index strips = pieces(columns, WIDTH);
#pragma omp parallel for num_threads(threads) schedule(guided)
    for (Index task = 0; task < count * strips; task++) {
        const Index n = task / strips, column = task % strips * WIDTH;
        const Matrix a{left + n * left_next, left_down, left_across};
        const Matrix b{right + n * right_next, right_down, right_across};
        const Matrix c{out + n * out_next + column, out_down, 1};
        Strip strip;
        strip.width = std::min<Index>(WIDTH, columns - column);
        for (Index k = 0; k < depth; k += DEPTH) {
            strip.depth = std::min<Index>(DEPTH, depth - k);
            strip.fill(b.from(k, column));
            multiply_strip<ROWS>(a.from(0, k), strip, c, rows, add || k);
        }
    }
}
