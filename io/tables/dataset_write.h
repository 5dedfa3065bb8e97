/* Writes a table as an HDF5 dataset: a byte for each bit, with checksums. */
#pragma once
#include "io/codec.h"

table_writer write_dataset;
