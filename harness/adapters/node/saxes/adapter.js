"use strict";
const { SaxesParser } = require("saxes");
const { Answer, pieces, serve, wants } = require("../protocol.js");

const PROFILE = `name saxes
facets expanded-names cdata comments pis xml-decl
takes chunks units unset reuse after-error
choices namespaces xml11
switches namespaces
omits dtd bytes utf-16 fifth-edition-versions
reads doctype
`;

// The handler for a CDATA section carries its text, so it is unset only with that for text.
function setHandlers(parser, request, line) {
  const on = (word, name, handler) => wants(request, word) && parser.on(name, handler);
  on("declarations", "xmldecl", (xml) => line("xml", xml.version, xml.encoding, xml.standalone));
  on("start", "opentag", (tag) => {
    line("start", tag.name, tag.uri);
    for (const [name, attribute] of Object.entries(tag.attributes)) {
      line("attribute", name, attribute.value ?? attribute, attribute.uri);
    }
  });
  on("end", "closetag", (tag) => line("end", tag.name));
  on("text", "text", (text) => line("text", text));
  on(wants(request, "text") ? "text" : "cdata", "cdata", (text) => {
    line("start-cdata");
    line("text", text);
    line("end-cdata");
  });
  on("comments", "comment", (text) => line("comment", text));
  on("pis", "processinginstruction", (pi) => line("pi", pi.target, pi.body));
}

serve("saxes", PROFILE, (request, line) => {
  const parser = new SaxesParser({ xmlns: !request.off?.includes("namespaces") });
  if (request.before) {
    // Closing resets the parser, and it gets that far only if no error is thrown.
    setHandlers(parser, request, () => {});
    parser.on("error", () => {});
    parser.write(request.before.toString()).close();
    parser.off("error");
  }
  let first;
  const watch = (keyword) => {
    if (first && ["start", "end", "text"].includes(keyword)) {
      throw new Answer("continued", first.message);
    }
  };
  const watched = (...event) => (watch(event[0]), line(...event));
  setHandlers(parser, request, request["after-error"] ? watched : line);
  if (request["after-error"]) parser.on("error", (error) => (first ??= error));
  for (const piece of pieces(request)) parser.write(piece);
  parser.close();
  if (first) throw first;
});
