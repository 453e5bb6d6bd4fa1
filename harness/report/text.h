/* What the two parts of the report for a terminal share. */
#ifndef ASSAY_TEXT_H
#define ASSAY_TEXT_H

#include "report/report.h"
#include "support/display.h"

#define RED "31"
#define GREEN "32"
#define YELLOW "33"

static inline const char *paint(const char *text, const char *colour)
{
    return report_in_colour ? keep_format("\033[1;%sm%s\033[0m", colour, text) : text;
}

/* Such as "1,200 cases". */
static inline const char *counted(size_t count, const char *noun)
{
    return keep_format("%s %s%s", thousands(count), noun, count == 1 ? "" : "s");
}

#endif
