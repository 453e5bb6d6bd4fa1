/* Triggers that no pattern can state. Each function takes its trigger out of the subject, and
 * returns false if there was none. */
#ifndef FUZZ_DISARM_H
#define FUZZ_DISARM_H

#include "differential/subject.h"

/* Encodings other than UTF-8, UTF-16, ISO-8859-1 and US-ASCII. */
bool use_common_encodings(subject *s);

/* UTF-16 without a byte order mark. */
bool mark_utf16(subject *s);

/* System identifiers that name no entity of the subject. */
bool supply_entities(subject *s);

/* External parameter entities, which become empty internal ones. */
bool empty_external_parameters(subject *s);

/* References to an entity that the reference parser finds no declaration of. */
bool drop_undeclared_general(subject *s);
bool drop_undeclared_parameter(subject *s);

/* Either of those two reasons for which an entity is not read. */
bool read_every_parameter(subject *s);
bool read_every_entity(subject *s);

/* Name characters that expat does not take for such, as it has the Fourth Edition's. */
bool use_fourth_edition_names(subject *s);

#endif
