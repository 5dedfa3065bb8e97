#include "core/ports.h"

#include "core/memory.h"

#include <stdlib.h>

void ports_set_name(struct ports *ports, unsigned port, const char *name)
{
    if (!ports->names)
        ports->names = allocate(ports->num_inputs + ports->num_outputs, sizeof *ports->names);
    char *copy = duplicate_text(name);
    free(ports->names[port]);
    ports->names[port] = copy;
}

const char *ports_name(const struct ports *ports, unsigned port)
{
    return ports->names ? ports->names[port] : NULL;
}

struct ports ports_copy(const struct ports *ports)
{
    struct ports copy = {ports->num_inputs, ports->num_outputs, NULL};
    for (unsigned port = 0; port < ports->num_inputs + ports->num_outputs; port++)
        if (ports_name(ports, port))
            ports_set_name(&copy, port, ports_name(ports, port));
    return copy;
}

void ports_free(struct ports *ports)
{
    for (unsigned port = 0; ports->names && port < ports->num_inputs + ports->num_outputs; port++)
        free(ports->names[port]);
    free(ports->names);
    ports->names = NULL;
}
