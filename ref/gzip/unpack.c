#include "unpack.h"

#include "support/unicode.h"

enum { PIECE_SIZE = 64 << 10, GZIP_OR_ZLIB = 32 };

static const char magic[] = GZIP_MAGIC;

static bool fail(unpacker *job, const char *fault)
{
    job->fault = fault;
    return false;
}

static bool inflate_all(unpacker *job, xmlref_string bytes)
{
    z_stream *stream = &job->stream;
    char piece[PIECE_SIZE];
    int window = job->form == PACKING_BARE ? -MAX_WBITS : MAX_WBITS + GZIP_OR_ZLIB;
    if (!job->began && inflateInit2(stream, window) != Z_OK)
        return fail(job, "out of memory");
    for (bool full = false; bytes.length || full;) {
        /* Archivers fill their last block with zeros. */
        if (job->began && !job->unfinished && !*bytes.data) {
            advance(&bytes, 1);
            continue;
        }
        job->began = true;
        stream->next_in = (const Bytef *)bytes.data;
        stream->avail_in = (uInt)bytes.length;
        stream->next_out = (Bytef *)piece;
        stream->avail_out = sizeof piece;
        int code = inflate(stream, Z_NO_FLUSH);
        xmlref_string made = {piece, sizeof piece - stream->avail_out};
        if (code != Z_OK && code != Z_STREAM_END && code != Z_BUF_ERROR)
            return fail(job,
                        code == Z_MEM_ERROR ? "out of memory" : "the compressed data is damaged");
        if (made.length && !job->take(job->user, made))
            return false;
        advance(&bytes, bytes.length - stream->avail_in);
        job->unfinished = code != Z_STREAM_END;
        full = job->unfinished && !stream->avail_out;
        if (!job->unfinished) /* RFC 1952, 2.2: another member may follow */
            inflateReset(stream);
    }
    return true;
}

static bool pass_on(unpacker *job, xmlref_string bytes)
{
    return job->form == PACKING_NONE ? job->take(job->user, bytes) : inflate_all(job, bytes);
}

bool xmlref_unpack(unpacker *job, xmlref_string bytes)
{
    if (bytes.length && job->form == PACKING_UNKNOWN && !job->holds_first_byte) {
        job->holds_first_byte = *bytes.data == magic[0];
        job->form = job->holds_first_byte ? PACKING_UNKNOWN : PACKING_NONE;
        advance(&bytes, job->holds_first_byte);
    }
    if (bytes.length && job->form == PACKING_UNKNOWN) {
        job->form = *bytes.data == magic[1] ? PACKING_WRAPPED : PACKING_NONE;
        if (!pass_on(job, (xmlref_string){magic, 1}))
            return false;
    }
    return !bytes.length || pass_on(job, bytes);
}

bool xmlref_unpack_end(unpacker *job)
{
    if (job->form == PACKING_UNKNOWN && job->holds_first_byte)
        return job->take(job->user, (xmlref_string){magic, 1});
    return !job->unfinished || fail(job, "the compressed data stops before its end");
}

void xmlref_unpacker_free(unpacker *job)
{
    inflateEnd(&job->stream);
}
