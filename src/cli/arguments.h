/* From the words of a command line to a command and its options. */
#pragma once
#include "run/options.h"

bool command_named(const char *name, enum command_id *command, struct error *err);

/* Refuses a name that is not one of the command's options, and suggests one that is.
 * NUM_COMMANDS stands for any command. */
bool option_named(const char *name, enum command_id command, enum option_id *id, struct error *err);

/* argv[0] is the command's name. Reads the --config file too. With --help, stops there. */
bool arguments_parse(struct options *options, enum command_id command, int argc, char **argv,
                     struct error *err);
