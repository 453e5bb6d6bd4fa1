/* A profile is read the same however it was saved, and once written it reads back unchanged. */
#include "run/profile.h"
#include "saved.h"
#include "target.h"

static void rewrite(xmlref_string text, xmlref_buffer *out)
{
    static const suite_feature features[] = {
        {.name = "namespaces", .class = FEATURE_CHOICE},
        {.name = "recovers:utf16-bom", .class = FEATURE_CHOICE},
        {.name = "element-space", .class = FEATURE_CHOICE},
        {.name = "doctype", .class = FEATURE_MANDATORY},
        {.name = "internal-entities", .class = FEATURE_MANDATORY},
        {.name = "dtd", .class = FEATURE_MANDATORY},
        {.name = "encoding:Big5", .class = FEATURE_ENCODING}};
    test_suite suite = {.features = features, .feature_count = sizeof features / sizeof *features};
    parser_profile profile;
    if (!profile_read(&profile, &suite, "profile", text))
        return;
    profile.name = profile.name ? profile.name : "unnamed";
    profile_write(out, &profile, &suite, false);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    xmlref_string text = {(const char *)data, size};
    require_same_however_saved(rewrite, text);
    xmlref_buffer first = {0}, second = {0};
    rewrite(text, &first);
    if (first.length)
        rewrite(xmlref_buffer_string(&first), &second);
    require(xmlref_string_equal(xmlref_buffer_string(&first), xmlref_buffer_string(&second)),
            "a written profile reads back unchanged");
    xmlref_buffer_free(&first);
    xmlref_buffer_free(&second);
    free_kept();
    return 0;
}
