#include "series/journal.h"

#include "io/replacement.h"
#include "io/text.h"
#include "series/plan.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define FILE_NAME "results.jsonl"
#define PART_PREFIX FILE_NAME ".rank"

const char *line_text(json_object *line, const char *key)
{
    json_object *value = json_object_object_get(line, key);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

static bool parse(GHashTable *lines, struct text *text, struct error *err)
{
    text_unify_lines(text);
    const bool is_whole = text->size && text->bytes[text->size - 1] == '\n';
    for (const char *content; (content = text_next_content(text));) {
        json_object *line = json_tokener_parse(content);
        const char *table = line_text(line, "table");
        if (table) {
            g_hash_table_insert(lines, plan_name(table), line);
            continue;
        }
        const bool is_cut = !line && *content == '{' && !is_whole && text->position >= text->size;
        json_object_put(line);
        if (!is_cut)
            return refuse_at(err, text->line,
                             "not a result of evogate batch; remove it, or use another folder");
    }
    return true;
}

static bool load(GHashTable *lines, const char *path, struct error *err)
{
    struct text text;
    if (!text_load(&text, path, err))
        return false;
    const bool ok = parse(lines, &text, err);
    text_free(&text);
    return ok || fail_context(err, "%s", path);
}

static GPtrArray *list_parts(const char *folder)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_prefix(name, PART_PREFIX) &&
            g_ascii_string_to_unsigned(name + strlen(PART_PREFIX), 10, 1, UINT_MAX, NULL, NULL))
            g_ptr_array_add(parts, g_build_filename(folder, name, NULL));
    return parts;
}

static bool rewrite(GHashTable *lines, const char *path, struct error *err)
{
    struct replacement file;
    if (!replacement_open(&file, path, err))
        return false;
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(lines), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next)
        fprintf(file.stream, "%s\n", json_line(g_hash_table_lookup(lines, name->data)));
    return replacement_commit(&file, err);
}

static void release_line(void *line)
{
    json_object_put(line);
}

GHashTable *journal_gather(const char *folder, struct error *err)
{
    g_autoptr(GHashTable) lines =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_line);
    g_autofree char *path = g_build_filename(folder, FILE_NAME, NULL);
    g_autoptr(GPtrArray) parts = list_parts(folder);
    bool ok = !path_is_stream(path) || refuse(err, "'%s' must be a plain file", path);
    ok = ok && (!g_file_test(path, G_FILE_TEST_EXISTS) || load(lines, path, err));
    for (unsigned n = 0; ok && n < parts->len; n++)
        ok = load(lines, parts->pdata[n], err);
    if (!ok || !rewrite(lines, path, err))
        return NULL;
    for (unsigned n = 0; n < parts->len; n++)
        unlink(parts->pdata[n]);
    return g_steal_pointer(&lines);
}

static bool cannot_write(const struct journal *journal, struct error *err)
{
    return fail(err, "cannot write '%s': %s", journal->path, g_strerror(errno));
}

bool journal_open(struct journal *journal, const char *folder, unsigned rank, struct error *err)
{
    g_autofree char *name = rank ? g_strdup_printf(PART_PREFIX "%u", rank) : g_strdup(FILE_NAME);
    journal->path = g_build_filename(folder, name, NULL);
    journal->stream = fopen(journal->path, "ae");
    return journal->stream || cannot_write(journal, err);
}

/* With no sync: a line that a crash loses only costs its run again. */
bool journal_append(struct journal *journal, json_object *line, struct error *err)
{
    return (fprintf(journal->stream, "%s\n", json_line(line)) > 0 &&
            fflush(journal->stream) == 0) ||
           cannot_write(journal, err);
}

void journal_close(struct journal *journal)
{
    if (journal->stream)
        fclose(journal->stream);
    g_free(journal->path);
    *journal = (struct journal){0};
}
