/* Recipes, which make a document of any size. conformance/growth/shape.py defines their form. */
#ifndef ASSAY_RECIPE_H
#define ASSAY_RECIPE_H

#include "suite/suite.h"

/* The strings lie in the case's recipe, and are absent where that has no such line. */
typedef struct recipe {
    xmlref_string document, entity; /* templates; the second is for the case's one entity */
    xmlref_string blocks;           /* pairs of words, from which names that collide are made */
    xmlref_string like;             /* the ids of simpler shapes that this one contains */
    size_t reach;                   /* the bytes up to which it is tried */
    bool expands;                   /* so a parser needs a limit, and a long answer is no excuse */
} recipe;

recipe recipe_read(const char *text);

/* A recipe's files at one count. Zeros are ready for use. */
typedef struct recipe_files {
    xmlref_buffer document, entity_bytes;
    assay_entity entity;
} recipe_files;

/* Returns `request` with the files for `count`, which lie in `files` until its next use. */
assay_request recipe_expand(const recipe *shape, size_t count, assay_request request,
                            recipe_files *files);

void recipe_files_free(recipe_files *files);

/* The bytes of both files, found without making them. */
size_t recipe_size(const recipe *shape, size_t count);

/* The least count, from 1 up, whose files have at least this many bytes. */
size_t recipe_count_for(const recipe *shape, size_t bytes);

/* Takes the first word off a list that spaces separate. Returns false at the end. */
bool recipe_next_word(xmlref_string *list, xmlref_string *word);

#endif
