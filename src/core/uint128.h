/* For sums over all rows of a table, which can pass 64 bits. */
#pragma once

typedef unsigned __int128 uint128;
