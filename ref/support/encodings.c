/* Names and aliases from IANA's registry of character sets, and other spellings in common use. A
 * label never goes to iconv_open itself, which would accept options such as "//IGNORE". */
#include "encodings.h"

#include <iconv.h>

#include "unicode.h"

/* glibc and GNU libiconv share every other converter's name. glibc's Big5 is its CP950. */
#ifdef _LIBICONV_VERSION
#define MAC_CENTRAL_EUROPE "MACCENTRALEUROPE"
#else
#define MAC_CENTRAL_EUROPE "MAC-CENTRALEUROPE"
#endif

#define TABLE_ROW(name, converter, aliases, family, wider)                                         \
    {                                                                                              \
        name, converter, aliases, family, FORM_STATELESS, ORDER_ANY, wider                         \
    }
#define LEGACY(name, converter, aliases) TABLE_ROW(name, converter, aliases, FAMILY_ASCII, NULL)
#define NARROW(name, converter, aliases, wider)                                                    \
    TABLE_ROW(name, converter, aliases, FAMILY_ASCII, wider)
#define EBCDIC(name, converter, aliases) TABLE_ROW(name, converter, aliases, FAMILY_EBCDIC, NULL)

const encoding xmlref_encodings[] = {
    [UTF_8] = {"UTF-8", NULL, "csUTF8 unicode-1-1-utf-8", FAMILY_ASCII, FORM_UTF8, ORDER_ANY,
               "windows-1252"},
    [UTF_16BE] = {"UTF-16BE", NULL, "csUTF16BE", FAMILY_16, FORM_UTF16, ORDER_1234, NULL},
    [UTF_16LE] = {"UTF-16LE", NULL, "csUTF16LE", FAMILY_16, FORM_UTF16, ORDER_2143, NULL},
    [UTF_32BE] = {"UTF-32BE", NULL, "csUTF32BE UCS-4BE", FAMILY_32, FORM_UTF32, ORDER_1234, NULL},
    [UTF_32LE] = {"UTF-32LE", NULL, "csUTF32LE UCS-4LE", FAMILY_32, FORM_UTF32, ORDER_4321, NULL},
    [UCS_4] = {"ISO-10646-UCS-4", NULL, "UCS-4 csUCS4", FAMILY_32, FORM_UTF32, ORDER_ANY, NULL},
    LEGACY("windows-1252", NULL, "cp1252 x-cp1252 win-1252 cswindows1252"),
    LEGACY("ISO-8859-1", NULL, "latin1 l1 ISO_8859-1:1987 iso-ir-100 IBM819 CP819 csISOLatin1"),
    {"US-ASCII", NULL,
     "ASCII us ANSI_X3.4-1968 ANSI_X3.4-1986 ISO_646.irv:1991 ISO646-US iso-ir-6 IBM367 cp367 "
     "csASCII",
     FAMILY_ASCII, FORM_ASCII, ORDER_ANY, "windows-1252"},
    {"UTF-16", NULL, "csUTF16 u16", FAMILY_16, FORM_UTF16, ORDER_ANY, NULL},
    {"ISO-10646-UCS-2", NULL, "UCS-2 csUnicode", FAMILY_16, FORM_UCS2, ORDER_ANY, NULL},
    {"UCS-2BE", NULL, "", FAMILY_16, FORM_UCS2, ORDER_1234, NULL},
    {"UCS-2LE", NULL, "", FAMILY_16, FORM_UCS2, ORDER_2143, NULL},
    {"UTF-32", NULL, "csUTF32 u32", FAMILY_32, FORM_UTF32, ORDER_ANY, NULL},
    LEGACY("windows-1250", NULL, "cp1250 x-cp1250 win-1250 cswindows1250"),
    LEGACY("windows-1251", NULL, "cp1251 x-cp1251 win-1251 cswindows1251"),
    LEGACY("windows-1253", NULL, "cp1253 x-cp1253 win-1253 cswindows1253"),
    LEGACY("windows-1254", NULL, "cp1254 x-cp1254 win-1254 cswindows1254"),
    LEGACY("windows-1255", NULL, "cp1255 x-cp1255 win-1255 cswindows1255"),
    LEGACY("windows-1256", NULL, "cp1256 x-cp1256 win-1256 cswindows1256"),
    LEGACY("windows-1257", NULL, "cp1257 x-cp1257 win-1257 cswindows1257"),
    LEGACY("windows-1258", NULL, "cp1258 x-cp1258 win-1258 cswindows1258"),
    LEGACY("windows-874", NULL, "cp874 cswindows874"),
    NARROW("Shift_JIS", NULL, "SJIS x-sjis MS_Kanji csShiftJIS", "Windows-31J"),
    LEGACY("Windows-31J", "CP932", "cp932 ms932 windows-932 csWindows31J"),
    NARROW("EUC-JP", NULL,
           "x-euc-jp ujis Extended_UNIX_Code_Packed_Format_for_Japanese csEUCPkdFmtJapanese",
           "eucJP-ms"),
    LEGACY("eucJP-ms", "EUC-JP-MS", ""),
    {"ISO-2022-JP", NULL, "csISO2022JP", FAMILY_ASCII, FORM_STATEFUL, ORDER_ANY, NULL},
    {"ISO-2022-JP-2", NULL, "csISO2022JP2", FAMILY_ASCII, FORM_STATEFUL, ORDER_ANY, NULL},
    {"ISO-2022-KR", NULL, "csISO2022KR", FAMILY_ASCII, FORM_STATEFUL, ORDER_ANY, NULL},
    NARROW("EUC-KR", NULL, "csEUCKR", "windows-949"),
    LEGACY(
        "windows-949", "CP949",
        "cp949 ms949 uhc KS_C_5601-1987 KS_C_5601-1989 KSC_5601 korean iso-ir-149 csKSC56011987"),
    NARROW("GB2312", NULL, "EUC-CN csGB2312", "GB18030"),
    NARROW("GBK", NULL, "CP936 MS936 windows-936 x-gbk csGBK", "GB18030"),
    LEGACY("GB18030", NULL, "csGB18030"),
    NARROW("Big5", "CP950", "cn-big5 csBig5", "Big5-HKSCS"),
    LEGACY("windows-950", "CP950", "cp950 ms950"),
    LEGACY("Big5-HKSCS", NULL, "csBig5HKSCS"),
    LEGACY("ISO-8859-2", NULL, "latin2 l2 ISO_8859-2:1987 iso-ir-101 csISOLatin2"),
    LEGACY("ISO-8859-3", NULL, "latin3 l3 ISO_8859-3:1988 iso-ir-109 csISOLatin3"),
    LEGACY("ISO-8859-4", NULL, "latin4 l4 ISO_8859-4:1988 iso-ir-110 csISOLatin4"),
    LEGACY("ISO-8859-5", NULL, "cyrillic ISO_8859-5:1988 iso-ir-144 csISOLatinCyrillic"),
    LEGACY("ISO-8859-6", NULL,
           "arabic ISO_8859-6:1987 iso-ir-127 ECMA-114 ASMO-708 csISOLatinArabic ISO-8859-6-E "
           "ISO-8859-6-I csISO88596E csISO88596I"),
    LEGACY("ISO-8859-7", NULL,
           "greek greek8 ISO_8859-7:1987 iso-ir-126 ELOT_928 ECMA-118 csISOLatinGreek"),
    LEGACY("ISO-8859-8", NULL,
           "hebrew ISO_8859-8:1988 iso-ir-138 csISOLatinHebrew ISO-8859-8-E ISO-8859-8-I "
           "csISO88598E csISO88598I"),
    LEGACY("ISO-8859-9", NULL, "latin5 l5 ISO_8859-9:1989 iso-ir-148 csISOLatin5"),
    LEGACY("ISO-8859-10", NULL, "latin6 l6 ISO_8859-10:1992 iso-ir-157 csISOLatin6"),
    LEGACY("ISO-8859-11", NULL, ""),
    LEGACY("ISO-8859-13", NULL, "latin7 l7 csISO885913"),
    LEGACY("ISO-8859-14", NULL, "latin8 l8 ISO_8859-14:1998 iso-ir-199 iso-celtic csISO885914"),
    LEGACY("ISO-8859-15", NULL, "Latin-9 l9 csISO885915"),
    LEGACY("ISO-8859-16", NULL, "latin10 l10 ISO_8859-16:2001 iso-ir-226 csISO885916"),
    NARROW("TIS-620", NULL, "csTIS620", "windows-874"),
    LEGACY("KOI8-R", NULL, "csKOI8R"),
    LEGACY("KOI8-U", NULL, "csKOI8U"),
    LEGACY("KOI8-T", NULL, ""),
    LEGACY("PTCP154", "PT154", "PT154 CP154 Cyrillic-Asian csPTCP154"),
    LEGACY("KZ-1048", "RK1048", "RK1048 STRK1048-2002 csKZ1048"),
    LEGACY("hp-roman8", NULL, "roman8 r8 csHPRoman8"),
    LEGACY("macintosh", NULL, "mac MacRoman x-mac-roman csMacintosh"),
    LEGACY("x-mac-cyrillic", "MACCYRILLIC", "MacCyrillic"),
    LEGACY("x-mac-ce", MAC_CENTRAL_EUROPE, "MacCentralEurope x-mac-centraleurroman mac-latin2"),
    LEGACY("IBM437", NULL, "cp437 437 csPC8CodePage437"),
    LEGACY("IBM737", "CP737", "cp737"),
    LEGACY("IBM775", NULL, "cp775 csPC775Baltic"),
    LEGACY("IBM850", NULL, "cp850 850 csPC850Multilingual"),
    LEGACY("IBM852", NULL, "cp852 852 csPCp852"),
    LEGACY("IBM855", NULL, "cp855 855 csIBM855"),
    LEGACY("IBM857", NULL, "cp857 857 csIBM857"),
    LEGACY("IBM860", NULL, "cp860 860 csIBM860"),
    LEGACY("IBM861", NULL, "cp861 861 cp-is csIBM861"),
    LEGACY("IBM862", NULL, "cp862 862 csPC862LatinHebrew"),
    LEGACY("IBM863", NULL, "cp863 863 csIBM863"),
    LEGACY("IBM865", NULL, "cp865 865 csIBM865"),
    LEGACY("IBM866", NULL, "cp866 866 csIBM866"),
    LEGACY("IBM869", NULL, "cp869 869 cp-gr csIBM869"),
    LEGACY("IBM1125", "CP1125", "cp1125"),
    LEGACY("IBM00858", "CP858",
           "cp858 IBM858 CCSID00858 CP00858 PC-Multilingual-850+euro csIBM00858"),
    EBCDIC("IBM037", NULL, "cp037 csIBM037 ebcdic-cp-us ebcdic-cp-ca ebcdic-cp-wt ebcdic-cp-nl"),
    EBCDIC("IBM273", NULL, "cp273 csIBM273"),
    EBCDIC("IBM277", NULL, "cp277 csIBM277 ebcdic-cp-dk ebcdic-cp-no"),
    EBCDIC("IBM278", NULL, "cp278 csIBM278 ebcdic-cp-fi ebcdic-cp-se"),
    EBCDIC("IBM280", NULL, "cp280 csIBM280 ebcdic-cp-it"),
    EBCDIC("IBM284", NULL, "cp284 csIBM284 ebcdic-cp-es"),
    EBCDIC("IBM285", NULL, "cp285 csIBM285 ebcdic-cp-gb"),
    EBCDIC("IBM297", NULL, "cp297 csIBM297 ebcdic-cp-fr"),
    EBCDIC("IBM420", NULL, "cp420 csIBM420 ebcdic-cp-ar1"),
    EBCDIC("IBM424", NULL, "cp424 csIBM424 ebcdic-cp-he"),
    EBCDIC("IBM500", NULL, "cp500 csIBM500 ebcdic-cp-be ebcdic-cp-ch"),
    EBCDIC("IBM870", NULL, "cp870 csIBM870 ebcdic-cp-roece ebcdic-cp-yu"),
    EBCDIC("IBM871", NULL, "cp871 csIBM871 ebcdic-cp-is"),
    EBCDIC("IBM875", NULL, "cp875 csIBM875"),
    EBCDIC("IBM880", NULL, "cp880 csIBM880 EBCDIC-Cyrillic"),
    EBCDIC("IBM1025", NULL, "cp1025 csIBM1025"),
    EBCDIC("IBM1026", NULL, "cp1026 csIBM1026"),
    EBCDIC("IBM1047", NULL, "cp1047 csIBM1047"),
    EBCDIC("IBM01140", "IBM1140", "cp1140 IBM1140 CCSID01140 CP01140 csIBM01140 ebcdic-us-37+euro"),
    EBCDIC("IBM01141", "IBM1141",
           "cp1141 IBM1141 CCSID01141 CP01141 csIBM01141 ebcdic-de-273+euro"),
    EBCDIC("IBM01142", "IBM1142",
           "cp1142 IBM1142 CCSID01142 CP01142 csIBM01142 ebcdic-dk-277+euro ebcdic-no-277+euro"),
    EBCDIC("IBM01143", "IBM1143",
           "cp1143 IBM1143 CCSID01143 CP01143 csIBM01143 ebcdic-fi-278+euro ebcdic-se-278+euro"),
    EBCDIC("IBM01144", "IBM1144",
           "cp1144 IBM1144 CCSID01144 CP01144 csIBM01144 ebcdic-it-280+euro"),
    EBCDIC("IBM01145", "IBM1145",
           "cp1145 IBM1145 CCSID01145 CP01145 csIBM01145 ebcdic-es-284+euro"),
    EBCDIC("IBM01146", "IBM1146",
           "cp1146 IBM1146 CCSID01146 CP01146 csIBM01146 ebcdic-gb-285+euro"),
    EBCDIC("IBM01147", "IBM1147",
           "cp1147 IBM1147 CCSID01147 CP01147 csIBM01147 ebcdic-fr-297+euro"),
    EBCDIC("IBM01148", "IBM1148",
           "cp1148 IBM1148 CCSID01148 CP01148 csIBM01148 ebcdic-international-500+euro"),
    EBCDIC("IBM01149", "IBM1149",
           "cp1149 IBM1149 CCSID01149 CP01149 csIBM01149 ebcdic-is-871+euro"),
};

const size_t xmlref_encoding_count = sizeof xmlref_encodings / sizeof *xmlref_encodings;

/* Compares with a name that ends at a space or a NUL. */
static inline bool is_named(xmlref_string label, const char *name)
{
    if (!label.length || to_lower(*label.data) != to_lower(*name))
        return false;
    for (const char *p = label.data, *end = p + label.length;; p++, name++) {
        while (p < end && (*p == '-' || *p == '_'))
            p++;
        while (*name == '-' || *name == '_')
            name++;
        if (p == end || *name <= ' ')
            return p == end && *name <= ' ';
        if (to_lower(*p) != to_lower(*name))
            return false;
    }
}

const encoding *xmlref_find_encoding(xmlref_string label)
{
    const encoding *end = xmlref_encodings + xmlref_encoding_count;
    for (const encoding *candidate = xmlref_encodings; candidate < end; candidate++)
        if (is_named(label, candidate->name))
            return candidate;
    for (const encoding *candidate = xmlref_encodings; candidate < end; candidate++)
        for (const char *p = candidate->aliases; p && *p; p = strchr(p, ' '))
            if (is_named(label, p += *p == ' '))
                return candidate;
    return NULL;
}
