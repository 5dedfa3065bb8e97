#include "io/frame.h"

#include "core/memory.h"

#include <stdlib.h>

void frame_free(struct frame *frame)
{
    free(frame);
}

size_t frame_cells(const struct frame *frame)
{
    (void)frame;
    return 0;
}

void *frame_pack(const struct frame *frame, size_t *size)
{
    (void)frame;
    *size = 1;
    return allocate(1, 1);
}

bool frame_unpack(struct frame **frame, const void *bytes, size_t size, const struct ports *ports,
                  struct error *err)
{
    (void)bytes, (void)size, (void)ports, (void)err;
    *frame = NULL;
    return true;
}
