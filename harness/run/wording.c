#include "run/wording.h"

#include <math.h>

#include "support/display.h"

enum { WORDS_DIGESTED = 5, FIRST_WORDS = 2, BYTES_SEARCHED = 16 * 1024 };

uint32_t wording_of(xmlref_string message)
{
    uint32_t digest = 0;
    xmlref_string word;
    for (int words = 0; words < WORDS_DIGESTED && next_plain_word(&message, &word); words++)
        for (size_t i = 0; i < word.length; i++)
            digest = 31 * digest + (uint8_t)word.data[i];
    return digest ? digest : 1;
}

void phrasebook_free(phrasebook *book)
{
    xmlref_table_free(&book->own_words);
    xmlref_table_free(&book->wordings);
}

/* Zeros are passed over, which serves for UTF-16. */
static bool has_word(xmlref_string text, xmlref_string word)
{
    size_t length = text.length < BYTES_SEARCHED ? text.length : BYTES_SEARCHED;
    for (size_t start = 0; start < length; start++) {
        size_t matched = 0;
        for (size_t i = start;
             i < length && (text.data[i] == word.data[matched] || (matched && !text.data[i])); i++)
            if (text.data[i] && ++matched == word.length)
                return true;
    }
    return false;
}

void note_words(phrasebook *book, const char *message, const assay_request *input)
{
    xmlref_string rest = xmlref_string_of(message), word;
    for (int words = 0; words < MOST_SHAPE_WORDS && next_plain_word(&rest, &word); words++) {
        size_t *is_own = table_slot(&book->own_words, word);
        *is_own |= words < FIRST_WORDS;
        bool quoted = *is_own || has_word(input->document, word);
        for (size_t i = 0; !quoted && i < input->entity_count; i++)
            quoted = has_word(input->entities[i].bytes, word);
        *is_own |= !quoted;
    }
}

void append_own_words(xmlref_buffer *key, phrasebook *book, const char *message)
{
    xmlref_string rest = xmlref_string_of(message), word;
    for (int words = 0; words < MOST_SHAPE_WORDS && next_plain_word(&rest, &word); words++)
        if (table_get(&book->own_words, word) == 1)
            xmlref_buffer_append_string(key, word);
}

static size_t *count_of(phrasebook *book, uint32_t wording)
{
    return table_slot(&book->wordings, (xmlref_string){(const char *)&wording, sizeof wording});
}

void note_right_rejection(phrasebook *book, uint32_t wording)
{
    ++*count_of(book, wording);
    book->right_rejections++;
}

/* With few right rejections to go by, a parser is taken to have some ten messages. */
double surprise_of(phrasebook *book, uint32_t wording)
{
    static const double usual = 10, most = 100;
    size_t alike = *count_of(book, wording);
    return log(fmin(most, ((double)book->right_rejections + usual) / ((double)alike + 1)));
}
