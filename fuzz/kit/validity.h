#ifndef KIT_VALIDITY_H
#define KIT_VALIDITY_H

#include "compare/reference.h"

/* As reference_rule, for a parser that validates. A document that is not well-formed, or whose
 * validity is open to question, gets ASSAY_LIMIT and so is not judged. */
ruling validity_rule(const asked_input *input);

#endif
