// An adapter for encoding/xml, from Go's standard library.
package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"runtime"
	"strings"
)

const profile = `xmlassay-profile 1
name Go encoding/xml
version %s
facets expanded-names comments pis
choices namespaces
omits dtd utf-16 fifth-edition-names fifth-edition-versions
reads doctype
takes after-error
writes documents values namespaces own-prefixes declarations
`

// The decoder gave another token after this error.
type continued struct{ error }

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

// Token checks nesting and resolves prefixes, but then drops them. So it gives the verdict and the
// URIs, and a second decoder in step with it gives the names as written.
func parse(document []byte, trace *bytes.Buffer) error {
	checked, raw := xml.NewDecoder(bytes.NewReader(document)), xml.NewDecoder(bytes.NewReader(document))
	for {
		token, err := checked.Token()
		if err != nil {
			if _, again := checked.Token(); again == nil {
				return continued{err}
			}
			return err
		}
		written, _ := raw.RawToken() // The first decoder has read these bytes without error.
		switch token := token.(type) {
		case xml.StartElement:
			start := written.(xml.StartElement)
			line(trace, "start", qualified(start.Name), token.Name.Space)
			for i, attribute := range token.Attr {
				line(trace, "attribute", qualified(start.Attr[i].Name), attribute.Value, attribute.Name.Space)
			}
		case xml.EndElement:
			line(trace, "end", qualified(written.(xml.EndElement).Name))
		case xml.CharData:
			line(trace, "text", string(token))
		case xml.Comment:
			line(trace, "comment", string(token))
		case xml.ProcInst:
			if token.Target != "xml" { // This is how the XML declaration is reported.
				line(trace, "pi", token.Target, string(token.Inst))
			}
		}
	}
}

func check(document []byte) (err error) {
	for decoder := xml.NewDecoder(bytes.NewReader(document)); err == nil; {
		_, err = decoder.Token()
	}
	return err
}

// Each of the four ways returns io.EOF when all is well.
func answer(request map[string][]byte) (outcome, content string) {
	var out bytes.Buffer
	var err error
	switch document := request["document"]; {
	case request["build"] != nil:
		err = build(document, &out)
	case request["write"] != nil:
		err = rewrite(document, &out)
	case request["verdict-only"] != nil:
		err = check(document)
	default:
		err = parse(document, &out)
	}
	if _, wentOn := err.(continued); wentOn && request["after-error"] != nil {
		return "continued", err.Error()
	}
	switch err {
	case io.EOF:
		return "accept", out.String()
	case errNoSuchNode:
		return "unsupported", err.Error()
	}
	return "not-well-formed", err.Error()
}

func main() {
	serve(fmt.Sprintf(profile, strings.TrimPrefix(runtime.Version(), "go")), answer)
}
