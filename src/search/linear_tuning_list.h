/* The constants of the search on linear maps. */
#pragma once

/* clang-format off */
/*    name                  default  lowest  highest  help */
#define LINEAR_TUNING_LIST(X)
/* clang-format on */
