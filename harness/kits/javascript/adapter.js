#!/usr/bin/env node
"use strict";
// An xmlassay adapter around saxes. Replace that with your own parser at the mark below.

// Your own package is require(".."). If it is an ES module, call serve in import(PATH).then(...).
const { SaxesParser } = require("saxes");
const { serve } = require("./protocol.js");

// What `xmlassay probe` cannot find out. It works out the rest, for parser.profile.
// If your parser decodes bytes by itself, give it request.document and delete the line `omits`.
const GREETING = `name saxes
omits bytes utf-16
`;

// Throw to reject the document. A TypeError, RangeError or ReferenceError counts as a crash.
// Text may be reported in any pieces, and attributes in any order.
// The first argument is the dependency in package.json whose version the reports show, if any.
// To check a writer too, add the line `writes documents` to the greeting and to parser.profile, and
// a fourth argument: { write: (request) => serialize(parse(request.document.toString())) }.
serve("saxes", GREETING, (request, report) => {
  // YOUR PARSER GOES HERE. It must read no file and never the network.
  const parser = new SaxesParser({ xmlns: true });
  parser.on("opentag", (tag) => {
    report("start", tag.name, tag.uri);
    for (const { name, value, uri } of Object.values(tag.attributes)) {
      report("attribute", name, value, uri);
    }
  });
  parser.on("closetag", (tag) => report("end", tag.name));
  parser.on("text", (text) => report("text", text));
  parser.on("cdata", (text) => report("text", text));
  parser.on("comment", (text) => report("comment", text));
  parser.on("processinginstruction", (pi) => report("pi", pi.target, pi.body));
  parser.write(request.document.toString()).close();
});
