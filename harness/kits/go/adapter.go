// An xmlassay adapter around encoding/xml. Replace that with your own parser at the mark below.
package main

import (
	"bytes"
	"encoding/xml"
	"io"
)

// What `xmlassay probe` cannot find out. It works out the rest, for parser.profile.
// If your parser reports names with their prefixes, delete the line `hides`.
const greeting = `xmlassay-profile 1
name Go encoding/xml
hides prefixes
`

// Text may be reported in any pieces, and attributes in any order.
func parse(request map[string][]byte) (outcome, content string) {
	var trace bytes.Buffer
	// YOUR PARSER GOES HERE. It must read no file and never the network.
	decoder := xml.NewDecoder(bytes.NewReader(request["document"]))
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return "accept", trace.String()
		} else if err != nil {
			return "not-well-formed", err.Error()
		}
		switch token := token.(type) {
		case xml.StartElement:
			line(&trace, "start", token.Name.Local, token.Name.Space)
			for _, attribute := range token.Attr {
				if name := attribute.Name; name.Space != "xmlns" && name != (xml.Name{Local: "xmlns"}) {
					line(&trace, "attribute", name.Local, attribute.Value, name.Space)
				}
			}
		case xml.EndElement:
			line(&trace, "end", token.Name.Local)
		case xml.CharData:
			line(&trace, "text", string(token))
		case xml.Comment:
			line(&trace, "comment", string(token))
		case xml.ProcInst:
			if token.Target != "xml" { // This is how the XML declaration is reported.
				line(&trace, "pi", token.Target, string(token.Inst))
			}
		}
	}
}

func main() {
	serve(greeting, parse)
}
