/* Lines and columns, counted only when they are asked for or the text is about to go. */
#include "source.h"

/* Counts from the place last asked for, forward or back, so that many problems cost one pass. */
static void move_to(source *from, const char *p)
{
    const scanner *scan = widest_scanner();
    place *latest = &from->latest;
    const char *previous = source_at(from, latest->offset), *first = p < previous ? p : previous;
    size_t distance = (size_t)(p < previous ? previous - p : p - previous);
    size_t lines = scan->count_line_feeds(first, distance);
    from->work += distance;
    if (lines) {
        const char *start = line_start(from->text.data, p);
        latest->line += p < previous ? 0 - (uint64_t)lines : lines;
        latest->column = start == from->text.data ? from->origin.column : 0;
        latest->column += scan->count_characters(start, (size_t)(p - start));
        from->work += (size_t)(p - start);
    } else {
        size_t characters = scan->count_characters(first, distance);
        latest->column += p < previous ? 0 - (uint64_t)characters : characters;
    }
    latest->offset = source_offset(from, p);
}

xmlref_position xmlref_source_locate(source *from, const char *p)
{
    move_to(from, p);
    return (xmlref_position){from->name, from->latest.line + 1, from->latest.column + 1};
}

void xmlref_source_discard(source *from, size_t count)
{
    move_to(from, from->text.data + count);
    from->origin = from->latest;
    from->text.length -= count;
    memmove(from->text.data, from->text.data + count, from->text.length + SCAN_PADDING);
    if (from->next_flaw) {
        from->flaws.length -= from->next_flaw * sizeof(flaw);
        memmove(from->flaws.data, from->flaws.data + from->next_flaw * sizeof(flaw),
                from->flaws.length);
        from->next_flaw = 0;
    }
}
