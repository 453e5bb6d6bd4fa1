// An xmlassay adapter around encoding/xml. Replace that with your own parser at the mark below.
package main

import (
	"bytes"
	"encoding/xml"
	"io"
)

// What `xmlassay probe` cannot find out. It works out the rest, for parser.profile.
const greeting = `xmlassay-profile 1
name Go encoding/xml
`

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

// Text may be reported in any pieces, and attributes in any order.
func parse(request map[string][]byte) (outcome, content string) {
	var trace bytes.Buffer
	// YOUR PARSER GOES HERE. It must read no file and never the network.
	decoder := xml.NewDecoder(bytes.NewReader(request["document"]))
	raw := xml.NewDecoder(bytes.NewReader(request["document"])) // It keeps the prefixes.
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return "accept", trace.String()
		} else if err != nil {
			return "not-well-formed", err.Error()
		}
		written, _ := raw.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			start := written.(xml.StartElement)
			line(&trace, "start", qualified(start.Name), token.Name.Space)
			for i, each := range token.Attr {
				line(&trace, "attribute", qualified(start.Attr[i].Name), each.Value, each.Name.Space)
			}
		case xml.EndElement:
			line(&trace, "end", qualified(written.(xml.EndElement).Name))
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
