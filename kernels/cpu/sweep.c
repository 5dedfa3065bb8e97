/* Sweeps on the CPU: all threads share one circuit, and take the gates of a layer one by one. */
#include "kernels/cpu/engine.h"

#include <omp.h>
#include <sys/mman.h>

/* So that the values of a circuit of a few thousand gates are turned while still in the cache. */
enum { STRIPS_A_PART = 2 };

size_t cpu_sweeps_at_once(const struct backend *backend, uint32_t width)
{
    (void)backend;
    (void)width;
    return 1;
}

/* For every thread of a parallel region. */
static void share_sweep(const struct cpu *cpu, const struct sweep *sweep,
                        const struct deadline *deadline)
{
    const struct sweep_phases *phases = cpu->unit.sweep;
    uint32_t *scratch = cpu->arenas[omp_get_thread_num()].bytes;
    const uint32_t tiles = (sweep->strips + STRIPS_A_PART - 1) / STRIPS_A_PART;
    const uint32_t parts = lesser((uint32_t)omp_get_num_threads(), sweep->strips);
#pragma omp for schedule(dynamic)
    for (uint32_t tile = 0; tile < tiles; tile++)
        if (!deadline_passed(deadline))
            phases->simulate(sweep, tile, tiles, scratch);
    for (uint32_t layer = sweep->layers; layer-- > 0;) {
#pragma omp for schedule(dynamic)
        for (uint32_t node = sweep->layer_starts[layer]; node < sweep->layer_starts[layer + 1];
             node++)
            if (!deadline_passed(deadline))
                phases->move(sweep, layer, node, scratch);
#pragma omp for schedule(static)
        for (uint32_t part = 0; part < parts; part++)
            if (!deadline_passed(deadline))
                phases->settle(sweep, layer, part, parts);
    }
}

/* A sweep reads all over its arena, and would miss the TLB at every step. */
static void ask_for_huge_pages(struct buffer arenas)
{
    enum { HUGE_PAGE = 2 << 20 };
    const size_t to_page = HUGE_PAGE - (uintptr_t)arenas.bytes % HUGE_PAGE;
    if (arenas.size > 2 * HUGE_PAGE)
        madvise((char *)arenas.bytes + to_page, (arenas.size - to_page) / HUGE_PAGE * HUGE_PAGE,
                MADV_HUGEPAGE);
}

bool cpu_sweep(struct backend *backend, const struct sweep *sweeps, size_t count,
               const struct deadline *deadline, struct error *err)
{
    const struct cpu *cpu = backend->own;
    ask_for_huge_pages(backend->sweep_arenas);
    for (const struct sweep *sweep = sweeps; sweep < sweeps + count; sweep++) {
        const unsigned threads = lesser(backend->device.threads, sweep->width);
        for (unsigned thread = 0; thread < threads; thread++)
            if (!buffer_reserve(&cpu_engine, cpu->arenas + thread,
                                scratch_words(sweep->nodes) * sizeof(uint32_t), err))
                return false;
#pragma omp parallel num_threads(threads)
        share_sweep(cpu, sweep, deadline);
    }
    return true;
}
