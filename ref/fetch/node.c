/* The tree of nodes. */
#include <stdlib.h>

#include "plan.h"

void xmlref_node_adopt(node *parent, node *child)
{
    child->parent = parent;
    child->offset = parent->content.length;
    *(parent->first_child ? &parent->last_child->next : &parent->first_child) = child;
    parent->last_child = child;
    parent->waiting += !child->done;
}

void xmlref_node_free(node *top)
{
    for (node *at = top, *parent; at; at = parent) {
        while (at->first_child)
            at = at->first_child;
        parent = at == top ? NULL : at->parent;
        if (parent)
            parent->first_child = at->next;
        if (at->asked)
            xmlref_request_free(at->asked);
        free(at->asked);
        xmlref_buffer_free(&at->content);
        xmlref_buffer_free(&at->tag);
        xmlref_buffer_free(&at->final_url);
        xmlref_buffer_free(&at->cookies);
        free(at);
    }
}
