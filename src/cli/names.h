/* Finds commands and options by the names that a user typed. */
#pragma once
#include "cli/command.h"

bool command_named(const char *name, enum command_id *command, struct error *err);

/* Refuses a name that is not one of the command's options, and suggests one that is.
 * NUM_COMMANDS stands for any command. */
bool option_named(const char *name, enum command_id command, enum option_id *id, struct error *err);
