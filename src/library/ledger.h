/* Knows the large blocks that a thread has allocated, so that work which is given up in the middle
 * can still return most of its memory. The linker sends the library's allocations through here. */
#pragma once
#include <stdbool.h>

/* Follows the calling thread from here on. */
void ledger_open(void);
/* Forgets its blocks. If it `reclaims` them, nothing that the thread has built may be used again.
 */
void ledger_close(bool reclaims);
/* Whether the thread was refused a block by try_allocate. */
bool ledger_saw_refusal(void);
