/* The few kinds of HDF5 object that a checkpoint is made of, each covered by a checksum.
 * (Strings of variable length would not be.) Getters name what is wrong in `err`. */
#pragma once
#include "io/checkpoint/blocks.h"
#include "io/hdf5_file.h"

#include <stdint.h>

#define CHECKPOINT_MARK "evogate checkpoint"

/* The columns of the tables of numbers. Each is stored with its table, for other readers. */
#define CHAMPION_HEADING                                                                           \
    "max_depth metric max_error_millionths found epoch gates cost_thousandths depth start "        \
    "birth_epoch island hops"
#define BOUND_HEADING "level metric max_error_millionths"
#define COMMON_BOUND_HEADING "max_ands max_and_depth exact_zero"
#define HOP_HEADING "epoch from to kind"
#define MILESTONE_HEADING "epoch moves microseconds level gates cost_thousandths depth"
#define ANDS_HEADING "ands and_depth"
#define DELAY_HEADING "max_delay_thousandths delay_thousandths"
#define FRAME_HEADING "epoch microseconds"
#define VIEW_HEADING "start level gates sample_rows temperature_thousandths correct"
enum {
    CHAMPION_COLUMNS = 12,
    BOUND_COLUMNS = 3,
    COMMON_BOUND_COLUMNS = 3,
    HOP_COLUMNS = 4,
    MILESTONE_COLUMNS = 7,
    ANDS_COLUMNS = 2,
    DELAY_COLUMNS = 2,
    FRAME_COLUMNS = 2,
    VIEW_COLUMNS = 6
};

/* Attributes of the object at `path`. A label is a short text. */
bool store_put_number(hid_t file, const char *path, const char *name, uint64_t value);
bool store_get_number(hid_t file, const char *path, const char *name, uint64_t high,
                      uint64_t *value, struct error *err);
bool store_get_count(hid_t file, const char *path, const char *name, unsigned *count,
                     struct error *err);
bool store_put_label(hid_t file, const char *path, const char *name, const char *text);
bool store_label_is(hid_t file, const char *path, const char *name, const char *text);

bool store_put_group(hid_t file, const char *path);

/* Arrays of a native type; with one column they have one dimension. The getter returns a new
 * array, or NULL. */
bool store_put_array(hid_t file, const char *path, hid_t type, size_t rows, size_t columns,
                     const void *data);
void *store_get_array(hid_t file, const char *path, hid_t type, size_t *rows, size_t columns,
                      struct error *err);
/* A table of numbers whose height is known. */
uint64_t *store_get_rows(hid_t file, const char *path, size_t rows, size_t columns,
                         struct error *err);
bool store_get_words(hid_t file, const char *path, struct words *words, struct error *err);

/* A NULL text is stored as an empty one. The getter returns a GLib string vector, or NULL. */
bool store_put_texts(hid_t file, const char *path, char *const *texts, size_t rows, size_t columns);
char **store_get_texts(hid_t file, const char *path, size_t columns, struct error *err);
