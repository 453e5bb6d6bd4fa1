#include "cache.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <nettle/sha2.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char first_line[] = "xmlref-cache 1\n";

/* Of a fixed width, since the length is filled in last. */
#define LENGTH_LINE "length %020" PRIu64 "\n"

static bool is_private(const struct stat *status)
{
    return status->st_uid == geteuid() && !(status->st_mode & (S_IRWXG | S_IRWXO));
}

/* Returns NULL, or what is wrong with the folder. */
static const char *make_folder(xmlref_buffer *path, const char *chosen)
{
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (chosen)
        xmlref_buffer_format(path, "%s/fetch/", chosen);
    else if (caches && *caches == '/')
        xmlref_buffer_format(path, "%s/xmlref/fetch/", caches);
    else if (home && *home)
        xmlref_buffer_format(path, "%s/.cache/xmlref/fetch/", home);
    if (!path->length)
        return "HOME is not set";
    for (char *slash = path->data; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(path->data, S_IRWXU) != 0 && errno != EEXIST && access(path->data, F_OK) != 0)
            return strerror(errno);
    }
    struct stat status;
    if (stat(path->data, &status) != 0)
        return strerror(errno);
    return is_private(&status) ? NULL : "other users have access to it";
}

static bool hash_bytes(void *hash, xmlref_string bytes)
{
    sha256_update(hash, bytes.length, (const uint8_t *)bytes.data);
    return true;
}

/* A field that is absent adds nothing, so a new option leaves the names of old entries alone. */
static void hash_field(struct sha256_ctx *hash, const char *name, xmlref_string value)
{
    char label[64];
    if (!value.data)
        return;
    snprintf(label, sizeof label, "%s %zu\n", name, value.length);
    hash_bytes(hash, xmlref_string_of(label));
    hash_bytes(hash, value);
}

/* A certificate counts by its content, since one file name may serve for several. */
static void hash_option(struct sha256_ctx *hash, const request *asked, xmlref_fetch_option option)
{
    xmlref_string value = xmlref_string_of(asked->values[option]);
    uint8_t digest[SHA256_DIGEST_SIZE];
    if (value.data && fetch_options[option].traits & PATH) {
        struct sha256_ctx content;
        sha256_init(&content);
        xmlref_read_file(value.data, hash_bytes, &content);
        sha256_digest(&content, sizeof digest, digest);
        value = (xmlref_string){(const char *)digest, sizeof digest};
    }
    hash_field(hash, fetch_options[option].name, value);
}

static void append_name(xmlref_buffer *path, const request *asked, const outgoing *sent,
                        const xmlref_buffer *cookies)
{
    static const char *const verbs[] = {"GET", "HEAD", "POST"};
    static const xmlref_fetch_option options[] = {OPTION(USERNAME),
                                                  OPTION(PASSWORD),
                                                  OPTION(PROXY),
                                                  OPTION(PROXY_USER_PASSWORD),
                                                  OPTION(SSL_CERT),
                                                  OPTION(SSL_KEY),
                                                  OPTION(SSL_KEY_PASSWORD),
                                                  OPTION(SSL_CA_CERT),
                                                  OPTION(SSL_VERSION),
                                                  OPTION(CONTENT_TYPE),
                                                  OPTION(IGNORE_HTTP_STATUS)};
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    hash_field(&hash, verbs[sent->verb], xmlref_buffer_string(&sent->url));
    hash_field(&hash, sent->soap ? "soap" : "body", xmlref_buffer_string(&sent->body));
    hash_field(&hash, "type", xmlref_string_of(sent->verb == VERB_POST ? sent->body_type : NULL));
    hash_field(&hash, "headers", xmlref_buffer_string(&sent->headers));
    hash_field(&hash, "cookies", xmlref_buffer_string(cookies));
    hash_field(&hash, "only-origin", xmlref_string_of(asked->only_origin));
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        hash_option(&hash, asked, options[i]);
    sha256_digest(&hash, sizeof digest, digest);
    for (size_t i = 0; i < sizeof digest; i++)
        xmlref_buffer_format(path, "%02x", digest[i]);
}

void xmlref_cache_find(cache_entry *entry, const char *folder, request *asked, const outgoing *sent,
                       const xmlref_buffer *cookies)
{
    const char *reason = make_folder(&entry->path, folder);
    if (reason)
        xmlref_request_warn(asked, "the cache %s is not used: %s", text_of(&entry->path), reason);
    else
        append_name(&entry->path, asked, sent, cookies);
    if (reason || entry->path.failed)
        xmlref_buffer_free(&entry->path);
}

typedef struct preamble {
    uint64_t length, created;
} preamble;

/* A field that this release does not know is passed over. */
static void read_field(char *line, preamble *facts, response *answer)
{
    line[strcspn(line, "\n")] = '\0';
    xmlref_string name = {line, strcspn(line, " ")};
    const char *value = line + name.length + (line[name.length] == ' ');
    uint64_t number = strtoull(value, NULL, 10);
    if (is_word(name, "length"))
        facts->length = number;
    else if (is_word(name, "created"))
        facts->created = number;
    else if (is_word(name, "status"))
        answer->http_status = (long)number;
    else if (is_word(name, "redirects"))
        answer->redirects = number;
    else if (is_word(name, "sets-cookies"))
        answer->sets_cookies = number;
    else if (is_word(name, "type-only"))
        answer->type_only = number;
    else if (is_word(name, "url"))
        xmlref_buffer_append_text(&answer->url, value);
    else if (is_word(name, "header") && strstr(value, ": "))
        append_item(&answer->headers, xmlref_string_of(value));
}

/* Returns the offset of the body, or -1. */
static off_t read_preamble(FILE *file, preamble *facts, response *answer)
{
    char *line = NULL;
    size_t size = 0;
    bool good = getline(&line, &size, file) > 0 && strcmp(line, first_line) == 0;
    while (good && (good = getline(&line, &size, file) > 0) && *line != '\n')
        read_field(line, facts, answer);
    free(line);
    return good && !answer->url.failed && !answer->headers.failed ? ftello(file) : -1;
}

int xmlref_cache_open(cache_entry *entry, uint64_t max_age, response *answer)
{
    FILE *file = entry->path.length ? fopen(text_of(&entry->path), "rbe") : NULL;
    if (!file)
        return -1;
    struct stat status;
    preamble facts = {.length = UINT64_MAX};
    uint64_t now = (uint64_t)time(NULL);
    bool ours = fstat(fileno(file), &status) == 0 && is_private(&status);
    off_t start = ours ? read_preamble(file, &facts, answer) : -1;
    bool usable =
        start >= 0 && (uint64_t)(status.st_size - start) == facts.length &&
        (max_age == UINT64_MAX || (facts.created <= now && now - facts.created < max_age));
    int body = usable ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0) : -1;
    fclose(file);
    if (body >= 0)
        lseek(body, start, SEEK_SET);
    return body;
}

void xmlref_cache_begin(cache_entry *entry, request *asked, response *answer)
{
    if (!entry->path.length ||
        !xmlref_buffer_format(&entry->draft_path, "%s.XXXXXX", text_of(&entry->path)))
        return;
    int file = mkostemp(entry->draft_path.data, O_CLOEXEC); /* for its owner alone */
    entry->draft = file < 0 ? NULL : fdopen(file, "wb");
    if (!entry->draft) {
        xmlref_request_warn(asked, "the response is not cached: %s", strerror(errno));
        if (file >= 0 && close(file) == 0)
            unlink(entry->draft_path.data);
        return;
    }
    fprintf(entry->draft,
            "%s" LENGTH_LINE "created %jd\nstatus %ld\nredirects %" PRIu64
            "\nsets-cookies %d\ntype-only %d\nurl %s\n",
            first_line, UINT64_MAX, (intmax_t)time(NULL), answer->http_status, answer->redirects,
            answer->sets_cookies, answer->type_only, text_of(&answer->url));
    for (const char *line = NULL; (line = next_item(&answer->headers, line));)
        fprintf(entry->draft, "header %s\n", line);
    fputc('\n', entry->draft);
}

void xmlref_cache_append(cache_entry *entry, xmlref_string bytes)
{
    if (entry->draft)
        fwrite(bytes.data, 1, bytes.length, entry->draft);
    entry->length += bytes.length;
}

static bool publish(cache_entry *entry)
{
    return fseek(entry->draft, sizeof first_line - 1, SEEK_SET) == 0 &&
           fprintf(entry->draft, LENGTH_LINE, entry->length) > 0 && fflush(entry->draft) == 0 &&
           !ferror(entry->draft) && fdatasync(fileno(entry->draft)) == 0 &&
           rename(entry->draft_path.data, text_of(&entry->path)) == 0;
}

void xmlref_cache_close(cache_entry *entry, request *asked, bool keep)
{
    if (entry->draft) {
        if (keep && publish(entry)) {
            asked->status |= STATUS_CACHED;
        } else {
            if (keep)
                xmlref_request_warn(asked, "the response is not cached: %s", strerror(errno));
            unlink(entry->draft_path.data);
        }
        fclose(entry->draft);
    }
    xmlref_buffer_free(&entry->path);
    xmlref_buffer_free(&entry->draft_path);
    entry->draft = NULL;
}
