// A search keeps each output's function, but may route it through an input that it does not depend
// on, as in y = (y ^ a) ^ a. Where the rest of the design leads from y to a, that is a loop.
#pragma once
#include <set>
#include <string>

namespace evogate_pass
{

using Nets = std::set<std::string>;

// Changes the BLIF `after` so that none of `sources` reaches one of `sinks` unless it does in
// `before`, which has the same function. The cells on such a path are copied with the source tied
// to 0. Returns how many sinks needed that.
size_t cut_new_paths(std::string &after, const std::string &before, const Nets &sources,
                     const Nets &sinks);
size_t count_cells(const std::string &blif);

} // namespace evogate_pass
