/* Reads an HDF5 dataset in any of the types that h5py gives arrays of bits and lists of names. */
#pragma once
#include "io/codec.h"

format_reader read_dataset;
