#include "cells/cell_search.h"
