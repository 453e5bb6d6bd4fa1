#include "cli.h"
#include "support/platform/program.h"

static const cli_command commands[] = {
    {"check", "PATH...", "Check that documents are well-formed.", command_check},
    {"events", "FILE", "Print the trace of a document's events.", command_events},
    {"canon", "FILE", "Print a document in James Clark's canonical form.", command_canon},
    {"encoding", "FILE", "Name a document's encoding, and the evidence for it.", command_encoding},
    {"recover", "FILE", "Repair a document, and list the repairs.", command_recover},
    {"html", "[FILE]", "Fit any HTML to a grammar, and print it.", command_html},
    {"feed", "FILE", "Show an RSS, Atom or CDF feed as a page, or as JSON.", command_feed},
    {"select", "PATH...", "Extract rows from documents, as JSON or CSV.", command_select},
    {"fetch", "URL", "Fetch a URL, and print it as XML.", command_fetch},
    {"expand", "FILE", "Replace each <parse> element with its result.", command_expand},
    {0},
};

int main(int argc, char **argv)
{
    survive_closed_pipes();
    return cli_main("xmlref", commands, argc, argv);
}
