/* Content models, matched on their syntax trees.
 *
 * A state is the set of names in the model that the latest child may have matched, as in Appendix E
 * of XML 1.0; for a deterministic model it is one name. No automaton is built, since its size can
 * be quadratic in a deterministic model's and exponential in any other's. Instead the particles are
 * numbered in postorder, which makes what may follow a name a few ranges of numbers. */
#ifndef XMLREF_VALIDATE_MODEL_H
#define XMLREF_VALIDATE_MODEL_H

#include "support/array.h"
#include "xmlref/table.h"

/* Element types are known by their numbers in a table of names. */
#define NO_TYPE UINT32_MAX

/* [48] cp. Particle 0 stands for the start tag, and the last is the sequence of it and the model.
 */
typedef struct particle {
    uint32_t type;   /* NO_TYPE for a group */
    uint32_t begin;  /* the first particle inside it, or itself */
    uint32_t parent; /* 0 for the last particle */
    uint32_t depth;
    uint32_t opens;      /* the depth of the outermost particle that can begin with this one */
    uint32_t reach;      /* the last later sibling that can come directly after it, or itself */
    bool sequence;       /* a group whose separator is ',' */
    bool repeats, empty; /* it may match more than once; it may match nothing */
    bool closes, final;  /* its parent may end with it; the whole model may */

    uint32_t recent_type, recent_next; /* the latest step from this name alone to one other */
    uint32_t searched;                 /* how far among its children the current step has looked */
    uint64_t visited;                  /* the step to which `searched` belongs */
    uint64_t matched; /* the latest step that matched this name, or looked past this group */
} particle;

/* What the models of one DTD share. */
typedef struct matcher {
    xmlref_buffer particles; /* of all models */
    xmlref_buffer index;     /* for each model, its names as type << 32 | particle, sorted */
    xmlref_buffer states;    /* a stack of sets of particles, one for each open element */
    xmlref_buffer scratch;
    xmlref_table *types;
    uint64_t step;
    int64_t credit; /* how much more work is allowed; past that the answers mean nothing */
} matcher;

/* A model's part of the matcher's `particles` and `index`. */
typedef struct model {
    size_t first_particle, first_name;
    uint32_t particle_count, name_count;
} model;

/* Work is counted in particles looked at. Each name in a model, and each child, earns some more. */
enum { FIRST_CREDIT = 1 << 26, EARNED_CREDIT = 1000 };

static inline particle *particles_of(const matcher *shared, const model *content)
{
    return ITEMS(&shared->particles, particle) + content->first_particle;
}

/* Reads [47] children or [51] Mixed, well-formed and without white space, and adds new names to
 * `types`. Returns false when it cannot allocate. */
bool xmlref_model_compile(matcher *shared, model *content, xmlref_string text);

/* The next element type that is named more than once, or NO_TYPE. `*cursor` starts at 0. */
uint32_t xmlref_model_repeated(const matcher *shared, const model *content, size_t *cursor);

/* Sets `*type` to an element type that can match two names at once, or to NO_TYPE if the model is
 * deterministic. Returns false when it cannot allocate. */
bool xmlref_model_ambiguity(matcher *shared, const model *content, uint32_t *type);

/* These work on the top set of `states`, which begins at the index `state`, and is {0} after a
 * start tag. A failure to allocate shows in the `failed` of `states` or `scratch`. */

/* Moves past a child. Returns false, with the state unchanged, if it cannot come next. */
bool xmlref_model_step(matcher *shared, const model *content, size_t state, uint32_t type);

/* After a child that could not come next, allows both that it was out of place and that something
 * before it was missing, so that one mistake does not make all later children wrong. */
void xmlref_model_recover(matcher *shared, const model *content, size_t state, uint32_t type);

bool xmlref_model_may_end(const matcher *shared, const model *content, size_t state);

/* Fills `types` with up to `most` element types that can come next, and returns how many. */
size_t xmlref_model_expected(matcher *shared, const model *content, size_t state, uint32_t *types,
                             size_t most);

#endif
