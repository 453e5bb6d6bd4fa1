#include "fuzz/grammar.h"

#include "fuzz/mutator.h"

enum { MOST_SYMBOLS = 24 };

typedef struct choice {
    const char *const *alternatives;
    size_t count;
} choice;

#define LIST(...) ((const char *const[]){__VA_ARGS__})
#define ONE_OF(...)                                                                                \
    {                                                                                              \
        LIST(__VA_ARGS__), sizeof LIST(__VA_ARGS__) / sizeof(const char *)                         \
    }

/* Names are few, so that a reference often meets its declaration. The first alternative of each
 * symbol is the one taken when a piece has grown large, so it must not lead back to the symbol. */
static const choice symbols[128] = {
    /* Names, names of entities, and characters. */
    ['N'] =
        ONE_OF("a", "a", "a", "b", "b", "p:a", "q:a", "p:b", "xmlns", "xmlns:p", "xmlns:q",
               "xml:space", "xml:id", "xml:lang", "xmlns:xml", "xml", "a$U", "$U", "a:b:c", "p:"),
    ['E'] = ONE_OF("e", "e", "e", "f", "f", "g", "lt", "amp", "gt", "quot", "nbsp", "p:e"),
    ['U'] = ONE_OF("\xC3\xA9", "\xC2\x85", "\xC2\xB7", "\xC2\xAA", "\xCC\x80", "\xE2\x80\xA8",
                   "\xE4\xB8\x80", "\xEF\xBB\xBF", "\xEF\xBF\xBD", "\xEF\xBF\xBE",
                   "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF", "\xED\xA0\x80", "\x7F", "\x01"),
    ['S'] = ONE_OF(" ", " ", " ", "\t", "\n", "\r", "\r\n", "  "),
    ['R'] =
        ONE_OF("&$E;", "&$E;", "&#32;", "&#9;", "&#10;", "&#13;", "&#13;&#10;", "&#38;", "&#60;",
               "&#37;$E;", "&#38;#$K;", "&#$K;", "&#x85;", "&#x10FFFF;", "&#xFEFF;", "&#34;"),
    ['K'] = ONE_OF("1", "2", "3", "5", "9", "13", "16", "32", "38", "60", "64", "150"),
    /* Text, values and content. */
    ['T'] = ONE_OF("x", "", "$S", "$R", "$U", "$T$T", "$T$T", "]", "]]", ">", "-", "?", "%$E;"),
    ['V'] = ONE_OF("'x'", "'$T'", "\"$T\"", "'$S$T$S'", "''", "'urn:$N'", "'urn:x'",
                   "'http://www.w3.org/XML/1998/namespace'", "'http://www.w3.org/2000/xmlns/'"),
    ['A'] = ONE_OF(" $N=$V", "$A$A", "$S$N$S=$S$V", " xmlns:p='urn:x'", " xmlns:q='urn:x'",
                   " xmlns='urn:y'"),
    ['C'] = ONE_OF("$T", "$R", "$C$C", "<$N/>", "<$N$A/>", "<b$A/><$N/>", "<a$A>$C</a>",
                   "<b>$C</b$S>", "<![CDATA[$T]]>", "$M"),
    ['M'] = ONE_OF("$S", "<!--$T-->", "<?$N?>", "<?$N$S$T?>"),
    /* Declarations. */
    ['D'] =
        ONE_OF("<!ENTITY $E \"$T\">", "<!ENTITY $E \"$C\">", "<!ENTITY $E $I>", "$D$D", "$M",
               "<!ENTITY $E $I NDATA $N>", "<!ENTITY % $E \"$D\">", "<!ENTITY % $E '$T'>",
               "<!ENTITY % $E $I>", "<!ENTITY % e $I>%e;", "%$E;", "<!ELEMENT $N $P>",
               "<!ATTLIST $N$F>", "<!ATTLIST a$F$F>", "<!NOTATION $N $I>",
               "<!NOTATION $N PUBLIC $V>", "<![INCLUDE[$D]]>", "<![IGNORE[$D]]>", "<![%$E;[$D]]>"),
    ['I'] = ONE_OF("SYSTEM '0'", "SYSTEM '1'", "SYSTEM '2'", "PUBLIC $V '3'", "SYSTEM $V"),
    ['P'] = ONE_OF("ANY", "EMPTY", "(#PCDATA)", "(#PCDATA|$N)*", "($G)", "($G)*"),
    ['G'] = ONE_OF("$N", "$N?", "$G,$G", "$G|$G", "($G)+", "$S$G$S", "%$E;"),
    ['F'] = ONE_OF(" $N CDATA $V", " $N $Y $V", " $N $Y #FIXED $V", " $N $Y #IMPLIED",
                   " $N $Y #REQUIRED"),
    ['Y'] = ONE_OF("NMTOKENS", "NMTOKEN", "ID", "IDREFS", "ENTITY", "(x|$N)", "NOTATION ($N)"),
    ['X'] = ONE_OF("<?xml version='1.0'?>", "<?xml version='1.1'?>", "<?xml encoding='$L'?>",
                   "<?xml version='1.0' standalone='yes'?>", "<?xml version='1.0' encoding='$L'?>",
                   "\xEF\xBB\xBF"),
    ['L'] = ONE_OF("UTF-8", "UTF-16", "UTF-16LE", "UCS-2", "UCS-4", "ISO-8859-1", "US-ASCII",
                   "windows-1252", "Shift_JIS", "ISO-2022-JP", "GB18030", "Big5-HKSCS", "IBM037"),
    /* Settings. */
    ['O'] = ONE_OF("n", "l", "l", "v", "r", "f", "$O$O"),
    ['Z'] =
        ONE_OF("c$K", ("c$K" SETTING_MARK "r$K"), "o$O", "o$O", "m$K", "D$K", "T$K", "A$K", "e$L",
               "ttext/xml; charset=$L", "s0", "x$K", "0$D", "1$D", "1$C", "2$X$C", "3$X$D"),
};

void expand(xmlref_buffer *out, uint64_t *random, const char *pattern)
{
    const char *pending[4 * MOST_SYMBOLS] = {pattern};
    for (size_t depth = 1, used = 0; depth;) {
        const char *text = pending[--depth], *symbol = strchrnul(text, '$');
        xmlref_buffer_append(out, text, (size_t)(symbol - text));
        if (!*symbol)
            continue;
        choice among = symbols[(uint8_t)symbol[1]];
        pending[depth++] = symbol + 2;
        pending[depth++] =
            among.alternatives[++used < MOST_SYMBOLS ? pick(random, among.count) : 0];
    }
}
