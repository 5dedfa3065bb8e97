/* The library's side of an `evogate_result`. */
#pragma once
#include "run/finding.h"

#include <evogate.h>

/* Takes the finding. */
evogate_result *result_from(struct finding *finding);
