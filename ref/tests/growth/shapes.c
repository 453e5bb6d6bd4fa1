#include "shapes.h"

shape xml_shapes[] = {
    /* One huge token of each kind */
    {"<a", "aaaaaaaa", "/>"},
    {"<a b='", "value>&amp;\t", "'/>"},
    {"<a", "        ", "/>"},
    {"<a></a", "        ", ">"},
    {"<a><!--", "a > b - c", "--></a>"},
    {"<a><?p ", "a > b ? c", "?></a>"},
    {"<a><![CDATA[", "]]]]]]]]", "]]></a>"},
    {"<a>", "]]]]]]]]", "</a>"},
    {"<a>&#", "00000000", "65;</a>"},
    {"<?xml version='1.0'", "        ", "?><a/>"},
    {"<!DOCTYPE a SYSTEM '", "a>b<c>d/", "'><a/>"},
    {"<!DOCTYPE a PUBLIC '", "public  ", "' ''><a/>"},
    {"<!DOCTYPE a [<!ENTITY e '", "<b>&#65;", "'>]><a/>"},
    {"<!DOCTYPE a [<!ELEMENT a (a", "|e@", ")>]><a/>"},
    {"<!DOCTYPE a [<!ATTLIST a b (a", "|e@", ") #IMPLIED>]><a/>"},
    {"<!DOCTYPE a [<!ENTITY e '", "xxxxxxxx",
     "'>]><a b='&e;&e;>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>'/>"},
    /* Many of each thing */
    {"<a", " a@='>'", "/>"},
    {"<a", " a@a@a=''", "/>"},
    {"<a", " xmlns:p@='u@' p@:a=''", "/>"},
    {"<a xmlns:p='", "uuuuuuuu", "'", " p:a@=''", "/>"},
    {"<a", " xmlns:p@='u'", ">", "<p@:b/>", "</a>"},
    {"<!DOCTYPE a [<!ATTLIST a", " a@ CDATA 'v'", ">]><a", " a@=''", "/>"},
    {"<!DOCTYPE a [<!ATTLIST b", " a@ ID #IMPLIED", ">]><a>", "<b/>", "</a>"},
    {"<!DOCTYPE a [", "<!ENTITY e@ 'v'><!ATTLIST e@ a CDATA 'v'>", "]><a>", "<e@>&e@;</e@>",
     "</a>"},
    {"", "<a xmlns:p='u@'>", "", "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a ", "(", "a", ")", ">]><a/>"},
    {"<a/>", "<!--c--><?p?> "},
    /* Names that agree in length and in their first, middle and last letters */
    {"<!DOCTYPE a [", "<!ENTITY a@a@a ''>", "]><a>", "&a@a@a;", "</a>"},
    {"<a", " xmlns:a@a@a='u@u@u'", ">", "<a@a@a:b a@a@a:c=''/>", "</a>"},
    {"<!DOCTYPE a [", "<!ATTLIST a@a@a b CDATA ''>", "]><a>", "<a@a@a/>", "</a>"},
    /* One long line with many faults */
    {"<a>", "& < \x01\xFF]]>&#0;&x;", "</a>"},
    {"<a b='", "& < \x01\xFF&#0;&x;", "'/>"},
    {"<a", " b c=d", ">"},
    {"<a", " b=''", ">"},
    {"<a", " p@:b=''", ">"},
    {"<a", "\n:b@='&'", ">"},
    {"<a>", "<b>", "", "</c>"},
    {"<a>", "<b c='d></b>"},
    {"<a>", "<b c "},
    {"<a>", "</b "},
    {"<a>", "<!-- "},
    {"<a><!--", " -- ", "-->"},
    {"<a>", "<?p >&"},
    {"<a>", "<!-x>"},
    {"<a", " b@=c", "/>"},
    {"<!DOCTYPE a [<!ENTITY e '</>'>]><a", "aaaaaaaa", ">", "&e;"},
    {"<a>", "<![ "},
    {"", "<a/>"},
    {"<a>", "</a><!--c-->"},
    {"", ".<!--c-->", "<a/>"},
    {"", "<!DOCTYPE a>", "<a/>"},
    {"", "<!DOCTYPE '"},
    {"<!DOCTYPE a [", "<!ENTITY e '> <!x \""},
    {NULL},
};

shape validity_shapes[] = {
    {"<!DOCTYPE a [<!ELEMENT a (a", "|e@", ")*>]><a>", "<e@/>", "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a (a?", ",e@?", ")>]><a>", "<e@/>", "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a (a?", ",e@", ")>]><a>", "<a/>", "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a (#PCDATA", "|e@", ")*>]><a>", "<e@/>t", "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a (a*)><!ELEMENT b (a", "|e@", ")>]><a>", "<b><c/></b>", "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a (a?)>]>", "<a>", "", "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a ANY>", "<!ELEMENT e@ (a)>", "]><a>", "<e@><a/></e@>", "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a ANY><!ATTLIST a b (a", "|e@", ") 'a'>]><a>", "<a b='e@'/><a b='x'/>",
     "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a ANY><!ATTLIST a", " a@ CDATA #REQUIRED", ">]><a>", "<a a@=''/>",
     "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a ANY><!ATTLIST a i ID #IMPLIED r IDREF #IMPLIED>]><a>",
     "<a r='a@a@a'/>", "", "<a i='a@a@a'/>", "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a ANY><!ATTLIST a r IDREFS #IMPLIED>]><a r='a", " e@", "'/>"},
    {"<!DOCTYPE a [<!ELEMENT a ANY>", "<!ENTITY e@ SYSTEM '' NDATA n@>", "",
     "<!NOTATION n@ SYSTEM ''>", "]><a/>"},
    {"<!DOCTYPE a [<!ELEMENT a ANY>", "<!ENTITY e@ SYSTEM '' NDATA n@>", "]><a/>"},
    {"<!DOCTYPE a [<!ELEMENT a ANY>", "<!ATTLIST a a@ ID #IMPLIED n@ NOTATION (n) #IMPLIED>",
     "]><a/>"},
    {"<!DOCTYPE a [<!ELEMENT a EMPTY>]><a", " a@=''", ">", "<e@/>", "</a>"},
    {NULL},
};

shape html_shapes[] = {
    {"", "<div>", "", "</i>"},
    {"", "<x>", "", "</y>"},
    {"", "<b>", "", "<param>"},
    {"", "<div>", "", "<base>"},
    {"", "<div>", "", "<dt>"},
    {"", "<td><table>"},
    {"<p>", "</body>", "", "</html> ", "x"},
    {"<a ", "b ", "", "c='d' ", ">"},
    {"<!--", "-- "},
    {"", "<a b=\""},
    {"", "<a "},
    {"<script>", "</scrip"},
    {"", "&amp", "", "&#"},
    {"", "<!DOCTYPE [>"},
    {"</body>", " ", "", "<!---->", "x"},
    {"", "<x xmlns:a=b>", "", "<a:b/>"},
    {"<a", " a@a@a=b", ">"},
    {"<a", " xmlns:p@=u p@:a=b", ">"},
    {"", "<a@a@a>", "", "</b@b@b>"},
    {"<a", "aaaaaaaa", ">"},
    {"<a b='", "value>&amp;", "'>"},
    {"<!DOCTYPE ", "html    ", ">"},
    {"<?p ", "a ? b", ">"},
    {"<![CDATA[", "]]]]]]]]", "]]>"},
    {"&#", "00000000", "65;"},
    {NULL},
};

static void append_repeated(xmlref_buffer *out, const char *part, int count)
{
    for (int i = 0; part && i < count; i++)
        for (const char *p = part; *p; p++)
            if (*p == '@')
                xmlref_buffer_format(out, "%05d", i);
            else
                xmlref_buffer_append(out, p, 1);
}

xmlref_buffer make_document(shape parts, int count)
{
    xmlref_buffer document = {0};
    for (int part = 0; part < 5; part++)
        append_repeated(&document, parts[part], part % 2 ? count : 1);
    return document;
}
