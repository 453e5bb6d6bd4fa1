/* One exchange, through libcurl. Redirects are left to retrieve.c, because libcurl would take most
 * headers, the client certificate and cookies along to another origin. */
#include "transfer.h"

#include <curl/curl.h>
#include <limits.h>
#include <stdlib.h>

#include "cookies.h"
#include "gzip/unpack.h"

enum {
    MOST_HEADER_BYTES = 256 << 10,
    MOST_HEADER_LINES = 1000, /* curl_easy_nextheader passes over them all for each one */
    RECEIVE_SIZE = 256 << 10
};

/* Negotiate is left out, since it would offer the user's Kerberos identity unasked. */
static const unsigned long authentication = CURLAUTH_BASIC | CURLAUTH_DIGEST | CURLAUTH_NTLM;

typedef struct transfer {
    exchange *hop;
    CURL *curl;
    struct curl_slist *headers;
    CURLcode failure; /* of setting an option, after which it would be unsafe to go on */
    size_t header_bytes, header_lines;
    unpacker body;
    xmlref_buffer jar; /* how the items for this exchange begin, in the list of cookies */
    bool spoke_http, in_headers, collected, stopped;
    char error[CURL_ERROR_SIZE];
} transfer;

#define SET(job, option, value) note(job, curl_easy_setopt((job)->curl, CURLOPT_##option, value))

static void note(transfer *job, CURLcode code)
{
    job->failure = job->failure ? job->failure : code;
}

static size_t count_header(char *line, size_t one, size_t length, void *user)
{
    transfer *job = user;
    bool is_status = length > 5 && starts_with(line, "HTTP/");
    job->spoke_http |= is_status;
    job->in_headers =
        is_status || (job->in_headers && trimmed((xmlref_string){line, length}).length);
    job->hop->sets_cookies |= length > 11 && starts_with(line, "Set-Cookie:");
    job->header_bytes += length;
    if (job->header_bytes <= MOST_HEADER_BYTES && ++job->header_lines <= MOST_HEADER_LINES)
        return one * length;
    xmlref_request_fail(job->hop->asked, STATUS_FAILED,
                        "the headers have more than %d bytes or %d lines", MOST_HEADER_BYTES,
                        MOST_HEADER_LINES);
    job->stopped = true;
    return CURL_WRITEFUNC_ERROR;
}

/* Whether the only way to log in that both sides might know is one that libcurl was built without.
 */
static bool needs_missing_ntlm(const transfer *job)
{
    bool proxy = job->hop->http_status == 407, offered = false;
    if ((!proxy && job->hop->http_status != 401) ||
        curl_version_info(CURLVERSION_NOW)->features & CURL_VERSION_NTLM)
        return false;
    for (const char *line = NULL; (line = next_item(job->hop->headers, line));) {
        if (!starts_with(line, proxy ? "Proxy-Authenticate:" : "WWW-Authenticate:"))
            continue;
        if (strcasestr(line, "Basic") || strcasestr(line, "Digest"))
            return false;
        offered |= strcasestr(line, "NTLM") != NULL;
    }
    return offered;
}

/* Takes the headers of the last response, which is the one after any authentication. */
static void collect_headers(transfer *job)
{
    exchange *hop = job->hop;
    if (job->collected || !job->spoke_http)
        return;
    job->collected = true;
    curl_easy_getinfo(job->curl, CURLINFO_RESPONSE_CODE, &hop->http_status);
    for (struct curl_header *header = NULL;
         (header = curl_easy_nextheader(job->curl, CURLH_HEADER, -1, header));) {
        xmlref_buffer_append(hop->headers, header->name, strcspn(header->name, "\r\n"));
        xmlref_buffer_append_text(hop->headers, ": ");
        append_item(hop->headers, (xmlref_string){header->value, strcspn(header->value, "\r\n")});
    }
    hop->lacks_ntlm = needs_missing_ntlm(job);
}

/* libcurl's own decoding takes a stream that stops short for a whole one, and undoes layer within
 * layer with no regard for the timeout. Returns false if the request has failed. */
static bool read_content_encoding(transfer *job, uint8_t first_byte)
{
    job->body = (unpacker){.form = PACKING_NONE, .take = job->hop->take, .user = job->hop->user};
    for (const char *line = NULL; (line = next_item(job->hop->headers, line));) {
        xmlref_string coding = trimmed(xmlref_string_of(strchr(line, ':') + 1));
        bool of_content = starts_with(line, "Content-Encoding:");
        if ((!of_content && !starts_with(line, "Transfer-Encoding:")) || !coding.length ||
            is_listed(of_content ? "identity none" : "identity chunked", coding))
            continue;
        if (!of_content || job->body.form != PACKING_NONE ||
            !is_listed("gzip x-gzip deflate", coding))
            return xmlref_request_fail(
                job->hop->asked, STATUS_CONTENT_ENCODING_ERROR,
                "the body's compression is not one layer of gzip or deflate");
        /* RFC 9110, 8.4.1.2: some servers leave out the zlib wrapper. */
        bool bare = is_word(coding, "deflate") && (first_byte & 0x0F) != Z_DEFLATED &&
                    first_byte != (uint8_t)GZIP_MAGIC[0];
        job->body.form = bare ? PACKING_BARE : PACKING_WRAPPED;
    }
    return true;
}

static bool decode(transfer *job, xmlref_string bytes)
{
    return (job->body.take || read_content_encoding(job, (uint8_t)*bytes.data)) &&
           xmlref_unpack(&job->body, bytes);
}

static size_t pass_body(char *bytes, size_t one, size_t length, void *user)
{
    transfer *job = user;
    collect_headers(job);
    /* The empty piece comes first, since the compression of an unwanted body does not matter. */
    job->stopped = job->stopped || !job->hop->take(job->hop->user, xmlref_string_of("")) ||
                   (length && !decode(job, (xmlref_string){bytes, length}));
    return job->stopped ? CURL_WRITEFUNC_ERROR : one * length;
}

/* libcurl calls this at least once a second. */
static int watch_for_interrupt(void *user, curl_off_t to_receive, curl_off_t received,
                               curl_off_t to_send, curl_off_t sent)
{
    transfer *job = user;
    (void)to_receive, (void)received, (void)to_send, (void)sent;
    return xmlref_request_interrupted(job->hop->asked, job->hop->interrupted);
}

static void add_header(transfer *job, const char *line)
{
    struct curl_slist *longer = curl_slist_append(job->headers, line);
    job->headers = longer ? longer : job->headers;
    note(job, longer ? CURLE_OK : CURLE_OUT_OF_MEMORY);
}

static void set_headers(transfer *job)
{
    const exchange *hop = job->hop;
    const xmlref_buffer *given = &hop->sent->headers;
    for (const char *line = NULL; (line = next_item(given, line));) {
        xmlref_string name = {line, strcspn(line, ":")};
        /* Any header but these may be a credential. */
        if (!hop->at_home && !is_listed("User-Agent Accept Accept-Language", name))
            continue;
        /* RFC 9110, 15.4: a redirect that drops the body drops what describes it. */
        if (hop->verb != hop->sent->verb &&
            (starts_with(line, "Content-") || is_listed("Digest Last-Modified SOAPAction", name)))
            continue;
        if (is_word(name, "Cookie")) /* as an option, it is merged with the collected ones */
            SET(job, COOKIE, find_header(given, "Cookie"));
        else
            add_header(job, line);
    }
    if (hop->verb == VERB_POST) {
        char type[64];
        snprintf(type, sizeof type, "Content-Type: %s", hop->sent->body_type);
        if (!find_header(given, "Content-Type"))
            add_header(job, type);
        if (hop->sent->soap && !find_header(given, "SOAPAction"))
            add_header(job, "SOAPAction: \"\"");
    }
    if (!xmlref_request_switch(hop->asked, OPTION(DISABLE_COMPRESSION)))
        SET(job, ACCEPT_ENCODING, "deflate, gzip");
    SET(job, HTTP_CONTENT_DECODING, 0L);
    SET(job, USERAGENT, "xmlref/" XMLASSAY_VERSION);
    SET(job, HTTPHEADER, job->headers);
}

static void set_credentials(transfer *job)
{
    const char *const *values = job->hop->asked->values;
    if (values[OPTION(USERNAME)] || values[OPTION(PASSWORD)]) {
        SET(job, HTTPAUTH, authentication);
        SET(job, USERNAME, values[OPTION(USERNAME)] ? values[OPTION(USERNAME)] : "");
        SET(job, PASSWORD, values[OPTION(PASSWORD)] ? values[OPTION(PASSWORD)] : "");
    }
    if (values[OPTION(SSL_CERT)]) {
        SET(job, SSLCERT, values[OPTION(SSL_CERT)]);
        SET(job, SSLCERTTYPE, values[OPTION(SSL_CERT_TYPE)]);
        SET(job, SSLKEY, values[OPTION(SSL_KEY)]);
        SET(job, SSLKEYTYPE, values[OPTION(SSL_KEY_TYPE)]);
        /* Given none, OpenSSL would ask for it on the terminal. */
        SET(job, KEYPASSWD,
            values[OPTION(SSL_KEY_PASSWORD)] ? values[OPTION(SSL_KEY_PASSWORD)] : "");
    }
}

static void set_proxy(transfer *job)
{
    const char *const *values = job->hop->asked->values;
    const char *both = values[OPTION(PROXY_USER_PASSWORD)];
    if (values[OPTION(PROXY)]) {
        SET(job, PROXY, values[OPTION(PROXY)]);
        SET(job, NOPROXY, "");
    }
    /* CURLOPT_PROXYUSERPWD would decode percent signs in the password. */
    if (both) {
        size_t length = strcspn(both, ":");
        char *user = strndup(both, length);
        note(job, user ? CURLE_OK : CURLE_OUT_OF_MEMORY);
        SET(job, PROXYAUTH, authentication);
        SET(job, PROXYUSERNAME, user);
        SET(job, PROXYPASSWORD, both + length + (both[length] == ':'));
        free(user);
    }
    SET(job, SUPPRESS_CONNECT_HEADERS, 1L);
}

_Static_assert(CURL_SSLVERSION_TLSv1_3 == CURL_SSLVERSION_TLSv1_0 + 3, "versions are in order");

static void set_security(transfer *job)
{
    const request *asked = job->hop->asked;
    SET(job, PROTOCOLS_STR, "http,https,ftp,ftps");
    SET(job, SSL_VERIFYPEER, 1L);
    SET(job, SSL_VERIFYHOST, 2L);
    SET(job, SSLVERSION, (long)CURL_SSLVERSION_TLSv1_0 + xmlref_request_oldest_tls(asked));
    SET(job, PROXY_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2);
    if (asked->values[OPTION(SSL_CA_CERT)]) {
        SET(job, CAINFO, asked->values[OPTION(SSL_CA_CERT)]);
        SET(job, CAPATH, (char *)NULL);
    }
    /* An FTP server cannot send the data connection to another host, or leave it in the clear. */
    SET(job, FTP_SKIP_PASV_IP, 1L);
    if (starts_with(job->hop->place->url, "ftps:"))
        SET(job, USE_SSL, (long)CURLUSESSL_ALL);
}

static void set_transfer(transfer *job)
{
    const exchange *hop = job->hop;
    SET(job, URL, hop->place->url);
    SET(job, ERRORBUFFER, job->error);
    SET(job, NOSIGNAL, 1L);
    SET(job, QUICK_EXIT, 1L); /* or else a timeout would wait for a stalled name lookup */
    SET(job, TIMEOUT_MS, hop->time_left > INT_MAX ? 0L : (long)hop->time_left);
    SET(job, BUFFERSIZE, (long)RECEIVE_SIZE);
    SET(job, HEADERFUNCTION, count_header);
    SET(job, HEADERDATA, job);
    SET(job, WRITEFUNCTION, pass_body);
    SET(job, WRITEDATA, job);
    SET(job, XFERINFOFUNCTION, watch_for_interrupt);
    SET(job, XFERINFODATA, job);
    SET(job, NOPROGRESS, 0L);
    SET(job, NOBODY, (long)(hop->verb == VERB_HEAD));
    if (hop->verb == VERB_POST) {
        SET(job, POSTFIELDSIZE_LARGE, (curl_off_t)hop->sent->body.length);
        SET(job, POSTFIELDS, xmlref_buffer_string(&hop->sent->body).data);
    }
}

/* The cookie in an item of the list if it came from this origin by this proxy, or else NULL. */
static const char *cookie_of(transfer *job, const char *item)
{
    return strncmp(item, text_of(&job->jar), job->jar.length) == 0 ? item + job->jar.length : NULL;
}

/* libcurl applies the paths and the dates, but never sees the cookies of another origin. */
static void load_cookies(transfer *job)
{
    const char *proxy = job->hop->asked->values[OPTION(PROXY)];
    if (!xmlref_buffer_format(&job->jar, "%s%s%s\n", job->hop->place->origin, proxy ? " " : "",
                              proxy ? proxy : ""))
        note(job, CURLE_OUT_OF_MEMORY);
    SET(job, COOKIELIST, "ALL");
    SET(job, COOKIEFILE, "");
    for (const char *item = NULL; (item = next_item(job->hop->cookies, item));)
        if (cookie_of(job, item))
            SET(job, COOKIELIST, cookie_of(job, item));
}

static void save_cookies(transfer *job)
{
    xmlref_buffer *old = job->hop->cookies, cookies = {0};
    struct curl_slist *lines = NULL;
    curl_easy_getinfo(job->curl, CURLINFO_COOKIELIST, &lines);
    for (const char *item = NULL; (item = next_item(old, item));)
        if (!cookie_of(job, item))
            append_item(&cookies, xmlref_string_of(item));
    for (const struct curl_slist *line = lines; line; line = line->next) {
        xmlref_buffer_append_text(&cookies, text_of(&job->jar));
        append_item(&cookies, xmlref_string_of(line->data));
    }
    curl_slist_free_all(lines);
    xmlref_buffer_free(old);
    *old = cookies;
    xmlref_trim_cookies(old, job->hop->asked);
}

static unsigned status_of(transfer *job, CURLcode code)
{
    curl_off_t looked_up = 0, began = 0;
    curl_easy_getinfo(job->curl, CURLINFO_NAMELOOKUP_TIME_T, &looked_up);
    curl_easy_getinfo(job->curl, CURLINFO_PRETRANSFER_TIME_T, &began);
    switch (code) {
    case CURLE_OPERATION_TIMEDOUT:
        /* libcurl 8 gives a time even to a lookup that has not ended. */
        return (looked_up || began) && !starts_with(job->error, "Resolving") ? STATUS_TIMEOUT
                                                                             : STATUS_DNS_TIMEOUT;
    case CURLE_URL_MALFORMAT:
        return STATUS_MALFORMED_URL;
    case CURLE_BAD_CONTENT_ENCODING: /* of too many layers */
        return STATUS_CONTENT_ENCODING_ERROR;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_PROXY:
        return STATUS_CONNECTION_FAILED;
    default:
        return STATUS_FAILED;
    }
}

static void explain(transfer *job, CURLcode code)
{
    /* libcurl quotes a proxy that it cannot use, password and all. */
    bool usable = *job->error && !strchr(job->error, '@');
    xmlref_request_fail(job->hop->asked, status_of(job, code), "%s%s",
                        usable ? job->error : curl_easy_strerror(code),
                        code == CURLE_OPERATION_TIMEDOUT ? "; timeout raises the limit" : "");
}

static void perform(transfer *job)
{
    set_transfer(job);
    set_security(job);
    set_proxy(job);
    set_headers(job);
    if (job->hop->at_home)
        set_credentials(job);
    load_cookies(job);
    CURLcode code = job->failure ? job->failure : curl_easy_perform(job->curl);
    collect_headers(job);
    if (job->hop->sets_cookies)
        save_cookies(job);
    if (code && !job->stopped)
        explain(job, code);
    if (!code && job->in_headers) /* libcurl takes this for an empty body */
        xmlref_request_fail(job->hop->asked, STATUS_FAILED, "the response stops in its headers");
    if (!code)
        xmlref_unpack_end(&job->body);
    if (job->body.fault)
        xmlref_request_fail(job->hop->asked, STATUS_CONTENT_ENCODING_ERROR, "%s", job->body.fault);
    xmlref_unpacker_free(&job->body);
    xmlref_buffer_free(&job->jar);
    if (job->hop->cookies->failed || job->hop->headers->failed)
        xmlref_request_out_of_memory(job->hop->asked);
}

void xmlref_transfer(connections **kept, exchange *hop)
{
    const char *const *values = hop->asked->values;
    /* A handle remembers authenticated connections and TLS sessions, so these share none. */
    bool alone = values[OPTION(USERNAME)] || values[OPTION(PASSWORD)] || values[OPTION(SSL_CERT)] ||
                 values[OPTION(SSL_CA_CERT)] || values[OPTION(PROXY)] ||
                 values[OPTION(PROXY_USER_PASSWORD)];
    transfer job = {.hop = hop, .curl = alone || !*kept ? curl_easy_init() : (CURL *)*kept};
    if (!job.curl) {
        xmlref_request_out_of_memory(hop->asked);
        return;
    }
    perform(&job);
    /* The handle must keep no pointer to this transfer: closing a connection can use callbacks. */
    curl_easy_setopt(job.curl, CURLOPT_COOKIEFILE, (char *)NULL);
    curl_easy_reset(job.curl);
    curl_slist_free_all(job.headers);
    if (alone || !is_http(hop->place)) {
        *kept = alone ? *kept : NULL;
        curl_easy_cleanup(job.curl);
    } else {
        *kept = (connections *)job.curl;
    }
}

void xmlref_connections_free(connections *kept)
{
    curl_easy_cleanup((CURL *)kept);
}
