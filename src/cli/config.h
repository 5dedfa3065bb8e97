/* --config: lines of "name = value". Those before any [section] serve every command that has the
 * option; those in a section, such as [run], serve that command and win over the former. */
#pragma once
#include "cli/repeats.h"

/* Sets what the command line has not, and merges the lists of NAME=VALUE as repeats_set does. */
bool config_read(struct options *options, enum command_id command, struct repeats *repeats,
                 struct error *err);
