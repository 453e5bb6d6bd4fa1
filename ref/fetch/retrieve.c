#include "retrieve.h"

#include <inttypes.h>
#include <unistd.h>

enum { MOST_REDIRECTS = 10, META_REACH = 32 << 10 };

static bool receive(retrieval *job, xmlref_string bytes)
{
    const char *base = job->asked->target.origin ? text_of(&job->base) : NULL;
    job->stopped = !job->receive(job->user, base, job->content_type, bytes);
    return !job->stopped;
}

/* Adds to a count of bytes, unless that would pass max-size. */
static bool count_bytes(request *asked, uint64_t *count, size_t more)
{
    uint64_t limit = xmlref_request_limit(asked, OPTION(MAX_SIZE));
    if (more <= limit - *count) {
        *count += more;
        return true;
    }
    asked->outcome.too_large = true;
    return xmlref_request_fail(
        asked, STATUS_FAILED,
        "the data is larger than %" PRIu64 " bytes; max-size raises the limit", limit);
}

static bool take_unpacked(void *user, xmlref_string bytes)
{
    retrieval *job = user;
    return count_bytes(job->asked, &job->asked->outcome.body_length, bytes.length) &&
           receive(job, bytes);
}

/* Passes a piece of the body on, after an empty one at the first call. A body that is a gzip file
 * is unpacked, unless its bytes are wanted as they are, and max-size holds both before and after.
 */
static bool deliver(void *user, xmlref_string bytes)
{
    retrieval *job = user;
    request *asked = job->asked;
    if (xmlref_request_interrupted(asked, job->interrupted))
        return false;
    if (!job->began) {
        bool raw = xmlref_request_switch(asked, OPTION(ENCODE));
        job->began = true;
        job->body = (unpacker){
            .form = raw ? PACKING_NONE : PACKING_UNKNOWN, .take = take_unpacked, .user = job};
        job->content_type = asked->values[OPTION(CONTENT_TYPE)];
        if (!job->content_type)
            job->content_type = find_header(&job->answer.headers, "Content-Type");
        receive(job, xmlref_string_of(""));
    }
    if (job->stopped || !count_bytes(asked, &job->packed_length, bytes.length))
        return false;
    xmlref_cache_append(&job->entry, bytes);
    return xmlref_unpack(&job->body, bytes);
}

static void read_local(retrieval *job, const char *name)
{
    xmlref_buffer path = {0};
    const char *reason = xmlref_confine(job->allowed, name, &path);
    int error = reason ? 0 : xmlref_read_file(text_of(&path), deliver, job);
    if (reason || error)
        xmlref_request_fail(job->asked, STATUS_FAILED, "%s", reason ? reason : strerror(error));
    xmlref_buffer_free(&path);
}

static void forget(response *answer)
{
    xmlref_buffer_free(&answer->url);
    xmlref_buffer_free(&answer->headers);
    *answer = (response){0};
}

static void set_base(retrieval *job, const char *url)
{
    job->base.length = 0;
    xmlref_buffer_append(&job->base, url, strcspn(url, "?"));
}

static bool read_saved(retrieval *job)
{
    request *asked = job->asked;
    int file = xmlref_cache_open(&job->entry, xmlref_request_limit(asked, OPTION(CACHE_MAX_AGE)),
                                 &job->answer);
    bool usable = file >= 0 && !(job->answer.sets_cookies && job->cookies_wanted) &&
                  !(job->answer.type_only && xmlref_request_switch(asked, OPTION(STORE_HEADERS)));
    set_base(job, job->answer.redirects ? text_of(&job->answer.url) : asked->target.url);
    int error = usable ? xmlref_read_pieces(file, deliver, job) : 0;
    if (error)
        xmlref_request_fail(asked, STATUS_FAILED, "the cache: %s", strerror(error));
    if (file >= 0)
        close(file);
    if (usable)
        asked->status |= STATUS_CACHED;
    else
        forget(&job->answer);
    return usable;
}

/* What is to become of the body of one response. */
typedef enum verdict { UNDECIDED, HOLD, ACCEPT, REDIRECT, REFRESH, REJECT } verdict;

typedef struct visit {
    retrieval *job;
    exchange hop;
    verdict verdict;
    xmlref_buffer headers, held, location;
    address next;
} visit;

static bool is_redirect(long status)
{
    return (status >= 301 && status <= 303) || status == 307 || status == 308;
}

/* Any header may be a secret, so only the one that is needed is kept unless all are asked for. Even
 * then, cookies and the credentials in a URL are not for the output or the cache. */
static void keep_headers(visit *at)
{
    xmlref_buffer *kept = &at->job->answer.headers;
    at->job->answer.type_only = !xmlref_request_switch(at->job->asked, OPTION(STORE_HEADERS));
    for (const char *line = NULL; (line = next_item(&at->headers, line));) {
        xmlref_string name = {line, strcspn(line, ":")};
        if (at->job->answer.type_only && !is_word(name, "Content-Type"))
            continue;
        if (is_listed("Location Content-Location", name)) {
            xmlref_buffer_append(kept, line, name.length + 2);
            xmlref_redact_url(kept, line + name.length + 2);
            append_item(kept, xmlref_string_of(""));
        } else if (!is_listed("Set-Cookie Set-Cookie2 Authorization Authentication-Info "
                              "Proxy-Authentication-Info Refresh",
                              name)) {
            append_item(kept, xmlref_string_of(line));
        }
    }
}

static bool accept_body(visit *at)
{
    retrieval *job = at->job;
    long status = at->hop.http_status;
    at->verdict = ACCEPT;
    job->answer.sets_cookies |= at->hop.sets_cookies;
    keep_headers(at);
    if (xmlref_request_switch(job->asked, OPTION(CACHE_WRITE)) && status < 300)
        xmlref_cache_begin(&job->entry, job->asked, &job->answer);
    return deliver(job, xmlref_buffer_string(&at->held));
}

/* Resolves `location`. Returns NULL, or why it is no URL. */
static const char *find_next(visit *at)
{
    xmlref_buffer escaped = {0};
    const char *reason = xmlref_escape_url(&escaped, text_of(&at->location), NULL);
    xmlref_address_free(&at->next);
    reason =
        reason ? reason : xmlref_address_parse(&at->next, at->hop.place->url, text_of(&escaped));
    xmlref_buffer_free(&escaped);
    return reason;
}

/* A page that refreshes itself is not redirecting. */
static bool leads_elsewhere(visit *at)
{
    bool elsewhere = find_next(at) || strcmp(at->next.url, at->hop.place->url) != 0;
    at->location.length = elsewhere ? at->location.length : 0;
    return elsewhere;
}

static const char *type_of(visit *at)
{
    const char *type = at->job->asked->values[OPTION(CONTENT_TYPE)];
    type = type ? type : find_header(&at->headers, "Content-Type");
    return type ? type : "";
}

static verdict judge_headers(visit *at)
{
    request *asked = at->job->asked;
    long status = at->job->answer.http_status = at->hop.http_status;
    const char *location = find_header(&at->headers, "Location");
    const char *refresh = find_header(&at->headers, "Refresh");
    bool asked_for_part = at->hop.at_home && find_header(&at->hop.sent->headers, "Range");
    verdict found = ACCEPT;
    if (is_redirect(status) && location) {
        xmlref_buffer_append_text(&at->location, location);
        found = REDIRECT;
    } else if (status >= 300 || (status == 206 && !asked_for_part)) {
        found = REJECT;
    } else if (refresh && xmlref_refresh_target(xmlref_string_of(refresh), &at->location) &&
               leads_elsewhere(at)) {
        found = REFRESH;
    } else if (status && (starts_with(type_of(at), "text/html") ||
                          starts_with(type_of(at), "application/xhtml+xml"))) {
        found = HOLD;
    }
    if (xmlref_request_switch(asked, OPTION(IGNORE_HTTP_STATUS))) {
        asked->status |= found == REDIRECT || found == REFRESH ? STATUS_NOT_REDIRECTED : 0;
        return ACCEPT;
    }
    if (found == REJECT)
        xmlref_request_fail(
            asked, STATUS_HTTP_ERROR, "the server answered with status %ld%s", status,
            at->hop.lacks_ntlm ? "; it asks for NTLM, which this libcurl lacks" : "");
    return found;
}

static bool judge_page(visit *at)
{
    xmlref_options options = {.content_type = type_of(at),
                              .encoding = at->job->asked->values[OPTION(ENCODING)]};
    xmlref_string start = xmlref_buffer_string(&at->held);
    start.length = start.length < META_REACH ? start.length : META_REACH;
    if (at->held.failed)
        return xmlref_request_out_of_memory(at->job->asked);
    if (!xmlref_meta_refresh_target(start, &options, &at->location) || !leads_elsewhere(at))
        return accept_body(at);
    at->verdict = REFRESH;
    return false;
}

static bool take_body(void *user, xmlref_string bytes)
{
    visit *at = user;
    if (at->verdict == UNDECIDED && (at->verdict = judge_headers(at)) == ACCEPT && !accept_body(at))
        return false;
    if (at->verdict != HOLD)
        return at->verdict == ACCEPT && deliver(at->job, bytes);
    xmlref_buffer_append_string(&at->held, bytes);
    return (at->held.length < META_REACH && !at->held.failed) || judge_page(at);
}

static bool refuse_downgrade(visit *at)
{
    xmlref_buffer shown = {0};
    xmlref_redact_url(&shown, at->next.url);
    xmlref_request_fail(at->job->asked, STATUS_NOT_REDIRECTED,
                        "the redirect to %s is refused, since it leads from https to http",
                        text_of(&shown));
    xmlref_buffer_free(&shown);
    return false;
}

/* Decides whether to go on to `next`, and with which verb. */
static bool may_redirect(visit *at, http_verb *next_verb)
{
    request *asked = at->job->asked;
    long status = at->hop.http_status;
    const char *reason = find_next(at);
    if (*next_verb == VERB_POST && (at->verdict == REFRESH || status < 307))
        *next_verb = VERB_GET;
    if (reason || !is_http(&at->next))
        reason = "a redirect may lead only to a well-formed http or https URL";
    else if (starts_with(at->hop.place->url, "https:") && starts_with(at->next.url, "http:"))
        return refuse_downgrade(at);
    else if (asked->only_origin && !same_origin(at->next.origin, asked->only_origin))
        reason = "a fetched document's request may not be redirected to another origin";
    else if (*next_verb == VERB_POST && !same_origin(at->next.origin, at->hop.place->origin))
        reason = "the body may hold a password, so it is not posted again to another origin";
    if (reason)
        return xmlref_request_fail(asked, STATUS_NOT_REDIRECTED, "%s", reason);
    if (at->job->answer.redirects == MOST_REDIRECTS)
        return xmlref_request_fail(asked, STATUS_TOO_DEEP, "more than %d redirects",
                                   MOST_REDIRECTS);
    at->job->answer.redirects++;
    return true;
}

/* Makes one exchange. If that leads to another, changes `place` and `verb` and returns true. */
static bool visit_once(retrieval *job, const outgoing *sent, address *place, http_verb *verb,
                       uint64_t time_left)
{
    request *asked = job->asked;
    visit at = {.job = job};
    at.hop = (exchange){.asked = asked,
                        .sent = sent,
                        .place = place,
                        .verb = *verb,
                        .at_home = same_origin(place->origin, asked->origin),
                        .time_left = time_left,
                        .cookies = job->cookies,
                        .interrupted = job->interrupted,
                        .take = take_body,
                        .user = &at,
                        .headers = &at.headers};
    set_base(job, place->url);
    job->answer.url.length = 0;
    xmlref_redact_url(&job->answer.url, text_of(&job->base));
    xmlref_transfer(job->kept, &at.hop);
    job->answer.http_status = at.hop.http_status;
    job->answer.sets_cookies |= at.hop.sets_cookies;
    if (at.verdict == UNDECIDED && !asked->outcome.failed)
        take_body(&at, xmlref_string_of(""));
    if (at.verdict == HOLD && asked->outcome.failed)
        accept_body(&at);
    else if (at.verdict == HOLD)
        judge_page(&at);
    bool again = (at.verdict == REDIRECT || at.verdict == REFRESH) && !asked->outcome.failed &&
                 may_redirect(&at, verb);
    xmlref_address_free(place);
    *place = at.next;
    xmlref_buffer_free(&at.headers);
    xmlref_buffer_free(&at.held);
    xmlref_buffer_free(&at.location);
    return again;
}

static void read_remote(retrieval *job, outgoing *sent)
{
    request *asked = job->asked;
    uint64_t limit = xmlref_request_limit(asked, OPTION(TIMEOUT)), start = xmlref_milliseconds();
    address place = {0};
    http_verb verb = sent->verb;
    const char *reason = xmlref_address_parse(&place, NULL, text_of(&sent->url));
    if (reason)
        xmlref_request_fail(asked, STATUS_MALFORMED_URL, "%s", reason);
    for (bool again = !reason; again;) {
        uint64_t spent = xmlref_milliseconds() - start;
        again = spent < limit ? visit_once(job, sent, &place, &verb, limit - spent)
                              : xmlref_request_fail(asked, STATUS_TIMEOUT,
                                                    "no time is left; timeout raises the limit");
    }
    xmlref_address_free(&place);
}

void xmlref_retrieve(retrieval *job)
{
    request *asked = job->asked;
    outgoing sent = {0};
    bool read = xmlref_request_switch(asked, OPTION(CACHE_READ));
    if (!asked->target.origin) {
        read_local(job, asked->target.path ? asked->target.path : asked->values[OPTION(FILENAME)]);
    } else if (xmlref_compose(asked, &sent)) {
        if (read || xmlref_request_switch(asked, OPTION(CACHE_WRITE)))
            xmlref_cache_find(&job->entry, job->cache_folder, asked, &sent, job->cookies);
        if (!read || !read_saved(job))
            read_remote(job, &sent);
    }
    xmlref_outgoing_free(&sent);
    if (job->answer.url.failed || job->answer.headers.failed || job->base.failed)
        xmlref_request_out_of_memory(asked);
    if (!asked->outcome.failed && !job->body.fault && deliver(job, xmlref_string_of("")))
        xmlref_unpack_end(&job->body);
    if (job->body.fault)
        xmlref_request_fail(asked, STATUS_CONTENT_ENCODING_ERROR, "%s", job->body.fault);
    bool whole = !asked->outcome.failed && !job->stopped;
    if (!(asked->status & STATUS_CACHED) && (whole || asked->outcome.body_length))
        asked->status |= whole ? STATUS_FETCHED : STATUS_PARTIALLY_FETCHED;
    asked->status |= job->answer.redirects ? STATUS_REDIRECTED : 0;
    asked->outcome.http_status = job->answer.http_status;
    asked->outcome.depth += job->answer.redirects;
}

void xmlref_retrieval_settle(retrieval *job)
{
    xmlref_cache_close(&job->entry, job->asked, !job->asked->outcome.failed && !job->stopped);
}

void xmlref_retrieval_free(retrieval *job)
{
    xmlref_buffer_free(&job->base);
    xmlref_unpacker_free(&job->body);
    forget(&job->answer);
}
