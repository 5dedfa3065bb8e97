#include "io/circuits/verilog_words.h"

#include <glib.h>
#include <string.h>

/* Each word of the list has a blank before and after it. */
static bool is_listed(const char *list, const char *word)
{
    const size_t length = strlen(word);
    if (length < 2 || strpbrk(word, "23456789")) /* as most nets' names, which saves the search */
        return false;
    for (const char *found = list; (found = strstr(found + 1, word));)
        if (found[-1] == ' ' && found[length] == ' ')
            return true;
    return false;
}

bool is_verilog_keyword(const char *word)
{
    static const char keywords[] =
        " always and assign automatic begin buf bufif0 bufif1 case casex casez cell cmos config "
        "deassign default defparam design disable edge else end endcase endconfig endfunction "
        "endgenerate endmodule endprimitive endspecify endtable endtask event for force forever "
        "fork function generate genvar highz0 highz1 if ifnone incdir include initial inout input "
        "instance integer join large liblist library localparam macromodule medium module nand "
        "negedge nmos nor noshowcancelled not notif0 notif1 or output parameter pmos posedge "
        "primitive pull0 pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent rcmos real "
        "realtime reg release repeat rnmos rpmos rtran rtranif0 rtranif1 scalared showcancelled "
        "signed small specify specparam strong0 strong1 supply0 supply1 table task time tran "
        "tranif0 tranif1 tri tri0 tri1 triand trior trireg unsigned use uwire vectored wait wand "
        "weak0 weak1 while wire wor xnor xor ";
    return is_listed(keywords, word);
}

bool is_later_keyword(const char *word)
{
    static const char keywords[] =
        " accept_on alias always_comb always_ff always_latch assert assume before bind bins binsof "
        "bit bool break byte chandle checker class clocking const constraint context continue "
        "cover covergroup coverpoint cross dist do endchecker endclass endclocking endgroup "
        "endinterface endpackage endprogram endproperty endsequence enum eventually expect export "
        "extends extern final first_match foreach forkjoin global iff ignore_bins illegal_bins "
        "implements implies import inside int interconnect interface intersect join_any join_none "
        "let local logic longint matches modport nettype new nexttime null package packed "
        "priority program property protected pure rand randc randcase randsequence ref reject_on "
        "restrict return s_always s_eventually s_nexttime s_until s_until_with sequence shortint "
        "shortreal soft solve static string strong struct super sync_accept_on sync_reject_on "
        "tagged this throughout timeprecision timeunit type typedef union unique unique0 until "
        "until_with untyped var virtual void wait_order weak wildcard with within wone wreal ";
    return is_listed(keywords, word);
}

size_t verilog_identifier_length(const char *text)
{
    size_t length = g_ascii_isalpha(*text) || *text == '_';
    while (length > 0 &&
           (g_ascii_isalnum(text[length]) || text[length] == '_' || text[length] == '$'))
        length++;
    return length;
}

/* Icarus knows "super" and "this" by the names # and @. */
bool is_reserved_in_verilog(const char *name)
{
    return is_verilog_keyword(name) || is_later_keyword(name) || g_str_equal(name, "#") ||
           g_str_equal(name, "@");
}

char *verilog_escaped(const char *name)
{
    const bool is_plain = !name[verilog_identifier_length(name)] && !is_reserved_in_verilog(name);
    return is_plain ? g_strdup(name) : g_strdup_printf("\\%s ", name);
}
