#include "decompress.h"

enum { PIECE_SIZE = 64 << 10, GZIP_OR_ZLIB = 32, GZIP_FIRST_BYTE = 0x1F };

static bool fail(exchange *hop, const char *message)
{
    return xmlref_request_fail(hop->asked, STATUS_CONTENT_ENCODING_ERROR, "%s", message);
}

static bool begin(decompression *job, exchange *hop, uint8_t first_byte)
{
    bool bare = false;
    job->began = true;
    for (const char *line = NULL; (line = next_item(hop->headers, line));) {
        xmlref_string coding = trimmed(xmlref_string_of(strchr(line, ':') + 1));
        bool of_content = starts_with(line, "Content-Encoding:");
        if ((!of_content && !starts_with(line, "Transfer-Encoding:")) || !coding.length ||
            is_listed(of_content ? "identity none" : "identity chunked", coding))
            continue;
        if (!of_content || job->compressed || !is_listed("gzip x-gzip deflate", coding))
            return fail(hop, "the body's compression is not one layer of gzip or deflate");
        job->compressed = true;
        /* RFC 9110, 8.4.1.2: some servers leave out the zlib wrapper. */
        bare = is_word(coding, "deflate") && (first_byte & 0x0F) != Z_DEFLATED &&
               first_byte != GZIP_FIRST_BYTE;
    }
    return !job->compressed ||
           inflateInit2(&job->stream, bare ? -MAX_WBITS : MAX_WBITS + GZIP_OR_ZLIB) == Z_OK ||
           xmlref_request_out_of_memory(hop->asked);
}

bool xmlref_decompress(decompression *job, exchange *hop, xmlref_string bytes)
{
    z_stream *stream = &job->stream;
    char piece[PIECE_SIZE];
    if (!job->began && !begin(job, hop, (uint8_t)*bytes.data))
        return false;
    if (!job->compressed)
        return hop->take(hop->user, bytes);
    stream->next_in = (const Bytef *)bytes.data;
    stream->avail_in = (uInt)bytes.length;
    do {
        stream->next_out = (Bytef *)piece;
        stream->avail_out = sizeof piece;
        int code = inflate(stream, Z_NO_FLUSH);
        if (code != Z_OK && code != Z_STREAM_END && code != Z_BUF_ERROR)
            return fail(hop, "the body cannot be decompressed");
        if (!hop->take(hop->user, (xmlref_string){piece, sizeof piece - stream->avail_out}))
            return false;
        job->unfinished = code != Z_STREAM_END;
        if (!job->unfinished) /* RFC 1952, 2.2: another member may follow */
            inflateReset(stream);
    } while (stream->avail_in || (job->unfinished && !stream->avail_out));
    return true;
}

void xmlref_decompression_end(decompression *job, exchange *hop, bool whole)
{
    if (whole && job->unfinished)
        fail(hop, "the compressed body stops before its end");
    inflateEnd(&job->stream);
}
