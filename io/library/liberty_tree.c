#include "io/library/liberty_tree.h"

#include <string.h>

enum { MAX_NESTING = 32, MAX_STATEMENTS = 1 << 24 };

struct scanner {
    struct liberty_tree *tree;
    const char *const *wanted;
    const char *at;
    size_t line;
    GString *name, *value; /* of the latest statement */
    struct error *err;
};

static void advance(struct scanner *scanner, size_t count)
{
    for (; count > 0; count--)
        scanner->line += *scanner->at++ == '\n';
}

/* The length of the backslash and line end at `at`, or 0. */
static size_t continuation(const char *at)
{
    const size_t length = *at == '\\' ? 1 + strspn(at + 1, " \t") : 0;
    return length > 0 && at[length] == '\n' ? length + 1 : 0;
}

/* The same for a continuation or a comment. A comment that never ends is none. */
static size_t ignored(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return strcspn(at, "\n");
    const char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return close ? (size_t)(close + 2 - at) : continuation(at);
}

static void skip_blanks(struct scanner *scanner)
{
    for (size_t length;
         (length = strspn(scanner->at, " \t\n\f")) || (length = ignored(scanner->at));)
        advance(scanner, length);
}

static bool accept(struct scanner *scanner, char symbol)
{
    skip_blanks(scanner);
    const bool found = *scanner->at == symbol;
    scanner->at += found;
    return found;
}

static bool refuse_here(const struct scanner *scanner, const char *expected)
{
    if (!*scanner->at)
        return refuse_at(scanner->err, scanner->line, "expected %s, but the file ends", expected);
    if (g_str_has_prefix(scanner->at, "/*"))
        return refuse_at(scanner->err, scanner->line, "the comment never ends");
    g_autofree char *found = g_utf8_make_valid(scanner->at, MIN(strcspn(scanner->at, "\n"), 40));
    return refuse_at(scanner->err, scanner->line, "expected %s, not '%s'", expected, found);
}

static bool read_string(struct scanner *scanner)
{
    const size_t line = scanner->line;
    for (scanner->at++; *scanner->at != '"';) {
        /* An inner quote only marks a pin's name that starts with a digit. */
        const bool is_quote = scanner->at[0] == '\\' && scanner->at[1] == '"';
        const size_t skipped = is_quote ? 2 : continuation(scanner->at);
        if (!*scanner->at)
            return refuse_at(scanner->err, line, "the string never ends");
        if (!skipped)
            g_string_append_c(scanner->value, *scanner->at);
        advance(scanner, MAX(skipped, 1));
    }
    scanner->at++;
    return true;
}

/* Up to one of `stops`, or the file's end. */
static bool read_value(struct scanner *scanner, const char *stops)
{
    g_string_truncate(scanner->value, 0);
    skip_blanks(scanner);
    while (!strchr(stops, *scanner->at)) {
        const size_t skipped = ignored(scanner->at);
        if (*scanner->at == '"') {
            if (!read_string(scanner))
                return false;
        } else if (!skipped && scanner->at[0] == '/' && scanner->at[1] == '*') {
            return refuse_here(scanner, "a value");
        } else {
            g_string_append_c(scanner->value, skipped ? ' ' : *scanner->at);
            advance(scanner, MAX(skipped, 1));
        }
    }
    return true;
}

/* All but a group's statements. Libraries often leave out the semicolon at the end of a line. */
static bool read_head(struct scanner *scanner, bool *is_group)
{
    const size_t length = strspn(scanner->at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.-[]");
    if (length == 0)
        return refuse_here(scanner, "a Liberty attribute or group");
    g_string_append_len(g_string_truncate(scanner->name, 0), scanner->at, (gssize)length);
    scanner->at += length;
    if (accept(scanner, ':') || accept(scanner, '='))
        return read_value(scanner, ";\n}");
    if (!accept(scanner, '('))
        return refuse_here(scanner, "':' or '(' after a name");
    if (!read_value(scanner, "){};") || !(accept(scanner, ')') || refuse_here(scanner, "')'")))
        return false;
    *is_group = accept(scanner, '{');
    return true;
}

static struct statement *keep_statement(const struct scanner *scanner, size_t line)
{
    GStringChunk *texts = scanner->tree->texts;
    struct statement *statement = g_new0(struct statement, 1);
    statement->name = g_string_chunk_insert_const(texts, scanner->name->str);
    statement->value = g_strstrip(g_string_chunk_insert(texts, scanner->value->str));
    statement->line = line;
    g_ptr_array_add(scanner->tree->statements, statement);
    return statement;
}

/* Up to the group's closing brace, or the file's end. `link` is NULL if they are not kept. */
static bool read_statements(struct scanner *scanner, struct statement **link, unsigned depth)
{
    if (depth > MAX_NESTING)
        return refuse_at(scanner->err, scanner->line, "groups are nested over %d deep",
                         MAX_NESTING);
    for (;;) {
        if (accept(scanner, ';'))
            continue;
        if (depth > 0 ? accept(scanner, '}') : !*scanner->at)
            return true;
        if (!*scanner->at)
            return refuse_here(scanner, "'}'");
        const size_t line = scanner->line;
        bool is_group = false;
        if (!read_head(scanner, &is_group))
            return false;
        if (scanner->tree->statements->len == MAX_STATEMENTS)
            return refuse_at(scanner->err, line, "over %d statements", MAX_STATEMENTS);
        struct statement *kept = NULL;
        if (link && (!is_group || g_strv_contains(scanner->wanted, scanner->name->str))) {
            kept = *link = keep_statement(scanner, line);
            link = &kept->next;
        }
        if (is_group && !read_statements(scanner, kept ? &kept->children : NULL, depth + 1))
            return false;
    }
}

bool liberty_tree_read(struct liberty_tree *tree, const struct text *text,
                       const char *const *wanted, struct error *err)
{
    *tree = (struct liberty_tree){.texts = g_string_chunk_new(1 << 16),
                                  .statements = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    struct scanner scanner = {tree, wanted, text->bytes, 1, name, value, err};
    return read_statements(&scanner, &tree->root.children, 0);
}

void liberty_tree_free(struct liberty_tree *tree)
{
    g_string_chunk_free(tree->texts);
    g_ptr_array_unref(tree->statements);
}

const struct statement *statement_find(const struct statement *statement, const char *name)
{
    while (statement && !g_str_equal(statement->name, name))
        statement = statement->next;
    return statement;
}

const char *statement_value(const struct statement *group, const char *name)
{
    const struct statement *child = group ? statement_find(group->children, name) : NULL;
    return child ? child->value : "";
}
