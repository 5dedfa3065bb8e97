#include "io/report.h"

#include "core/tally.h"
#include "io/replacement.h"
#include "io/report/drawing.h"
#include "io/report/figures.h"
#include "io/report/islands.h"
#include "io/report/markup.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char style[] =
    "body{max-width:880px;margin:2.5em auto;padding:0 1em;color:" INK ";background:white;"
    "font:16px/1.5 Georgia,'Times New Roman',serif;overflow-wrap:anywhere}\n"
    "h1{font-size:1.7em;font-weight:normal;margin-bottom:.1em}\n"
    "h2{font-size:1.15em;margin:2em 0 .4em;break-after:avoid}\n"
    ".result{font-size:1.15em;margin-top:0}\n"
    "table{border-collapse:collapse;border-block:1.5px solid;margin:1em 0;font-size:.95em}\n"
    "th,td{padding:.2em 1.2em .2em 0;text-align:left;vertical-align:top}\n"
    "th{white-space:nowrap}thead{border-bottom:1px solid}\n"
    ".numbers{margin:1em auto}.numbers :is(th,td){text-align:right;padding:.2em .8em}\n"
    "figure{margin:0;break-inside:avoid}body{counter-reset:figure}\n"
    "svg{display:block;margin:auto;max-width:100%;height:auto}\n"
    "figcaption{font-size:.92em;margin-top:.5em;counter-increment:figure}\n"
    "figcaption::before{content:'Figure ' counter(figure) '. ';font-weight:bold}\n"
    "pre{background:#f5f5f5;padding:.8em;white-space:pre-wrap;font-size:.9em}\n"
    "@media screen{figure>div{margin:0 min(0px,50% - 48vw)}}\n"
    "#zoom:checked~figure>div{overflow:auto;max-height:85vh}"
    "#zoom:checked~figure svg{max-width:none}\n"
    "label{font-size:.92em}@media print{#zoom,label{display:none}body{margin:0}}\n";

struct page {
    FILE *out;
    const struct checkpoint *run;
    const struct goal *goal;
    const struct saved_champion *best; /* level 0's, found or not */
    bool weighted;
};

struct grouped {
    char text[32];
};

/* 65536 as "65,536". */
static struct grouped grouped(uint64_t number)
{
    char digits[24];
    const int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    struct grouped result = {0};
    char *at = result.text;
    for (int n = 0; n < count; n++) {
        if (n && (count - n) % 3 == 0)
            *at++ = ',';
        *at++ = digits[n];
    }
    return result;
}

/* "1 gate", "1,024 gates": the two arguments for "%s gate%s". */
#define COUNTED(number) grouped(number).text, (number) == 1 ? "" : "s"

PRINTF_LIKE(3) static void print_row(FILE *out, const char *heading, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(out, "<tr><th>%s</th><td>", heading);
    print_escaped(out, text);
    fputs("</td></tr>\n", out);
}

static void print_result(const struct page *page, const struct score *score)
{
    FILE *out = page->out;
    const struct circuit_size size = page->best->size;
    const struct technology *technology = page->run->technology;
    fprintf(out, "<p class='result'><b>%s %s%s</b>", grouped(size.gates).text,
            technology_noun(technology), size.gates == 1 ? "" : "s");
    if (technology_is_library(technology))
        fprintf(out, " with an area of %.10g, delay %.10g", (double)size.cost / COST_SCALE,
                (double)size.delay / DELAY_SCALE);
    else if (page->weighted)
        fprintf(out, " at a cost of %.10g", (double)size.cost / COST_SCALE);
    fprintf(out, ", depth %u; ", size.depth);
    if (page->run->is_wide)
        fprintf(out, "proved equal to the netlist, %s.</p>\n",
                page->run->is_linear ? "on the basis rows" : "step by step");
    else
        fprintf(out, "%s on all %s row%s.</p>\n",
                score->wrong_rows ? "within the bound, as checked" : "right", COUNTED(score->rows));
}

static void print_netlist_row(const struct page *page)
{
    const struct circuit *netlist = &page->run->netlist;
    const struct circuit_size size = circuit_measure_any(netlist, &page->goal->gates);
    print_row(page->out, "Netlist", "%s input%s, %s output%s, %s gate%s, depth %u",
              COUNTED(netlist->ports.num_inputs), COUNTED(netlist->ports.num_outputs),
              COUNTED(size.gates), size.depth);
}

static void print_table_row(const struct page *page)
{
    const struct table *table = &page->run->table;
    const bool sampled = checkpoint_setting(page->run, "sample") != NULL;
    print_row(page->out, "Table", "%s input%s, %s output%s, %s specified row%s%s",
              COUNTED(table->ports.num_inputs), COUNTED(table->ports.num_outputs),
              COUNTED(table_specified_rows(table)),
              sampled ? " (the training sample; the held-out rows are not scored here)" : "");
}

static void print_goal_rows(const struct page *page)
{
    const struct bounds *bounds = &page->goal->bounds;
    (page->run->is_wide ? print_netlist_row : print_table_row)(page);
    char rule[256];
    gate_set_describe(&page->goal->gates, rule, sizeof rule);
    print_row(page->out, "Gate set", "%s", rule);
    if (technology_is_library(page->run->technology))
        print_row(page->out, "Library", "%s", checkpoint_setting(page->run, "library"));
    if (bounds->max_delay)
        print_row(page->out, "Delay bound", "%.10g", (double)bounds->max_delay / DELAY_SCALE);
    if (bounds->max_depth)
        print_row(page->out, "Depth bound", "%u", bounds->max_depth);
    if (bounds->max_ands)
        print_row(page->out, "AND bound", "%u", bounds->max_ands);
    if (bounds->max_and_depth)
        print_row(page->out, "AND depth bound", "%u", bounds->max_and_depth);
    EACH_METRIC (metric)
        if (bounds->has[metric])
            print_row(page->out, "Error bound", "%s at most %.10g", metric_table[metric].title,
                      bounds_value(bounds, metric));
    if (bounds->exact_zero)
        print_row(page->out, "Error bound", "none where the right value is 0");
    if (page->run->table.weights)
        print_row(page->out, "Weights", "%s", checkpoint_setting(page->run, "weights") ?: "");
}

static void print_error_rows(const struct page *page, const struct score *score)
{
    const struct number_format number = page->goal->number;
    const double rows = (double)MAX(score->rows, 1);
    print_row(page->out, "Wrong rows", "%s (%.4g%%)", grouped(score->wrong_rows).text,
              100 * (double)score->wrong_rows / rows);
    if (!score->numeric)
        return;
    print_row(page->out, "Absolute error", "worst %s, mean %.6g (outputs read as %s, %s bit first)",
              grouped(score->worst_error).text, score_error(score, METRIC_MAE),
              number.is_signed ? "signed" : "unsigned", number.high_bit_first ? "high" : "low");
    print_row(page->out, "Squared error", "mean %.6g", score_error(score, METRIC_MSE));
    print_row(page->out, "Relative error", "worst %.4g%%, mean %.4g%%",
              100 * score_error(score, METRIC_WCRE), 100 * score_error(score, METRIC_MRE));
}

static void print_mapping_rows(const struct page *page)
{
    g_autofree struct tally *tallies = circuit_tally(&page->best->circuit, page->run->technology);
    g_autoptr(GString) types = g_string_new("");
    for (const struct tally *tally = tallies; tally->name; tally++)
        g_string_append_printf(types, "%s%s %s", types->len ? ", " : "", grouped(tally->count).text,
                               tally->name);
    if (types->len)
        print_row(page->out, "By type", "%s", types->str);
    const struct saved_mapping *mapping = &page->run->mapping;
    if (mapping->two_input.found)
        print_row(page->out, "Two-input search", "%s gate%s after %s epoch%s",
                  COUNTED(mapping->two_input.size.gates), COUNTED(mapping->two_input_epochs));
}

static void print_summary(const struct page *page)
{
    const struct checkpoint *run = page->run;
    struct score score = {0};
    if (page->best->found) {
        if (!run->is_wide)
            circuit_score(&page->best->circuit, &run->table, page->goal->number, &score);
        print_result(page, &score);
    } else {
        fputs("<p class='result'>No circuit has met the goal yet.</p>\n", page->out);
    }
    fputs("<table>\n", page->out);
    print_goal_rows(page);
    if (page->best->found && run->is_mapped)
        print_mapping_rows(page);
    else if (page->best->found)
        print_row(page->out, "ANDs", "%s, at most %s on a path",
                  grouped(page->best->size.ands).text, grouped(page->best->size.and_depth).text);
    if (page->best->found && !bounds_are_exact(&page->goal->bounds))
        print_error_rows(page, &score);
    if (!run->is_wide)
        print_row(page->out, "Population", "%s island%s of %s circuit%s", COUNTED(run->islands),
                  COUNTED(run->population));
    print_row(page->out, "Work", "%s epoch%s, %s move%s, %.*f s", COUNTED(run->epochs),
              COUNTED(run->moves), run->seconds < 100 ? 2 : 0, run->seconds);
    print_row(page->out, "Machine", "%s, %s rank%s", run->device, COUNTED(run->ranks));
    print_row(page->out, "Stopped by", "%s",
              *run->stop ? run->stop : "nothing: saved while running");
    fputs("</table>\n", page->out);
}

#define COLOURS                                                                                    \
    "AND gates are blue, XOR gates orange and OR gates green; inputs are black and outputs red."

static void print_circuit_section(const struct page *page)
{
    const struct circuit *circuit = &page->best->circuit;
    const enum drawing drawing = drawing_of(circuit);
    static const char *const remarks[] = {
        [DRAWING_SCHEMATIC] =
            "A small circle inverts, and wires that cross are not joined. " COLOURS,
        [DRAWING_DOTS] = "It is too large for a schematic, so each gate is a dot. " COLOURS,
        [DRAWING_PROFILE] =
            "It is too large to draw, so this shows how many gates are at each depth."};
    static const char *const remarks_on_cells[] = {
        [DRAWING_SCHEMATIC] = "A box's pins are in order from the top, and wires that cross are "
                              "not joined. Inputs are black and outputs red.",
        [DRAWING_DOTS] = "It is too large for a schematic, so each cell is a blue dot; inputs are "
                         "black and outputs red.",
        [DRAWING_PROFILE] =
            "It is too large to draw, so this shows how many cells are at each depth."};
    fputs("<h2>The circuit</h2>\n", page->out);
    if (drawing == DRAWING_SCHEMATIC && page->best->size.depth > 8)
        fputs("<input type='checkbox' id='zoom'> <label for='zoom'>full size</label>\n", page->out);
    fputs("<figure><div>", page->out);
    draw_circuit(page->out, circuit, page->run->technology);
    fprintf(
        page->out,
        "</div><figcaption>The best circuit; signals flow to the right. %s</figcaption></figure>\n",
        (circuit->network ? remarks_on_cells : remarks)[drawing]);
}

static void print_front_table(const struct page *page, const struct front_point *front,
                              unsigned count)
{
    const enum error_metric metric = bounds_first_metric(&page->goal->bounds);
    FILE *out = page->out;
    const bool has_delay = technology_is_library(page->run->technology);
    fprintf(out, "<table class='numbers'><thead><tr><th>%ss</th>",
            technology_noun(page->run->technology));
    if (page->weighted)
        fputs(has_delay ? "<th>area</th><th>delay</th>" : "<th>cost</th>", out);
    fputs("<th>depth</th>", out);
    if (metric != METRIC_EXACT)
        fprintf(out, "<th>%s</th><th>wrong rows</th>", metric_table[metric].title);
    fputs("</tr></thead>\n", out);
    for (unsigned n = 0; n < count; n++) {
        const struct circuit_size size = page->run->champions[front[n].level].size;
        fprintf(out, "<tr><td>%s</td>", grouped(size.gates).text);
        if (page->weighted)
            fprintf(out, "<td>%.10g</td>", (double)size.cost / COST_SCALE);
        if (has_delay)
            fprintf(out, "<td>%.10g</td>", (double)size.delay / DELAY_SCALE);
        fprintf(out, "<td>%u</td>", size.depth);
        if (metric != METRIC_EXACT)
            fprintf(out, "<td>%.10g</td><td>%s</td>", front[n].error,
                    grouped(front[n].score.wrong_rows).text);
        fputs("</tr>\n", out);
    }
    fputs("</table>\n", out);
}

static void print_front_section(const struct page *page)
{
    unsigned count = 0;
    struct front_point *front = checkpoint_front(page->run, page->goal->number, &count);
    if (count) {
        fputs("<h2>The Pareto front</h2>\n<figure>", page->out);
        draw_front(page->out, page->run, front, count, bounds_first_metric(&page->goal->bounds),
                   page->weighted);
        fprintf(page->out,
                "<figcaption>The circuits that no other beats, from searches at %u bounds.%s"
                "</figcaption></figure>\n",
                page->run->levels,
                page->run->is_mapped ? "" : " Values are as measured on every row.");
        print_front_table(page, front, count);
    }
    free(front);
}

static void print_progress_section(const struct page *page)
{
    fputs("<h2>Best size over time</h2>\n<figure>", page->out);
    draw_progress(page->out, page->run, 0, page->weighted);
    fputs("<figcaption>The smallest circuit that met the goal, against the time spent searching, "
          "resumes included.</figcaption></figure>\n",
          page->out);
}

static void print_islands_section(const struct page *page)
{
    const unsigned islands = page->run->islands;
    fputs("<h2>The islands</h2>\n<figure>", page->out);
    draw_islands(page->out, page->run);
    fputs("<figcaption>The gates of each island's leading circuit. An island is grey, darker as it "
          "grows, while that circuit passes on its sample of rows but not on the whole table, and "
          "blank while it has none.",
          page->out);
    if (page->run->is_mapped)
        fputs(" These are the two-input circuits that feed the search on cells.", page->out);
    if (timeline_width(islands) < islands)
        fprintf(page->out, " %u of the %s islands are shown, evenly spread.",
                timeline_width(islands), grouped(islands).text);
    fputs("</figcaption></figure>\n", page->out);
}

static void print_lineage_section(const struct page *page)
{
    const struct pedigree *pedigree = &page->best->pedigree;
    const char *origin = pedigree->start == START_NOTHING   ? "nothing"
                         : pedigree->start == START_CIRCUIT ? "the given circuit"
                                                            : "an expansion of the table";
    fprintf(page->out,
            "<h2>Where the winner came from</h2>\n<p>Its line started from %s at epoch %s, and %s"
            "led to the winner on island %" PRIu32 " at epoch %s.</p>\n",
            origin, grouped(pedigree->birth_epoch).text,
            pedigree->num_hops ? "" : "without any migration ", pedigree->island,
            grouped(page->best->epoch).text);
    if (!pedigree->num_hops)
        return;
    fputs("<figure>", page->out);
    draw_lineage(page->out, page->best);
    fprintf(page->out, "<figcaption>The winner's ancestors were copied between islands %s time%s.",
            COUNTED(pedigree->num_hops));
    if (pedigree->num_hops > PEDIGREE_HOPS)
        fprintf(page->out, " The last %d are shown.", PEDIGREE_HOPS);
    fputs("</figcaption></figure>\n", page->out);
}

static void print_command_section(const struct page *page)
{
    if (!*page->run->command)
        return;
    fputs("<h2>To repeat this run</h2>\n<pre>", page->out);
    print_escaped(page->out, page->run->command);
    fputs("</pre>\n<p>With the same version of evogate it gives the same circuit on any device, "
          "and with any number of threads or ranks.</p>\n",
          page->out);
}

static void print_page(const struct page *page)
{
    FILE *out = page->out;
    fputs("<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
          "<meta name='viewport' content='width=device-width'><title>evogate: ",
          out);
    print_escaped(out, page->run->spec);
    fprintf(out, "</title>\n<style>\n%s</style></head><body>\n<h1>An evolved circuit for ", style);
    print_escaped(out, page->run->spec);
    fputs("</h1>\n", out);
    print_summary(page);
    if (page->best->found)
        print_circuit_section(page);
    if (page->run->levels > 1)
        print_front_section(page);
    if (page->best->found)
        print_progress_section(page);
    if (page->run->num_frames)
        print_islands_section(page);
    if (page->best->found && !page->run->is_wide && !page->run->is_mapped)
        print_lineage_section(page);
    print_command_section(page);
    fputs("</body></html>\n", out);
}

bool report_write(const struct checkpoint *run, const struct goal *goal, const char *path,
                  struct error *err)
{
    static const char *const extensions[] = {"", ".html", ".htm", ".svg", NULL};
    g_autofree char *extension = g_ascii_strdown(path_extension(path), -1);
    if (!g_strv_contains(extensions, extension))
        return refuse(err, "%s: a report is .html, or .svg for the drawing alone", path);
    const bool drawing_only = g_str_equal(extension, ".svg");
    if (drawing_only && !run->champions[0].found)
        return refuse(err, "the run has no circuit to draw yet");
    struct replacement file;
    if (!replacement_open(&file, path, err))
        return false;
    if (drawing_only)
        draw_circuit(file.stream, &run->champions[0].circuit, run->technology);
    else
        print_page(&(struct page){file.stream, run, goal, &run->champions[0],
                                  gate_set_is_weighted(&goal->gates)});
    return replacement_commit(&file, err);
}
