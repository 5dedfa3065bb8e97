#include "io/tables/text_table.h"

#include "io/tables/bit_rows.h"
#include "io/tables/csv.h"
#include "io/tables/csv_comments.h"
#include "io/tables/logisim.h"
#include "io/tables/sbox.h"

/* Only Logisim's text has a ruler of ~ under a header with a bar, or a bus in that header. */
static bool is_logisim(const struct text *text)
{
    return text_head_matches(text, "^[^|\\n]*+\\|.*+\\n\\s*+~~|^(?=[^|\\n]*+\\|).*\\.\\.\\d++\\]");
}

/* Rows of fractions, as NumPy and MATLAB save them, or of T and F, and no row of plain bits. */
static bool has_cells(const struct text *text)
{
    return text_head_matches(text,
                             "^[ \\t|]*+(([01]\\.[0-9e+]*+|true|false|[tf])\\b[ \\t,;|]*+){2,}$") &&
           !text_head_matches(text, "^[-x \\t,;|]*+[01][-01x \\t,;|]*+(#|$)");
}

void blank_text_comments(struct text *text)
{
    if (has_cells(text))
        blank_csv_comments(text); /* which saves a header */
    blank_hash_comments(text);
}

bool read_text_table(struct design *design, struct text *text, const struct read_options *options,
                     struct error *err)
{
    if (is_logisim(text)) {
        design->format = "logisim";
        return read_logisim(design, text, options, err);
    }
    if (has_cells(text)) {
        design->format = "csv";
        return read_csv(design, text, options, err);
    }
    design->format = "bits";
    return read_or_suggest_sbox(read_bit_rows, design, text, options, err);
}
