/* The lines of a CSV file that start with #. */
#pragma once
#include "io/text.h"

/* NumPy writes its header as a comment. That one loses only its #. */
comment_blanker blank_csv_comments;
