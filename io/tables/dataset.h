/* The names in an HDF5 dataset (docs/formats.md). Every later version must read version 1. */
#pragma once

enum { DATASET_VERSION = 1 };

#define DATASET_VERSION_ATTRIBUTE "evogate_dataset"
#define DATASET_INPUTS "inputs"
#define DATASET_OUTPUTS "outputs"
#define DATASET_SPECIFIED "specified"
#define DATASET_INPUT_NAMES "input_names"
#define DATASET_OUTPUT_NAMES "output_names"
#define DATASET_PROVENANCE "provenance"
