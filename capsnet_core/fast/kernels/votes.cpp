// The sums over the votes of `votes.py`, with everything between the inputs and the sum kept in registers.
//
// A vector holds one number for each of LANES images. The batch is a multiple of LANES.
//
//     primary [children, 8, batch]          matrices [children, 8, parents, 16]
//     shares  [children, parents, batch]    poses    [parents, 16, batch]
#include "vectors.h"

constexpr int PRIMARY = 8, POSE = 16;

// totals[group, j] = Σ_i shares_ij W_ij u_i over each group of children. The caller adds up the groups.
extern "C" void totals(
    Index threads, Index parents, Index children, Index batch, Index group,
    const float* primary, const float* matrices, const float* shares, float* totals
) {
    constexpr int PART = REGISTERS / 2;  // of a pose, summed at a time
#pragma omp parallel for num_threads(threads) schedule(guided)
    for (Index first = 0; first < children; first += group)
        for (Index j = 0; j < parents; j++)
            for (Index b = 0; b < batch; b += LANES)
                for (int part = 0; part < POSE; part += PART) {
                    Vector sums[PART] = {};
                    for (Index i = first; i < std::min(first + group, children); i++) {
                        const Vector share = load(shares + (i * parents + j) * batch + b);
                        for (Index ip = i * PRIMARY; ip < (i + 1) * PRIMARY; ip++) {
                            const Vector sent = share * load(primary + ip * batch + b);
                            const float* weights = matrices + (ip * parents + j) * POSE + part;
                            UNROLLED for (int d = 0; d < PART; d++) sums[d] += weights[d] * sent;
                        }
                    }
                    float* to = totals + ((first / group * parents + j) * POSE + part) * batch + b;
                    UNROLLED for (int d = 0; d < PART; d++) store(to + d * batch, sums[d]);
                }
}

// From W_ijᵀ v_j, whichever of these is not null:
//     agreement_ij = u_i · W_ijᵀ v_j          d_primary_i = Σ_j shares_ij W_ijᵀ v_j
extern "C" void pull_back(
    Index threads, Index parents, Index children, Index batch,
    const float* primary, const float* matrices, const float* shares, const float* poses,
    float* agreement, float* d_primary
) {
#pragma omp parallel for num_threads(threads) schedule(guided)
    for (Index i = 0; i < children; i++)
        for (Index j = 0; j < parents; j++)
            for (Index b = 0; b < batch; b += LANES) {
                Vector pulled[PRIMARY] = {};
                for (int d = 0; d < POSE; d++) {
                    const Vector pose = load(poses + (j * POSE + d) * batch + b);
                    const float* weights = matrices + (i * PRIMARY * parents + j) * POSE + d;
                    UNROLLED for (int p = 0; p < PRIMARY; p++)
                        pulled[p] += weights[p * parents * POSE] * pose;
                }
                const Index pair = (i * parents + j) * batch + b, child = i * PRIMARY * batch + b;
                if (agreement) {
                    Vector dot{};
                    UNROLLED for (int p = 0; p < PRIMARY; p++)
                        dot += pulled[p] * load(primary + child + p * batch);
                    store(agreement + pair, dot);
                }
                if (d_primary) {
                    const Vector share = load(shares + pair);
                    UNROLLED for (int p = 0; p < PRIMARY; p++) {
                        float* to = d_primary + child + p * batch;
                        store(to, share * pulled[p] + (j ? load(to) : Vector{}));
                    }
                }
            }
}

// d_matrices_ij = Σ_batch shares_ij u_i v_jᵀ.
// Here a vector runs along the pose: poses are [parents, batch, 16].
extern "C" void outer_products(
    Index threads, Index parents, Index children, Index batch,
    const float* primary, const float* shares, const float* poses, float* d_matrices
) {
#pragma omp parallel for num_threads(threads) schedule(guided)
    for (Index i = 0; i < children; i++)
        for (Index j = 0; j < parents; j++)
            for (int part = 0; part < POSE; part += LANES) {
                Vector sums[PRIMARY] = {};
                const float* child = primary + i * PRIMARY * batch;
                const float* share = shares + (i * parents + j) * batch;
                for (Index b = 0; b < batch; b++) {
                    const Vector pose = share[b] * load(poses + (j * batch + b) * POSE + part);
                    UNROLLED for (int p = 0; p < PRIMARY; p++) sums[p] += child[p * batch + b] * pose;
                }
                UNROLLED for (int p = 0; p < PRIMARY; p++)
                    store(d_matrices + ((i * PRIMARY + p) * parents + j) * POSE + part, sums[p]);
            }
}
