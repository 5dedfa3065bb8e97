/* Knowing a flip-flop by its name. */
#pragma once
#include <stdbool.h>

/* A guess: cell libraries agree on no names, but a flip-flop's is seldom in doubt. No function
 * depends on it. */
bool names_flip_flop(const char *cell);
/* Sure. Their only output is Q. */
bool is_yosys_flip_flop(const char *cell);
/* One of Yosys's cells whose pins are all one bit wide. */
bool is_yosys_gate(const char *cell);
