#include "library/ledger.h"

#include "core/memory.h"
#include "library/headroom.h"

#include <glib.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>

enum { LARGE_BYTES = 1 << 17, MOST_ENTRIES = 4096 };

struct account {
    bool is_open, saw_refusal;
};

static _Thread_local struct account own;

/* One list for all threads, because any may free a block. If it is full, a block goes unlisted. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static size_t num_entries;
static struct {
    void *block;
    const struct account *owner;
} entries[MOST_ENTRIES];

static bool is_large(void *block)
{
    return block && malloc_usable_size(block) >= LARGE_BYTES;
}

static void *noted(void *block)
{
    if (!own.is_open || !is_large(block))
        return block;
    pthread_mutex_lock(&mutex);
    if (num_entries < MOST_ENTRIES) {
        entries[num_entries].block = block;
        entries[num_entries++].owner = &own;
    }
    pthread_mutex_unlock(&mutex);
    return block;
}

static void *forgotten(void *block)
{
    if (!is_large(block))
        return block;
    pthread_mutex_lock(&mutex);
    for (size_t n = num_entries; n-- > 0;)
        if (entries[n].block == block) {
            entries[n] = entries[--num_entries];
            break;
        }
    pthread_mutex_unlock(&mutex);
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the names that the linker's --wrap gives */
void *__real_allocate(size_t count, size_t size);
void *__real_try_allocate(size_t count, size_t size);
void *__real_reallocate(void *block, size_t count, size_t size);
void *__real_duplicate(const void *block, size_t count, size_t size);
void __real_free(void *block);
void __real_g_free(void *block);
gboolean __real_g_file_get_contents(const char *path, char **bytes, gsize *size, GError **cause);
void *nothrow_new(size_t bytes, const void *tag) __asm__("_ZnwmRKSt9nothrow_t");

void *__wrap_allocate(size_t count, size_t size)
{
    return noted(__real_allocate(count, size));
}

void *__wrap_try_allocate(size_t count, size_t size)
{
    void *block = __real_try_allocate(count, size);
    own.saw_refusal |= !block;
    return noted(block);
}

void *__wrap_reallocate(void *block, size_t count, size_t size)
{
    return noted(__real_reallocate(forgotten(block), count, size));
}

void *__wrap_duplicate(const void *block, size_t count, size_t size)
{
    return noted(__real_duplicate(block, count, size));
}

void __wrap_free(void *block)
{
    __real_free(forgotten(block));
}

void __wrap_g_free(void *block)
{
    __real_g_free(forgotten(block));
}

/* Of GLib's blocks, a file's text is the largest, and the one that it never moves or frees. */
gboolean __wrap_g_file_get_contents(const char *path, char **bytes, gsize *size, GError **cause)
{
    if (__real_g_file_get_contents(path, bytes, size, cause)) {
        if (!size || memory_suffices_to_parse(*size))
            return noted(*bytes) != NULL;
        __real_g_free(g_steal_pointer(bytes));
        g_set_error_literal(cause, G_FILE_ERROR, G_FILE_ERROR_NOMEM,
                            "too little memory to parse it");
    }
    own.saw_refusal |= cause && g_error_matches(*cause, G_FILE_ERROR, G_FILE_ERROR_NOMEM);
    return false;
}

/* CaDiCaL's operator new, whose exception would end the process. */
void *__wrap__Znwm(size_t bytes)
{
    static const char tag;
    void *block = nothrow_new(bytes, &tag);
    if (!block)
        out_of_memory(bytes);
    return block;
}

void ledger_close(bool reclaims)
{
    own.is_open = false;
    pthread_mutex_lock(&mutex);
    for (size_t n = num_entries; n-- > 0;)
        if (entries[n].owner == &own) {
            if (reclaims)
                __real_free(entries[n].block);
            entries[n] = entries[--num_entries];
        }
    pthread_mutex_unlock(&mutex);
}
/* NOLINTEND(bugprone-reserved-identifier) */

void ledger_open(void)
{
    own = (struct account){.is_open = true};
}

bool ledger_saw_refusal(void)
{
    return own.saw_refusal;
}
