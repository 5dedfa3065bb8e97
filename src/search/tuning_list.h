/* The constants of the search. Temperatures are in thousandths of a gate. */
#pragma once

/*    name, default, lowest, highest, help */
#define TUNING_LIST(X) X(starts, 64, 0, 64, "how many of the constructions that apply are built")
