"use strict";
// The protocol, for the adapters in this folder. Their parsers take strings.

const { dependencies } = require("./package.json");

const frame = (name, text) => `${name} ${Buffer.byteLength(text)}\n${text}\n`;

// `parse(request, line)` gets the request's frames as buffers, calls `line(keyword, ...fields)` for
// each event, and throws to reject the document.
function answer(request, parse) {
  let trace = "";
  const line = (keyword, ...fields) => {
    trace += keyword;
    for (const field of fields) trace += " " + JSON.stringify(field ?? null);
    trace += "\n";
  };
  try {
    parse(request, line);
    return frame("accept", trace);
  } catch (error) {
    return frame(error instanceof RangeError ? "limit" : "not-well-formed", String(error.message));
  }
}

function serve(module, profile, parse) {
  process.stdout.write(frame("xmlassay-adapter", "1"));
  process.stdout.write(
    frame("profile", `xmlassay-profile 1\nversion ${dependencies[module]}\n${profile}`),
  );
  let [pieces, length, needed, request] = [[], 0, 0, {}];
  process.stdin.on("data", (piece) => {
    pieces.push(piece);
    if ((length += piece.length) < needed) return;
    let input = Buffer.concat(pieces);
    for (let end; (needed = 0), (end = input.indexOf("\n")) >= 0; input = input.subarray(needed)) {
      const [name, count] = input.toString("latin1", 0, end).split(" ");
      needed = end + Number(count) + 2;
      if (input.length < needed) break;
      request[name] = input.subarray(end + 1, needed - 1);
      if (name === "document") {
        process.stdout.write(frame("case", request.case.toString()) + answer(request, parse));
        request = {};
      }
    }
    [pieces, length] = [[input], input.length];
  });
}

module.exports = { serve };
