/* --help and --version, and the parts of them that the man page shares. */
#pragma once
#include "cli/command.h"

extern const char program_summary[], spec_help[], exit_status_help[];

void print_overview(void);
void print_command_help(enum command_id command);
void print_tuning_help(void);
void print_version(void);

/* The caller frees each of these. */
char *command_synopsis(enum command_id command); /* "verify CIRCUIT SPEC [OPTION]..." */
char *option_synopsis(enum option_id id);        /* "-o, --output FILE" */
char *option_help(enum option_id id);            /* with the default */
