/* From the words of a command line to a command and its options. */
#pragma once
#include "core/warning.h"
#include "run/options.h"

enum help_topic { HELP_COMMAND, HELP_TUNING };

/* argv[0] is the command's name. Reads the --config file too. At a request for help, it sets
 * options->help and `topic`, and stops there. */
bool arguments_parse(struct options *options, enum command_id command, int argc, char **argv,
                     enum help_topic *topic, struct warner warner, struct error *err);
