#include "io/tables/sbox_lists.h"

#include "io/tables/sbox_numbers.h"

#include <string.h>

enum token_kind { WORD, OPENING, CLOSING, COMMA, EQUALS, COLON };

struct token {
    enum token_kind kind;
    const char *word;
    size_t line;
};

/* The tokens from `first` up to `end`. */
struct span {
    const struct token *first, *end;
};

/* The length of a cast such as (byte) at `text`, or 0. */
static size_t cast_length(const char *text)
{
    if (*text != '(' || !g_ascii_isalpha(text[1]))
        return 0;
    const size_t close = 1 + strspn(text + 1, G_CSET_a_2_z G_CSET_DIGITS "_ ");
    if (text[close] != ')' || close < strlen("(int"))
        return 0;
    return g_ascii_isdigit(text[close + 1 + strspn(text + close + 1, " ")]) ? close + 1 : 0;
}

static GArray *cut_tokens(const char *text, GStringChunk *words)
{
    static const char signs[] = "([{)]},=:", fillers[] = " \t\n\f;|&\"";
    static const enum token_kind kinds[] = {OPENING, OPENING, OPENING, CLOSING, CLOSING,
                                            CLOSING, COMMA,   EQUALS,  COLON};
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(struct token));
    for (size_t line = 1, length; *text; text += length) {
        line += *text == '\n';
        length = strchr(fillers, *text) ? 1 : cast_length(text);
        if (length > 0)
            continue;
        const char *sign = strchr(signs, *text);
        for (length = 1; !sign && !strchr(signs, text[length]) && !strchr(fillers, text[length]);)
            length++;
        const struct token token = {sign ? kinds[sign - signs] : WORD,
                                    g_string_chunk_insert_len(words, text, (gssize)length), line};
        g_array_append_val(tokens, token);
    }
    return tokens;
}

static void clear_list(void *list)
{
    g_array_unref(((struct sbox_list *)list)->entries);
}

static struct sbox_list *last_list(const GArray *lists)
{
    return lists->len > 0 ? &g_array_index(lists, struct sbox_list, lists->len - 1) : NULL;
}

static void begin_list(GArray *lists, const char *name, bool is_array)
{
    const struct sbox_list list = {name, g_array_new(FALSE, FALSE, sizeof(struct sbox_entry)),
                                   is_array};
    g_array_append_val(lists, list);
}

/* A colon or an equals sign among the entries counts as one, so that it is refused. */
static void add_row(struct sbox_list *list, struct span row)
{
    bool starts_row = true;
    for (const struct token *token = row.first; token < row.end; token++)
        if (token->kind == WORD || token->kind == COLON || token->kind == EQUALS) {
            const struct sbox_entry entry = {token->word, token->line, starts_row};
            g_array_append_val(list->entries, entry);
            starts_row = false;
        }
}

struct census {
    size_t words, numerals, commas;
    bool has_digit;
};

static struct census count_words(struct span span)
{
    struct census census = {0};
    for (const struct token *token = span.first; token < span.end; token++) {
        census.commas += token->kind == COMMA;
        census.words += token->kind == WORD || token->kind == COLON;
        census.numerals += token->kind == WORD && is_numeral(token->word);
        census.has_digit |= g_ascii_isdigit(*token->word);
    }
    return census;
}

/* Tells entries, perhaps with a typing error, from a size, a range or a function's arguments. */
static bool holds_entries(struct span brackets)
{
    const struct census census = count_words(brackets);
    return census.words > 1 && census.has_digit &&
           (census.commas ? 2 * census.numerals > census.words : census.numerals == census.words);
}

/* The name in a declaration: the last word outside brackets before its first : or =. */
static const char *declared_name(struct span before)
{
    const char *name = NULL, *word = NULL;
    int depth = 0;
    size_t named_line = 0;
    for (const struct token *token = before.first; token < before.end; token++) {
        depth = MAX(0, depth + (token->kind == OPENING) - (token->kind == CLOSING));
        if (token > before.first && token->line != token[-1].line)
            depth = token->kind == OPENING;
        if (token->kind == WORD && depth == 0)
            word = token->word;
        if ((token->kind == COLON || token->kind == EQUALS) && token->line != named_line) {
            name = word;
            named_line = token->line;
        }
    }
    return name ? name : word;
}

/* A row is a pair of brackets with none inside. Rows with no word between them make one array. */
static void find_arrays(GArray *lists, struct span all)
{
    const struct token *opening = NULL, *after_row = all.first;
    bool goes_on = false;
    for (const struct token *token = all.first; token < all.end; token++) {
        if (token->kind == OPENING)
            opening = token;
        if (token->kind != CLOSING || !opening)
            continue;
        const struct span row = {opening + 1, token}, before = {after_row, opening};
        opening = NULL;
        goes_on = goes_on && count_words(before).words == 0;
        if (!goes_on && !holds_entries(row))
            continue;
        if (!goes_on)
            begin_list(lists, declared_name(before), true);
        add_row(last_list(lists), row);
        after_row = token;
        goes_on = true;
    }
}

static const struct token *last_word(struct span span)
{
    for (const struct token *token = span.end; token > span.first; token--)
        if (token[-1].kind == WORD)
            return token - 1;
    return NULL;
}

/* Where the line's entries start, after any name or title. */
static const struct token *skip_label(struct span line)
{
    const struct token *last = last_word(line), *token = line.first;
    const struct census census = count_words(line);
    if (is_packed_permutation(last->word) && (census.numerals <= 2 || !is_numeral(token->word)))
        return last;
    if (g_ascii_isdigit(*token->word))
        return token;
    for (const struct token *sign = line.end; sign > line.first; sign--)
        if (sign[-1].kind == COLON || sign[-1].kind == EQUALS)
            return count_words((struct span){sign, line.end}).numerals ? sign : line.end;
    while (token < line.end && (token->kind != WORD || !is_numeral(token->word)))
        token++;
    const bool is_title =
        2 * census.numerals <= census.words && strlen(last->word) < MIN_PACKED_DIGITS;
    if (count_words((struct span){line.first, token}).words == 0)
        return line.first;
    return is_title ? line.end : token;
}

static bool is_complete(const struct sbox_list *list)
{
    const guint count = list->entries->len;
    return count > 1 ? __builtin_popcount(count) == 1
                     : strlen(sbox_entry_at(list, 0)->word) >= MIN_PACKED_DIGITS;
}

static bool is_packed(const struct sbox_list *list)
{
    return list->entries->len == 1 && is_packed_permutation(sbox_entry_at(list, 0)->word);
}

/* A label starts a list. Inside an unfinished one it is a typing error, and stays to be refused. */
static void find_bare_lists(GArray *lists, struct span all)
{
    struct span label = {all.first, all.first};
    bool is_array = false;
    for (struct span line = label; line.end < all.end;) {
        for (line.first = line.end; line.end < all.end && line.end->line == line.first->line;
             line.end++)
            is_array |= line.end->kind == EQUALS || strchr("[{", *line.end->word);
        if (!last_word(line))
            continue;
        const struct sbox_list *list = last_list(lists);
        const struct span row = {list && !is_complete(list) ? line.first : skip_label(line),
                                 line.end};
        if (row.first > line.first)
            label = (struct span){line.first, row.first};
        if (!last_word(row))
            continue;
        if (!list || label.end > label.first || is_packed(list))
            begin_list(lists, declared_name(label), is_array);
        add_row(last_list(lists), row);
        label.first = label.end;
    }
}

GArray *sbox_lists_find(const struct text *text, GStringChunk *words)
{
    GArray *lists = g_array_new(FALSE, FALSE, sizeof(struct sbox_list));
    g_array_set_clear_func(lists, clear_list);
    g_autoptr(GArray) tokens = cut_tokens(text->bytes, words);
    if (tokens->len == 0)
        return lists;
    const struct token *first = &g_array_index(tokens, struct token, 0);
    const struct span all = {first, first + tokens->len};
    find_arrays(lists, all);
    if (lists->len == 0)
        find_bare_lists(lists, all);
    return lists;
}
