/* The chromosomes of Cartesian genetic programming, as ariths-gen writes them:
 * {inputs,outputs,rows,columns,arity,node outputs,levels back}([wire]a,b,function)...(outputs)
 * Wires are numbered as in cells.h. There are no names and no comments. */
#pragma once
#include "io/codec.h"

format_reader read_cgp;
circuit_writer write_cgp;
