/* The library's version, and the marks around what it exports. */
#ifndef XMLREF_VERSION_H
#define XMLREF_VERSION_H

#define XMLREF_VERSION_MAJOR 0
#define XMLREF_VERSION_MINOR 1
#define XMLREF_VERSION_PATCH 0
/* For `#if XMLREF_VERSION >= 10203`, which means 1.2.3 or later. */
#define XMLREF_VERSION                                                                             \
    (XMLREF_VERSION_MAJOR * 10000 + XMLREF_VERSION_MINOR * 100 + XMLREF_VERSION_PATCH)

#ifdef __cplusplus
#define XMLREF_BEGIN_API                                                                           \
    _Pragma("GCC visibility push(default)") extern "C"                                             \
    {
#define XMLREF_END_API                                                                             \
    }                                                                                              \
    _Pragma("GCC visibility pop")
#else
#define XMLREF_BEGIN_API _Pragma("GCC visibility push(default)")
#define XMLREF_END_API _Pragma("GCC visibility pop")
#endif

#endif
