/* A request's options: who may set each, what passes from one request to another, and checks. */
#include "request.h"

#include <stdlib.h>

_Static_assert(OPTION(OPTION_COUNT) <= 64, "`own` has a bit for each option");

/* Attributes of IBM Watson Explorer's element that serve its search engine or its own workings. */
static const char meaningless[] =
    "start per page weight query root-id source display-url paging-url paging-doc-cond-url "
    "retrieved process process-output execute-acl disable-global-timeout cookie-jar new-cookies "
    "elt-id max-elt-id ref debug-id parse-debug-type parse-debug-id headers-sent headers-received";

/* What an earlier run has left on an element, which may be run again. */
static const char reported[] =
    "status message http-status body-length depth start-time end-time parsing-time";

/* What a document may pass from one element to any number of others. */
enum { LONGEST_BASE = 2048, LONGEST_VALUE = 2048, LONGEST_SECRET = 32 << 10 };

static uint64_t bit_of(xmlref_fetch_option option)
{
    return (uint64_t)1 << option;
}

static bool owns(const request *asked, xmlref_fetch_option option)
{
    return asked->own & bit_of(option);
}

void xmlref_request_set(request *asked, xmlref_fetch_option option, xmlref_string value)
{
    char *copy = strndup(value.data, value.length);
    if (!copy)
        xmlref_request_out_of_memory(asked);
    if (owns(asked, option))
        free((void *)asked->values[option]);
    asked->values[option] = copy;
    asked->own |= bit_of(option);
}

static void confine(request *asked, xmlref_fetch_option option, const folders *allowed)
{
    xmlref_buffer path = {0};
    const char *reason = xmlref_confine(allowed, asked->values[option], &path);
    if (reason)
        xmlref_request_fail(asked, STATUS_FAILED, "%s: %s", fetch_options[option].name, reason);
    /* An empty name, unlike none, also fails the requests that inherit it. */
    xmlref_request_set(asked, option, xmlref_string_of(reason ? "" : text_of(&path)));
    xmlref_buffer_free(&path);
}

bool xmlref_request_take(request *asked, const xmlref_attribute *attribute, const folders *allowed)
{
    xmlref_string name = attribute->name;
    xmlref_fetch_option option = find_fetch_option(name);
    if (memchr(name.data, ':', name.length) || xmlref_string_is(name, "xmlns") ||
        xmlref_string_is(name, "id"))
        return true;
    if (option == OPTION(OPTION_COUNT)) {
        if (!is_listed(reported, name))
            xmlref_request_warn(
                asked, "the attribute '%.*s' %s and is ignored", (int)name.length, name.data,
                is_listed(meaningless, name) ? "has no meaning here" : "is unknown");
        return false; /* it might be a misspelt password */
    }
    const struct fetch_option *known = &fetch_options[option];
    size_t longest = known->traits & SECRET ? LONGEST_SECRET : LONGEST_VALUE;
    if (asked->only_origin && known->traits & LOCAL) {
        xmlref_request_fail(asked, STATUS_FAILED, "a fetched document may not set %s", known->name);
    } else if (attribute->unread) {
        xmlref_request_fail(asked, STATUS_FAILED, "%s refers to an entity that was not read",
                            known->name);
    } else if (!(known->traits & UNIQUE) && attribute->value.length > longest) {
        xmlref_request_fail(asked, STATUS_FAILED, "%s is longer than the limit of %zu bytes",
                            known->name, longest);
        xmlref_request_set(asked, option, xmlref_string_of(""));
        asked->refused |= bit_of(option);
    } else {
        xmlref_request_set(asked, option, attribute->value);
        if (known->traits & PATH && asked->values[option])
            confine(asked, option, allowed);
    }
    return !(known->traits & SECRET);
}

const char *xmlref_request_source(const request *asked)
{
    const char *const *values = asked->values;
    return values[OPTION(URI)]   ? values[OPTION(URI)]
           : values[OPTION(URL)] ? values[OPTION(URL)]
                                 : values[OPTION(FILENAME)];
}

static bool is_offered(const request *asked, const request *parent, xmlref_fetch_option option)
{
    unsigned traits = fetch_options[option].traits;
    const char *list = asked->values[OPTION(INHERIT)];
    /* A fetched document stays under the limits and the route of the request that brought it. */
    if (option == OPTION(INHERIT) || (asked->only_origin && (traits & (LOCAL | BOUND)) == LOCAL))
        return true;
    list = list ? list : parent->values[OPTION(INHERIT)];
    return list ? is_listed(list, xmlref_string_of(fetch_options[option].name))
                : traits & INHERITED;
}

static bool names_host(const char *headers)
{
    for (const char *p = headers; p && *(p += strspn(p, "\n\t ")); p += strcspn(p, "\n"))
        if (starts_with(p, "Host:"))
            return true;
    return false;
}

static bool agree_on(const request *one, const request *other, xmlref_fetch_option option)
{
    const char *first = one->values[option], *second = other->values[option];
    return first == second || (first && second && strcmp(first, second) == 0);
}

/* A credential goes only where its owner would send it: to one origin, by way of one proxy, and on
 * the word of the same authorities. A Host header would take it to another site at that address. */
static bool may_have(const request *asked, const request *owner, xmlref_fetch_option option)
{
    if (!(fetch_options[option].traits & BOUND))
        return option != OPTION(PROXY_USER_PASSWORD) || agree_on(asked, owner, OPTION(PROXY));
    const char *headers = asked->values[OPTION(HEADERS)];
    return same_origin(asked->origin, owner->origin) && agree_on(asked, owner, OPTION(PROXY)) &&
           agree_on(asked, owner, OPTION(SSL_CA_CERT)) &&
           (headers == owner->values[OPTION(HEADERS)] || !names_host(headers));
}

static void borrow(request *asked, const request *owner, xmlref_fetch_option option)
{
    if (asked->values[option] || !owner->values[option] || !may_have(asked, owner, option))
        return;
    asked->values[option] = owner->values[option];
    asked->refused |= owner->refused & bit_of(option);
}

/* Credentials are filled in apart, once the origin and the proxy are known. */
static void fill_in(request *asked, const request *parent, const request *defaults,
                    bool credentials)
{
    for (xmlref_fetch_option option = 0; option < OPTION(OPTION_COUNT); option++) {
        unsigned traits = fetch_options[option].traits;
        if (traits & UNIQUE || credentials != !!(traits & (BOUND | SECRET)))
            continue;
        if (parent && parent->values[option] && is_offered(asked, parent, option))
            borrow(asked, parent, option);
        if (defaults)
            borrow(asked, defaults, option);
    }
}

/* Each of an element's children gets a copy of its base, so that must be short. A query is part of
 * the result only if the reference is empty. Returns false if the request has failed. */
static bool take_base(request *asked, xmlref_buffer *base, const char *passed,
                      const char *reference)
{
    size_t length = strnlen(passed, LONGEST_BASE + 1);
    const char *query = *reference && *reference != '#' ? memchr(passed, '?', length) : NULL;
    if (!query && length > LONGEST_BASE)
        return xmlref_request_fail(asked, STATUS_MALFORMED_URL,
                                   "the URL that it is relative to is longer than the limit of "
                                   "%d bytes",
                                   LONGEST_BASE);
    return xmlref_buffer_append(base, passed, query ? (size_t)(query - passed) : length) ||
           xmlref_request_out_of_memory(asked);
}

static void resolve(request *asked, address *out, const char *passed, const char *reference)
{
    xmlref_buffer escaped = {0}, base = {0};
    const char *reason =
        xmlref_escape_url(&escaped, reference, asked->values[OPTION(URL_ENCODING)]);
    const char *wanted = text_of(&escaped);
    bool relative = passed && (*wanted == '/' || after_scheme(wanted) == wanted);
    if (reason)
        xmlref_request_fail(asked, STATUS_URL_ENCODING_ERROR, "%s", reason);
    else if ((!relative || take_base(asked, &base, passed, wanted)) &&
             (reason = xmlref_address_parse(out, relative ? text_of(&base) : NULL, wanted)))
        xmlref_request_fail(asked, STATUS_MALFORMED_URL, "%s", reason);
    xmlref_buffer_free(&escaped);
    xmlref_buffer_free(&base);
}

static void locate(request *asked, const char *base)
{
    const char *source = xmlref_request_source(asked);
    if (asked->values[OPTION(BASE_URL)])
        resolve(asked, &asked->base, base, asked->values[OPTION(BASE_URL)]);
    base = asked->base.url ? asked->base.url : base;
    if (source != asked->values[OPTION(FILENAME)])
        resolve(asked, &asked->target, base, source);
    if (source != asked->values[OPTION(FILENAME)] && asked->values[OPTION(FILENAME)])
        xmlref_request_fail(asked, STATUS_FAILED, "it has both a URL and a filename");
    asked->inner_base = asked->base.url || !asked->target.url ? base : asked->target.url;

    const address *home = asked->target.url ? &asked->target : &asked->base;
    asked->origin = home->origin;
    if (!home->user && same_origin(home->origin, asked->base.origin))
        home = &asked->base;
    if (home->user && !asked->values[OPTION(USERNAME)])
        xmlref_request_set(asked, OPTION(USERNAME), xmlref_string_of(home->user));
    if (home->password && !asked->values[OPTION(PASSWORD)])
        xmlref_request_set(asked, OPTION(PASSWORD), xmlref_string_of(home->password));
}

uint64_t xmlref_request_limit(const request *asked, xmlref_fetch_option option)
{
    uint64_t limit = option == OPTION(TIMEOUT)    ? DEFAULT_TIMEOUT
                     : option == OPTION(MAX_SIZE) ? DEFAULT_MAX_SIZE
                                                  : UINT64_MAX;
    if (asked->values[option])
        read_limit(asked->values[option], &limit);
    return limit;
}

bool xmlref_request_chose(const request *asked, xmlref_fetch_option option, const char *choice)
{
    return asked->values[option] && strcasecmp(asked->values[option], choice) == 0;
}

bool xmlref_request_switch(const request *asked, xmlref_fetch_option option)
{
    return asked->values[option] && !is_listed("false 0", xmlref_string_of(asked->values[option]));
}

static bool has_control_character(const char *text, const char *allowed)
{
    for (; *text; text++)
        if (((uint8_t)*text < ' ' || *text == 0x7F) && !strchr(allowed, *text))
            return true;
    return false;
}

/* Returns NULL, or what is wrong. It never quotes the value, which may be a password. */
static const char *find_fault(xmlref_fetch_option option, const char *value)
{
    const struct fetch_option *known = &fetch_options[option];
    xmlref_string word = xmlref_string_of(value);
    uint64_t limit;
    if (option == OPTION(POST_DATA) || option == OPTION(URL) || option == OPTION(URI))
        return NULL;
    if (has_control_character(value, option == OPTION(HEADERS) ? "\n\t" : ""))
        return "has a line break or another control character";
    if (option == OPTION(SSL_VERSION) && starts_with(value, "SSL"))
        return "is refused: SSLv2 and SSLv3 are broken";
    if (option == OPTION(SSL_VERIFY_PEER) && is_listed("false 0", word))
        return "cannot be turned off; ssl-ca-cert names an authority to trust";
    if (known->traits & PATH && !*value)
        return "names no file that may be read";
    /* libcurl would take a path for that of a local socket. */
    if (option == OPTION(PROXY) &&
        strcspn(after_scheme(value), "/") + 1 < strlen(after_scheme(value)))
        return "takes a host and a port, and no path";
    if (!known->argument && *value && !is_listed("true false 1 0", word) &&
        !is_word(word, known->name))
        return "takes true or false";
    if (known->argument && is_listed("MS BYTES SECONDS", xmlref_string_of(known->argument)) &&
        !read_limit(value, &limit))
        return "takes a whole number, or -1 for no limit";
    return NULL;
}

static void check_value(request *asked, xmlref_fetch_option option)
{
    const struct fetch_option *known = &fetch_options[option];
    const char *value = asked->values[option], *fault = find_fault(option, value);
    if (fault)
        xmlref_request_fail(asked, STATUS_FAILED, "%s %s", known->name, fault);
    else if (known->argument && strchr(known->argument, '|') &&
             !is_listed(known->argument, xmlref_string_of(value)))
        xmlref_request_fail(asked, STATUS_FAILED, "%s takes one of %s", known->name,
                            known->argument);
    else
        return;
    asked->refused |= bit_of(option);
}

int xmlref_request_oldest_tls(const request *asked)
{
    return xmlref_request_chose(asked, OPTION(SSL_VERSION), "TLSv1.3") ? 3
           : xmlref_request_chose(asked, OPTION(SSL_VERSION), "TLSv1") ? 0
                                                                       : 2;
}

static bool is_as_strict(const request *asked, const request *caller, xmlref_fetch_option option)
{
    switch (option) {
    case OPTION(TIMEOUT):
    case OPTION(MAX_SIZE):
    case OPTION(CACHE_MAX_AGE):
        return xmlref_request_limit(asked, option) <= xmlref_request_limit(caller, option);
    case OPTION(SSL_VERSION):
        return xmlref_request_oldest_tls(asked) >= xmlref_request_oldest_tls(caller);
    case OPTION(DISABLE_COMPRESSION):
        return xmlref_request_switch(asked, option) >= xmlref_request_switch(caller, option);
    default:
        return agree_on(asked, caller, option);
    }
}

/* What it inherits has been through this already. */
static void obey_caller(request *asked, const request *caller)
{
    for (xmlref_fetch_option option = 0; option < OPTION(OPTION_COUNT); option++) {
        if (!(fetch_options[option].traits & BINDING) || !owns(asked, option) ||
            !caller->values[option] || is_as_strict(asked, caller, option))
            continue;
        xmlref_request_warn(asked, "its %s is ignored: a document may only tighten --%s",
                            fetch_options[option].name, fetch_options[option].name);
        xmlref_request_set(asked, option, xmlref_string_of(caller->values[option]));
    }
}

/* A value is checked once, where it is written, however many requests inherit it. */
static void check(request *asked)
{
    for (xmlref_fetch_option option = 0; option < OPTION(OPTION_COUNT); option++) {
        if (owns(asked, option) && asked->values[option])
            check_value(asked, option);
        else if (asked->refused & bit_of(option))
            xmlref_request_fail(asked, STATUS_FAILED, "the %s that it inherits was refused",
                                fetch_options[option].name);
    }
    if (asked->only_origin && asked->target.url && !same_origin(asked->origin, asked->only_origin))
        xmlref_request_fail(asked, STATUS_FAILED,
                            "a fetched document may fetch only from its own origin, %s",
                            asked->only_origin);
}

void xmlref_request_prepare(request *asked, const char *base, const request *parent,
                            const request *defaults)
{
    if (defaults)
        obey_caller(asked, defaults);
    fill_in(asked, parent, defaults, false);
    locate(asked, base);
    fill_in(asked, parent, defaults, true);
    check(asked);
}

void xmlref_request_free(request *asked)
{
    for (xmlref_fetch_option option = 0; option < OPTION(OPTION_COUNT); option++)
        if (owns(asked, option))
            free((void *)asked->values[option]);
    xmlref_address_free(&asked->target);
    xmlref_address_free(&asked->base);
    xmlref_address_free(&asked->reached);
    xmlref_buffer_free(&asked->parameters);
    xmlref_buffer_free(&asked->text);
    xmlref_buffer_free(&asked->message);
    xmlref_buffer_free(&asked->warnings);
}
