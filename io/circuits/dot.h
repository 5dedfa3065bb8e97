/* A drawing for Graphviz: inputs on the left and outputs on the right, each in their order. */
#pragma once
#include "io/codec.h"

circuit_writer write_dot;
