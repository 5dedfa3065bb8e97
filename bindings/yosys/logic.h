// The combinational cells of a module, taken out as BLIF and put back from it.
#pragma once
#include "paths.h"

#include "kernel/sigtools.h"
#include "kernel/yosys.h"

namespace evogate_pass
{

class Logic
{
  public:
    // Takes the selected gates and LUTs, but for those that are kept, read z or lie on a loop.
    explicit Logic(Yosys::RTLIL::Module *module);

    size_t num_cells() const
    {
        return cells.size();
    }
    size_t num_inputs() const
    {
        return inputs.size();
    }
    size_t num_outputs() const
    {
        return outputs.size();
    }

    std::string to_blif() const;
    // Its inputs that the rest of the design may drive from its outputs with no flip-flop between,
    // and those outputs, by their names in the BLIF.
    Nets open_inputs() const;
    Nets open_outputs() const;
    // `blif` has the same ports. A function that one of Yosys's gates has becomes that gate, unless
    // `as_luts`. Returns the number of new cells.
    size_t replace_with(const std::string &blif, bool as_luts);

  private:
    void choose_cells();
    void find_ports();

    Yosys::RTLIL::Module *module;
    Yosys::SigMap sigmap;
    std::vector<Yosys::RTLIL::Cell *> cells;
    Yosys::idict<Yosys::RTLIL::SigBit> inputs, outputs;
    Yosys::SigPool fed, feeding; // by or into a parent, or another cell that is no flip-flop
};

} // namespace evogate_pass
