/* Taking a URL apart, with libcurl. */
#include <curl/curl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "fetch.h"
#include "text.h"
#include "url.h"

/* Returns NULL if the URL lacks the part. */
static char *copy_part(CURLU *parsed, CURLUPart part, unsigned flags, CURLUcode *failure)
{
    char *text = NULL;
    CURLUcode code = curl_url_get(parsed, part, &text, flags);
    char *copy = text ? strdup(text) : NULL;
    if (code == CURLUE_URLDECODE || code == CURLUE_OUT_OF_MEMORY)
        *failure = code;
    else if (text && !copy)
        *failure = CURLUE_OUT_OF_MEMORY;
    curl_free(text);
    return copy;
}

static CURLUcode take_apart(CURLU *parsed, address *out)
{
    CURLUcode code = CURLUE_OK;
    char *scheme = copy_part(parsed, CURLUPART_SCHEME, 0, &code);
    char *host = copy_part(parsed, CURLUPART_HOST, 0, &code);
    char *port = copy_part(parsed, CURLUPART_PORT, CURLU_DEFAULT_PORT, &code);
    if (scheme && strcmp(scheme, "file") == 0) {
        out->path = copy_part(parsed, CURLUPART_PATH, CURLU_URLDECODE, &code);
    } else if (!scheme || !host || !port ||
               !is_listed("http https ftp ftps", xmlref_string_of(scheme))) {
        code = CURLUE_UNSUPPORTED_SCHEME;
    } else if (asprintf(&out->origin, "%s://%s:%s", scheme, host, port) < 0) {
        out->origin = NULL;
        code = CURLUE_OUT_OF_MEMORY;
    }
    for (char *p = out->origin; p && *p; p++)
        *p = to_lower(*p);
    out->user = copy_part(parsed, CURLUPART_USER, CURLU_URLDECODE, &code);
    out->password = copy_part(parsed, CURLUPART_PASSWORD, CURLU_URLDECODE, &code);
    curl_url_set(parsed, CURLUPART_USER, NULL, 0);
    curl_url_set(parsed, CURLUPART_PASSWORD, NULL, 0);
    curl_url_set(parsed, CURLUPART_OPTIONS, NULL, 0);
    out->url = copy_part(parsed, CURLUPART_URL, 0, &code);
    free(scheme);
    free(host);
    free(port);
    return code || (out->url && (out->origin || out->path)) ? code : CURLUE_MALFORMED_INPUT;
}

static CURLcode started;

static void start_libcurl(void)
{
    started = curl_global_init(CURL_GLOBAL_DEFAULT);
}

/* No transfer is made but to an address from here, so this is where libcurl starts. */
const char *xmlref_address_parse_any(address *out, const char *base, const char *reference)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_libcurl);
    if (started != CURLE_OK)
        return curl_easy_strerror(started);
    CURLU *parsed = curl_url();
    char *wanted = strndup(reference, strcspn(reference, "#"));
    CURLUcode code = parsed && wanted ? CURLUE_OK : CURLUE_OUT_OF_MEMORY;
    if (!code && base)
        code = curl_url_set(parsed, CURLUPART_URL, base, 0);
    if (!code && (*wanted || !base))
        code = curl_url_set(parsed, CURLUPART_URL, wanted, 0);
    if (!code)
        code = take_apart(parsed, out);
    free(wanted);
    curl_url_cleanup(parsed);
    if (!code)
        return NULL;
    xmlref_address_free(out);
    if (code == CURLUE_BAD_SCHEME || code == CURLUE_UNSUPPORTED_SCHEME)
        return "the URL must begin with http://, https://, ftp://, ftps:// or file://, or be "
               "relative to base-url";
    return curl_url_strerror(code);
}
