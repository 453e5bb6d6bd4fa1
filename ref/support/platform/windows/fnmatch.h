/* POSIX's fnmatch for UTF-8, with the one flag that the code uses. */
#ifndef XMLREF_FNMATCH_H
#define XMLREF_FNMATCH_H

#define FNM_CASEFOLD 16
#define FNM_NOMATCH 1

#define fnmatch xmlref_fnmatch
int fnmatch(const char *pattern, const char *text, int flags);

#endif
