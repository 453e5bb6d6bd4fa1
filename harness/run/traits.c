#include "run/traits.h"

#include "run/tokens.h"
#include "support/words.h"

/* The first traits are a token in a construct after another token, where any may be left open. The
 * rest are phrases, each after a letter for its kind. */
enum { TOKEN_TRAITS = CONSTRUCT_COUNT * TOKEN_COUNT * TOKEN_COUNT };
enum {
    SETTING = 's',
    NEED = 'n',
    CHARACTER = 'c',
    SIZE = 'z',
    RULE = 'r',
    FOLDER = 'f',
    WORD = 'w'
};

trait_reader traits_open(void)
{
    trait_reader reader = {.phrases = TABLE, .stamps = BUFFER, .key = BUFFER};
    xmlref_buffer_reserve(&reader.stamps, TOKEN_TRAITS * sizeof reader.input);
    reader.stamps.length = TOKEN_TRAITS * sizeof reader.input;
    memset(reader.stamps.data, 0, reader.stamps.length);
    return reader;
}

void traits_close(trait_reader *reader)
{
    xmlref_table_free(&reader->phrases);
    xmlref_buffer_free(&reader->stamps);
    xmlref_buffer_free(&reader->key);
}

size_t trait_limit(const trait_reader *reader)
{
    return TOKEN_TRAITS + reader->phrases.count;
}

static void add(trait_reader *reader, trait which)
{
    uint32_t *stamp = &ITEMS(&reader->stamps, uint32_t)[which];
    if (*stamp != reader->input)
        PUSH(reader->out, which);
    *stamp = reader->input;
}

static void add_phrase(trait_reader *reader, char kind, xmlref_string text)
{
    reader->key.length = 0;
    PUSH(&reader->key, kind);
    xmlref_buffer_append_string(&reader->key, text);
    size_t *number = table_slot(&reader->phrases, xmlref_buffer_string(&reader->key));
    if (!*number) {
        *number = trait_limit(reader) - 1;
        xmlref_buffer_append(&reader->stamps, &(uint32_t){0}, sizeof(uint32_t));
    }
    add(reader, (trait)*number);
}

static void add_words(trait_reader *reader, char kind, const char *list)
{
    for (xmlref_string word; assay_next_word(&list, &word);)
        add_phrase(reader, kind, word);
}

static trait token_trait(unsigned construct, unsigned before, unsigned kind)
{
    return (construct * TOKEN_COUNT + before) * TOKEN_COUNT + kind;
}

typedef struct token_taker {
    trait_reader *reader;
    placed_token last;
} token_taker;

static void take(void *user, placed_token token)
{
    token_taker *taker = user;
    trait_reader *reader = taker->reader;
    add(reader, token_trait(token.construct, 0, 0));
    add(reader, token_trait(0, 0, token.kind));
    add(reader, token_trait(token.construct, 0, token.kind));
    if (token.class != token.kind) {
        add(reader, token_trait(0, 0, token.class));
        add(reader, token_trait(token.construct, 0, token.class));
    }
    add(reader, token_trait(0, taker->last.class, token.class));
    if (taker->last.construct == token.construct)
        add(reader, token_trait(token.construct, taker->last.class, token.class));
    if (token.character && token.character != taker->last.character)
        add_phrase(reader, CHARACTER,
                   (xmlref_string){(char *)&token.character, sizeof token.character});
    taker->last = token;
}

static void add_bytes(trait_reader *reader, xmlref_string bytes)
{
    read_tokens(bytes, take, &(token_taker){reader, {0}});
    if (bytes.length >= 4 && memchr(bytes.data, 0, 4)) {
        bool big = !bytes.data[0] || bytes.data[0] == '\xFE';
        add_phrase(reader, SETTING, xmlref_string_of("code units of more than a byte"));
        add_phrase(reader, SETTING,
                   xmlref_string_of(big ? "big-endian code units" : "little-endian code units"));
    }
}

static void add_settings(trait_reader *reader, const assay_request *request)
{
    const struct {
        bool holds;
        const char *phrase;
    } settings[] = {{request->chunks || request->units, "input in pieces"},
                    {!request->chunks && !request->units, "input in one piece"},
                    {request->entity_count, "an external entity"},
                    {request->content_type, "a Content-Type"},
                    {request->off, "a choice switched off"},
                    {request->unset, "handlers left unset"},
                    {request->before.data, "a parser that is used again"},
                    {request->after_error, "events watched for after an error"},
                    {request->mode == ASSAY_VALID, "validation"},
                    {request->mode > ASSAY_VALID, "recovery"}};
    for (size_t i = 0; i < LENGTH(settings); i++)
        if (settings[i].holds)
            add_phrase(reader, SETTING, xmlref_string_of(settings[i].phrase));
}

static void add_id(trait_reader *reader, const char *id)
{
    for (const char *word = id, *end; *word; word = end + (*end != '\0')) {
        end = word + strcspn(word, "/.");
        add_phrase(reader, WORD, span(word, end));
        if (*end)
            add_phrase(reader, FOLDER, span(id, end + 1));
    }
}

void traits_read(trait_reader *reader, const test_case *test, const assay_request *request,
                 xmlref_buffer *out)
{
    reader->out = out;
    reader->input++;
    add_settings(reader, request);
    add_bytes(reader, request->document);
    for (size_t i = 0; i < request->entity_count; i++)
        add_bytes(reader, request->entities[i].bytes);
    for (size_t size = 256, whole = case_size(test); size <= whole; size *= 2)
        add_phrase(reader, SIZE, (xmlref_string){(char *)&size, sizeof size});
    add_words(reader, NEED, test->needs);
    add_words(reader, RULE, test->rules);
    add_id(reader, request->id);
}

static void describe_phrase(xmlref_buffer *out, xmlref_string key)
{
    int length = (int)key.length - 1;
    const char *text = key.data + 1;
    uint32_t character;
    size_t size;
    if (*key.data == CHARACTER) {
        memcpy(&character, text, sizeof character);
        xmlref_buffer_format(out, "U+%04X", character);
    } else if (*key.data == SIZE) {
        memcpy(&size, text, sizeof size);
        xmlref_buffer_format(out, "%zu bytes or more", size);
    } else {
        xmlref_buffer_format(out, "%s%.*s%s",
                             *key.data == NEED     ? "the feature "
                             : *key.data == RULE   ? "the rule "
                             : *key.data == FOLDER ? "an id that begins with "
                             : *key.data == WORD   ? "the part "
                                                   : "",
                             length, text, *key.data == WORD ? " in the id" : "");
    }
}

void trait_describe(xmlref_buffer *out, const trait_reader *reader, trait which)
{
    if (which >= TOKEN_TRAITS) {
        describe_phrase(out, xmlref_table_key(&reader->phrases, which - TOKEN_TRAITS));
        return;
    }
    unsigned kind = which % TOKEN_COUNT, before = which / TOKEN_COUNT % TOKEN_COUNT;
    unsigned construct = which / TOKEN_COUNT / TOKEN_COUNT;
    if (kind)
        describe_token(out, kind);
    if (before) {
        xmlref_buffer_append_text(out, " after ");
        describe_token(out, before);
    }
    if (construct)
        xmlref_buffer_format(out, "%s%s", kind ? " in " : "", construct_name(construct));
}

trait_clarity clarity_of(const trait_reader *reader, trait which)
{
    if (which < TOKEN_TRAITS)
        return which / TOKEN_COUNT % TOKEN_COUNT ? TRAIT_INVOLVED : TRAIT_PLAIN;
    char kind = *xmlref_table_key(&reader->phrases, which - TOKEN_TRAITS).data;
    return kind == RULE || kind == FOLDER || kind == WORD ? TRAIT_OBSCURE
           : kind == NEED                                 ? TRAIT_INVOLVED
                                                          : TRAIT_PLAIN;
}
