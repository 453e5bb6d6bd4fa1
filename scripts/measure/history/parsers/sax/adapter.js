"use strict";
const sax = require("sax");
const { pieces, serve, wants } = require("protocol.js");

// The parser takes strings, and the stream takes bytes.
const { STREAM } = process.env;
const PROFILE = `name sax
facets expanded-names comments pis dtd-comments dtd-pis
${STREAM ? "" : "takes chunks units unset"}
choices namespaces
switches namespaces
omits dtd fifth-edition-names ${STREAM ? "" : "bytes utf-16"}
reads doctype
`;

serve("sax", PROFILE, (request, line) => {
  const xmlns = !request.off?.includes("namespaces");
  const options = { xmlns, strictEntities: true };
  const parser = STREAM ? sax.createStream(true, options) : sax.parser(true, options);
  const on = (kind, event, handler) => {
    if (kind && !wants(request, kind)) return;
    if (STREAM) parser.on(event, handler);
    else parser[`on${event}`] = handler;
  };
  on(null, "error", (error) => {
    throw error;
  });
  on("start", "opentag", (tag) => {
    line("start", tag.name, tag.uri);
    for (const [name, attribute] of Object.entries(tag.attributes)) {
      line("attribute", name, xmlns ? attribute.value : attribute, attribute.uri);
    }
  });
  on("end", "closetag", (name) => line("end", name));
  on("text", "text", (text) => line("text", text));
  on("text", "cdata", (text) => line("text", text));
  on("comments", "comment", (text) => line("comment", text));
  on("pis", "processinginstruction", ({ name, body }) => name === "xml" || line("pi", name, body));

  if (STREAM) return void parser.end(request.document);
  for (const piece of pieces(request)) parser.write(piece);
  parser.close();
});
