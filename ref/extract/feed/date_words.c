#include "date_words.h"

#include "support/array.h"
#include "support/words.h"

static const char *const months[] = {"january",   "february", "march",    "april",
                                     "may",       "june",     "july",     "august",
                                     "september", "october",  "november", "december"};
static const char *const weekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday"};

/* In German, Dutch, the Scandinavian languages, French, Spanish, Italian, Portuguese, Hungarian,
 * Greek, Russian and Chinese. A name that begins another of its month is left out. */
static const char *const other_months[] = {
    "januari jänner janvier enero gennaio janeiro január ιανουαρίου января январь 一月",
    "februari février fevrier febrero febbraio fevereiro február φεβρουαρίου февраля февраль 二月",
    "märz maerz mrz maart mrt mars marts marzo março március μαρτίου μάρ μάώ μαώ марта 三月",
    "avril abril aprile április απριλίου апреля апрель 四月",
    "maio mei maj mayo maggio május μαΐου μάι μαϊ μαι мая май 五月",
    "junio juin giugno junho június ιουνίου ιούν ιον июня июнь 六月",
    "julio juillet luglio julho július ιουλίου ιούλ ιολ июля июль 七月",
    "augustus augusti août aout agosto augusztus αυγούστου αύγ августа 八月",
    ("septembre septiembre setiembre settembre setembro szeptember σεπτεμβρίου сентября сентябрь "
     "九月"),
    "oktober octobre octubre ottobre outubro október οκτωβρίου октября октябрь 十月",
    "novembre noviembre novembro νοεμβρίου νοέ ноября ноябрь 十一月",
    ("dezember desember décembre decembre diciembre dicembre dezembro δεκεμβρίου декабря декабрь "
     "十二月")};

/* Names that mean one zone. IST and BST mean several, and ET and its like depend on the season. */
static const struct {
    char name[5];
    short minutes;
} zones[] = {
    {"z", 0},       {"ut", 0},      {"utc", 0},    {"gmt", 0},    {"est", -300}, {"edt", -240},
    {"cst", -360},  {"cdt", -300},  {"mst", -420}, {"mdt", -360}, {"pst", -480}, {"pdt", -420},
    {"akst", -540}, {"akdt", -480}, {"hst", -600}, {"adt", -180}, {"nst", -210}, {"ndt", -150},
    {"brt", -180},  {"brst", -120}, {"art", -180}, {"wet", 0},    {"west", 60},  {"cet", 60},
    {"cest", 120},  {"met", 60},    {"mest", 120}, {"mez", 60},   {"mesz", 120}, {"eet", 120},
    {"eest", 180},  {"msk", 180},   {"wat", 60},   {"cat", 120},  {"sast", 120}, {"eat", 180},
    {"pkt", 300},   {"ict", 420},   {"wib", 420},  {"sgt", 480},  {"hkt", 480},  {"pht", 480},
    {"awst", 480},  {"jst", 540},   {"kst", 540},  {"acst", 570}, {"acdt", 630}, {"aest", 600},
    {"aedt", 660},  {"nzst", 720},  {"nzdt", 780}};

static uint32_t simplified(uint32_t c, bool before_digit)
{
    switch (c) {
    case 0xA0:
    case 0x202F:
    case 0x3000:
    case 0x2013:
    case 0x2014:
    case '|':
    case '@':
    case '\'':
    case 0x79D2: /* 秒 */
        return ' ';
    case 0x2212:
        return '-';
    case 0xFF1A:
    case 0x6642:
    case 0x65F6:
    case 0x5206: /* ：時时分 */
        return before_digit ? ':' : ' ';
    default:
        return in_range(c, 'A', 'Z') || in_range(c, 0xC0, 0xDE) || in_range(c, 0x391, 0x3AB) ||
                       in_range(c, 0x410, 0x42F)
                   ? c + 0x20
                   : c;
    }
}

void xmlref_simplify_date(char *out, xmlref_string text)
{
    for (const char *p = text.data, *end = p + text.length; p < end;) {
        uint32_t c;
        p = get_utf8(p, &c);
        out = put_utf8(out, simplified(c, p < end && is_digit((uint8_t)*p)));
    }
    *out = '\0';
}

/* A name may be cut short, to three letters. */
static bool abbreviates(xmlref_string word, const char *name)
{
    if (*name != *word.data || strncmp(name, word.data, word.length) != 0)
        return false;
    size_t letters = 0;
    for (size_t i = 0; i < word.length; i++)
        letters += !is_continuation(word.data[i]);
    return letters >= 3 || (uint8_t)name[word.length] <= ' ';
}

static int number_among(xmlref_string word, const char *const *names, int count)
{
    while (count && !abbreviates(word, names[count - 1]))
        count--;
    return count;
}

int xmlref_weekday_named(xmlref_string word)
{
    return number_among(word, weekdays, LENGTH(weekdays));
}

int xmlref_month_named(xmlref_string word)
{
    int found = number_among(word, months, LENGTH(months));
    if (found)
        return found;
    for (int month = 1; month <= (int)LENGTH(other_months); month++) {
        for (const char *name = other_months[month - 1]; name; name = strchr(name, ' ')) {
            if (!abbreviates(word, name += *name == ' '))
                continue;
            if (found && found != month) /* as for "jui" */
                return 0;
            found = month;
        }
    }
    return found;
}

bool xmlref_zone_named(xmlref_string word, int *minutes)
{
    for (size_t i = 0; word.length < sizeof zones->name && i < LENGTH(zones); i++) {
        if (*word.data == *zones[i].name && is_word(word, zones[i].name)) {
            *minutes = zones[i].minutes;
            return true;
        }
    }
    return false;
}
