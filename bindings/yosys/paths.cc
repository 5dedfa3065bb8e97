#include "paths.h"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <unordered_map>
#include <vector>

namespace evogate_pass
{
namespace
{

const char zero[] = "tied_low";

// A .names, a .gate or a .short. The last net is the one that it drives.
struct Statement {
    std::string command, cover;
    std::vector<std::string> pins, nets; // a pin is as "A=", or empty

    std::string text() const
    {
        std::string line = command;
        for (size_t k = 0; k < nets.size(); k++)
            line += " " + pins[k] + nets[k];
        return line + "\n" + cover;
    }
};

struct Netlist {
    std::string header;
    std::vector<Statement> statements;
    std::unordered_map<std::string, size_t> drivers;

    void add(Statement statement)
    {
        drivers[statement.nets.back()] = statements.size();
        statements.push_back(std::move(statement));
    }
};

Statement statement_of(const std::string &command, std::istream &words)
{
    Statement statement{command, "", {}, {}};
    std::string word;
    if (command == ".gate" && words >> word)
        statement.command += " " + word;
    while (words >> word) {
        const size_t pin = word.find('=') + 1;
        statement.pins.push_back(word.substr(0, pin));
        statement.nets.push_back(word.substr(pin));
    }
    return statement;
}

// Only what the pass and the library write, with a statement on each line.
Netlist parse(const std::string &blif)
{
    Netlist netlist;
    std::istringstream lines(blif);
    for (std::string line; std::getline(lines, line) && line != ".end";) {
        std::istringstream words(line.substr(0, line.find('#')));
        std::string command;
        words >> command;
        if (command == ".names" || command == ".gate" || command == ".short")
            netlist.add(statement_of(command, words));
        else if (netlist.statements.empty())
            netlist.header += line + "\n";
        else
            netlist.statements.back().cover += line + "\n";
    }
    return netlist;
}

// These nets, and all that lead to them.
Nets cone_of(const Netlist &netlist, std::vector<std::string> pending)
{
    Nets cone;
    while (!pending.empty()) {
        const std::string net = std::move(pending.back());
        pending.pop_back();
        const auto driver = netlist.drivers.find(net);
        if (cone.insert(net).second && driver != netlist.drivers.end()) {
            const auto &nets = netlist.statements[driver->second].nets;
            pending.insert(pending.end(), nets.begin(), nets.end() - 1);
        }
    }
    return cone;
}

// Builds the netlist again in its order, in which a net is driven before it is read.
class Cutter
{
  public:
    Cutter(const std::string &before_, const Nets &sources_)
        : before(parse(before_)), sources(sources_)
    {
        built.add({".names", "", {""}, {zero}});
    }

    // Returns whether it had a new path.
    bool add_sink(Statement sink)
    {
        const Nets cone = cone_of(built, {sink.nets.begin(), sink.nets.end() - 1});
        const Nets old_cone = cone_of(before, {sink.nets.back()});
        Renaming copies;
        for (const std::string &net : cone)
            if (sources.count(net) && !old_cone.count(net))
                copies[net] = zero;
        const bool is_cut = !copies.empty();
        for (size_t n = 0, count = built.statements.size(); is_cut && n < count; n++)
            if (cone.count(built.statements[n].nets.back()))
                copy(built.statements[n], copies);
        rename_operands(sink, copies);
        built.add(std::move(sink));
        return is_cut;
    }

    Netlist built;

  private:
    using Renaming = std::unordered_map<std::string, std::string>;

    static bool rename_operands(Statement &statement, const Renaming &names)
    {
        bool has_changed = false;
        for (size_t k = 0; k + 1 < statement.nets.size(); k++) {
            const auto name = names.find(statement.nets[k]);
            if (name != names.end()) {
                statement.nets[k] = name->second;
                has_changed = true;
            }
        }
        return has_changed;
    }

    void copy(Statement statement, Renaming &copies)
    {
        if (!rename_operands(statement, copies))
            return;
        const auto twin = twins.emplace(statement.text(), "copy" + std::to_string(twins.size()));
        std::string &net = statement.nets.back();
        net = copies[net] = twin.first->second;
        if (twin.second)
            built.add(std::move(statement));
    }

    const Netlist before;
    const Nets &sources;
    Renaming twins; // the copies so far, by their text
};

std::vector<std::string> words_of(const std::string &text)
{
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
}

} // namespace

size_t cut_new_paths(std::string &after, const std::string &before, const Nets &sources,
                     const Nets &sinks)
{
    if (sources.empty() || sinks.empty())
        return 0;
    const Netlist found = parse(after);
    Cutter cutter(before, sources);
    size_t cut = 0;
    for (const Statement &statement : found.statements)
        if (sinks.count(statement.nets.back()))
            cut += cutter.add_sink(statement);
        else
            cutter.built.add(statement);
    if (cut == 0)
        return 0;
    const std::string outputs = found.header.substr(found.header.find("\n.outputs"));
    const Nets used = cone_of(cutter.built, words_of(outputs));
    after = found.header;
    for (const Statement &statement : cutter.built.statements)
        if (used.count(statement.nets.back()))
            after += statement.text();
    after += ".end\n";
    return cut;
}

size_t count_cells(const std::string &blif)
{
    const Netlist netlist = parse(blif);
    return std::count_if(netlist.statements.begin(), netlist.statements.end(),
                         [](const Statement &statement) {
                             return statement.nets.size() > 1 && statement.cover != "1 1\n";
                         });
}

} // namespace evogate_pass
