#include "cli/source.h"

#include "cli/messages.h"
#include "cli/settings.h"

bool source_read(struct design *design, const char *source, const struct options *options,
                 const struct goal *goal, struct error *err)
{
    struct read_options reading = reading_from_options(options);
    reading.keep_rows = goal->bounds.metric == METRIC_RATE;
    return design_read(design, source, &reading, err);
}

bool source_read_circuit(struct design *design, const char *source, struct error *err)
{
    const struct read_options reading = {.warn = print_warning};
    return design_read(design, source, &reading, err) &&
           (design->has_circuit ||
            refuse(err, "'%s' holds a table; the circuit comes first, then the table", source));
}
