/* __builtin_cpu_supports reads this record, which Zig's runtime library lacks. Its layout is that
 * of GCC and LLVM. Only AVX2 is filled in. */
#include <cpuid.h>

enum { FEATURE_AVX2 = 1 << 10, SAVES_SSE_AND_AVX = 6 };

struct {
    unsigned vendor, type, subtype, features;
} __cpu_model;

__attribute__((constructor)) static void examine_processor(void)
{
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE))
        return;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & SAVES_SSE_AND_AVX) == SAVES_SSE_AND_AVX && __get_cpuid_count(7, 0, &a, &b, &c, &d) &&
        b & bit_AVX2)
        __cpu_model.features = FEATURE_AVX2;
}
