"use strict";
const builder = require("xmlbuilder");
const { serve } = require("protocol.js");

// It only writes. Old releases have no way to put anything before or after the root.
const PROFILE = `name xmlbuilder
hides events
choices
omits dtd bytes utf-16
writes values
`;

function build([[, name], ...events]) {
  const root = builder.create(name);
  const open = [root];
  let cdata = false;
  for (const [keyword, first, second] of events) {
    const node = open.at(-1);
    if (keyword === "start") open.push(node.ele(first));
    if (keyword === "attribute") node.att(first, second);
    if (keyword === "end") open.pop();
    if (keyword.endsWith("-cdata")) cdata = keyword === "start-cdata";
    if (keyword === "text") cdata ? node.dat(first) : node.txt(first);
  }
  return root.end();
}

serve("xmlbuilder", PROFILE, () => {}, { build });
