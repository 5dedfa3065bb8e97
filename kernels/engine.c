#include "kernels/engine.h"

bool engine_copy(const struct engine *engine, void *to, const void *from, size_t bytes,
                 struct error *err)
{
    return !bytes || engine->copy(to, bytes, from, bytes, bytes, 1, err);
}

bool buffer_reserve(const struct engine *engine, struct buffer *buffer, size_t size,
                    struct error *err)
{
    if (buffer->bytes && size <= buffer->size)
        return true;
    engine->release(buffer->bytes);
    buffer->size = size + size / 2;
    buffer->bytes = engine->allocate(buffer->size, err);
    return buffer->bytes != NULL;
}

bool buffer_upload(const struct engine *engine, struct buffer *buffer, const void *contents,
                   size_t size, struct error *err)
{
    return buffer_reserve(engine, buffer, size, err) &&
           engine_copy(engine, buffer->bytes, contents, size, err);
}
