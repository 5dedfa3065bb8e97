#include "io/text.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool text_load(struct text *text, const char *path, struct error *err)
{
    *text = (struct text){.name = path};
    const char *file = strcmp(path, "-") == 0 ? "/dev/stdin" : path;
    if (access(file, R_OK) != 0)
        return refuse(err, "cannot read '%s': %s", path, g_strerror(errno));
    if (g_file_test(file, G_FILE_TEST_IS_DIR))
        return refuse(err, "cannot read '%s': %s", path, g_strerror(EISDIR));
    g_autoptr(GError) cause = NULL;
    return g_file_get_contents(file, &text->bytes, &text->size, &cause) ||
           fail(err, "cannot read '%s': %s", path, cause->message);
}

struct text text_from_memory(const char *name, const void *bytes, size_t size)
{
    char *copy = g_string_free(g_string_new_len(bytes, (gssize)size), FALSE);
    return (struct text){.name = name, .bytes = copy, .size = size};
}

void text_free(struct text *text)
{
    g_free(text->bytes);
    *text = (struct text){0};
}

void text_unify_lines(struct text *text)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char *bytes = text->bytes;
    size_t size = 0;
    for (size_t i = g_str_has_prefix(bytes, byte_order_mark) ? 3 : 0; i < text->size; i++)
        if (bytes[i] != '\r')
            bytes[size++] = bytes[i];
        else if (bytes[i + 1] != '\n')
            bytes[size++] = '\n';
    bytes[size] = '\0';
    text->size = size;
}

bool text_check_utf8(const struct text *text, struct error *err)
{
    const char *stop;
    if (g_utf8_validate_len(text->bytes, text->size, &stop))
        return true;
    size_t line = 1;
    for (const char *c = text->bytes; c < stop; c++)
        line += *c == '\n';
    return refuse_at(err, line, "byte 0x%02x is not UTF-8 text; save the file as UTF-8",
                     (unsigned char)*stop);
}

void blank_out(char *start, const char *end)
{
    for (; start < end; start++)
        *start = *start == '\n' ? '\n' : ' ';
}

char *text_line_end(const struct text *text, const char *at)
{
    char *end = text->bytes + text->size;
    char *line_feed = memchr(at, '\n', (size_t)(end - at));
    return line_feed ? line_feed : end;
}

void blank_hash_comments(struct text *text)
{
    const char *end = text->bytes + text->size;
    for (char *hash = text->bytes; (hash = memchr(hash, '#', (size_t)(end - hash)));)
        blank_out(hash, text_line_end(text, hash));
}

bool text_head_matches(const struct text *text, const char *pattern)
{
    enum { HEAD_BYTES = 1 << 16 };
    g_autofree char *head = g_strndup(text->bytes, HEAD_BYTES);
    return g_regex_match_simple(
        pattern, head, G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF | G_REGEX_CASELESS | G_REGEX_RAW,
        0);
}

char *text_next_line(struct text *text)
{
    if (text->position >= text->size)
        return NULL;
    char *line = text->bytes + text->position;
    char *end = text_line_end(text, line);
    *end = '\0';
    text->position += (size_t)(end - line) + 1;
    text->line++;
    return line;
}

char *text_next_content(struct text *text)
{
    for (char *line; (line = text_next_line(text));) {
        while (g_ascii_isspace(*line))
            line++;
        if (*line)
            return g_strchomp(line);
    }
    return NULL;
}

char *next_word(char **cursor)
{
    static const char blanks[] = " \t\n\f\r";
    char *word = *cursor + strspn(*cursor, blanks);
    char *end = word + strcspn(word, blanks);
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return *word ? word : NULL;
}

bool refuse_at(struct error *err, size_t line, const char *format, ...)
{
    char cause[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return refuse(err, "line %zu: %s", line, cause);
}
