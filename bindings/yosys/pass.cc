// The command `evogate` of Yosys.
#include "logic.h"

#include <evogate.h>

#include <cmath>
#include <memory>

USING_YOSYS_NAMESPACE

namespace evogate_pass
{
namespace
{

using Options = std::vector<std::pair<std::string, std::string>>;
using Search = std::unique_ptr<evogate, decltype(&evogate_free)>;
using Result = std::unique_ptr<evogate_result, decltype(&evogate_result_free)>;

// What `abc` leaves by default, so that `stat` counts what the search does.
const char usual_gates[] = "and,nand,or,nor,xor,xnor,andn,orn,mux,not";
constexpr double seconds_between_lines = 5;

const char help_text[] = R"(
    evogate [options] [selection]

Evolves smaller logic for the selected modules, in place. It takes their
single-bit gates and $lut cells, so run 'synth' or 'techmap' first. Flip-flops,
all other cells, and whatever has the attribute 'keep' are left alone. Each
result is verified, or proved step by step. Run 'opt_clean' after it.

    -time <duration>
        search this long for each module, as in 30, 5m or 2h. With no -time,
        -epochs or -target it takes up to a minute.

    -gates <set>
        aig, xaig, or a list from and,or,xor,nand,nor,xnor,andn,orn,not,mux,maj.
        The default is all of that list but maj, which has no gate in Yosys and
        becomes a $lut. In aig and xaig, inverters are folded into the gates.

    -lut <k>
        make $lut cells of up to k inputs, from 3 to 6.

    -liberty <file>
        make instances of the cells of this Liberty or genlib file, by area.

    -max-depth <n|input>, -max-delay <d>, -seed <n>, -device <cpu|cuda>, ...
        any other option of 'evogate run' that concerns the search.

)";

// These are about files, or would change the function.
bool is_for_command_only(const std::string &name)
{
    static const pool<std::string> names = {
        "format", "outputs",    "unlisted", "sbox-base",  "top",       "match-ports",
        "from",   "output",     "name",     "keep-names", "max-fanin", "output-format",
        "log",    "checkpoint", "pareto",   "max-error",  "signed",    "bit-order",
        "sample", "test",       "weights",  "exact-zero"};
    return names.count(name);
}

void check(bool ok, const evogate_error &error)
{
    if (!ok)
        log_cmd_error("evogate: %s\n", error.message);
}

Search search_with(const Options &options)
{
    Search search(evogate_new(), evogate_free);
    evogate_error error;
    for (const auto &option : options)
        check(evogate_set(search.get(), option.first.c_str(), option.second.c_str(), &error),
              error);
    return search;
}

struct Commentary {
    double next_line = seconds_between_lines;
    std::vector<std::string> warnings; // held back, since log_warning may throw
};

bool comment(const evogate_progress *progress, void *context)
{
    Commentary &commentary = *static_cast<Commentary *>(context);
    if (progress->warning)
        commentary.warnings.emplace_back(progress->warning);
    if (progress->seconds >= commentary.next_line && progress->gates >= 0) {
        log("  %.0f s: %lld cells, depth %lld\n", progress->seconds, (long long)progress->gates,
            (long long)progress->depth);
        log_flush();
        commentary.next_line = progress->seconds + seconds_between_lines;
    }
    return true;
}

Result solve(const std::string &blif, const std::string &name, const Options &options)
{
    const Search search = search_with(options);
    evogate_error error;
    check(evogate_set(search.get(), "format", "blif", &error) &&
              evogate_set(search.get(), "keep-names", "true", &error) &&
              evogate_add_text(search.get(), name.c_str(), blif.data(), blif.size(), &error),
          error);
    Commentary commentary;
    evogate_set_callback(search.get(), comment, &commentary);
    evogate_result *found = nullptr;
    const bool ok = evogate_solve(search.get(), &found, &error);
    Result result(found, evogate_result_free);
    for (const std::string &warning : commentary.warnings)
        log_warning("evogate: %s\n", warning.c_str());
    check(ok, error);
    return result;
}

std::string blif_of(const Result &result)
{
    char *bytes = nullptr;
    evogate_error error;
    check(evogate_result_text(result.get(), "blif", &bytes, nullptr, &error), error);
    const std::unique_ptr<char, decltype(&free)> owner(bytes, free);
    return bytes;
}

// Unless it `must_map`, the module may stay as it is.
void optimise(Module *module, const Options &options, bool must_map)
{
    if (module->has_processes_warn())
        return;
    Logic logic(module);
    const size_t before = logic.num_cells();
    if (logic.num_outputs() == 0) {
        log("Module %s has no gates to work on.\n", log_id(module));
        return;
    }
    log("Module %s has %zu gates, with %zu inputs and %zu outputs.\n", log_id(module), before,
        logic.num_inputs(), logic.num_outputs());
    log_flush();
    const std::string given = logic.to_blif();
    const Result result = solve(given, log_id(module), options);
    std::string found = blif_of(result);
    const size_t cut = cut_new_paths(found, given, logic.open_inputs(), logic.open_outputs());
    if (cut)
        log("Copying cells for %zu of its outputs, where a new path could close a loop through "
            "other cells or modules. 'flatten' may avoid that.\n",
            cut);
    if (cut && !must_map && count_cells(found) >= before) {
        log("That leaves no gain, so the module stays as it is.\n");
        return;
    }
    const auto number = [&](const char *key) { return evogate_result_number(result.get(), key); };
    const size_t after = logic.replace_with(found, !std::isnan(number("luts")));
    log("Replaced %zu cells by %zu, of depth %.0f, after %.1f s and %.0f epochs.\n", before, after,
        number("depth"), number("seconds"), number("epochs"));
    if (!std::isnan(number("area")))
        log("Their area is %.12g%s, and their delay %.12g.\n", number("area"),
            cut ? " without the copies" : "", number("delay"));
}

struct EvogatePass : Pass {
    EvogatePass() : Pass("evogate", "evolve smaller combinational logic")
    {
    }

    void help() override
    {
        log("%s", help_text);
    }

    Options::value_type option_at(const std::vector<std::string> &args, size_t at)
    {
        const std::string name = args[at].substr(args[at][1] == '-' ? 2 : 1);
        if (is_for_command_only(name))
            cmd_error(args, at, "This option is only for the evogate program.");
        if (at + 1 == args.size())
            cmd_error(args, at, "This option needs a value.");
        std::string value = args[at + 1];
        if (name == "lut")
            return {"gates", "lut" + value};
        if (name != "liberty" && name != "library")
            return {name, value};
        rewrite_filename(value);
        return {"library", value};
    }

    void execute(std::vector<std::string> args, Design *design) override
    {
        log_header(design, "Executing EVOGATE pass (version %s).\n", evogate_version());
        Options options;
        bool names_gates = false;
        size_t at = 1;
        for (; at < args.size() && args[at][0] == '-'; at += 2) {
            options.push_back(option_at(args, at));
            names_gates |= options.back().first == "gates" || options.back().first == "library";
        }
        if (!names_gates)
            options.emplace_back("gates", usual_gates);
        search_with(options); // so that a bad option is refused even if nothing is selected
        extra_args(args, at, design);
        for (Module *module : design->selected_modules())
            optimise(module, options, names_gates);
    }
} pass; // NOLINT(cert-err58-cpp,bugprone-throwing-static-initialization): how Yosys finds it

} // namespace
} // namespace evogate_pass
