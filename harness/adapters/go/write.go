package main

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

var errNoSuchNode = errors.New("encoding/xml takes a DOCTYPE only as text")

// Hands each token to an Encoder, until there is an error or io.EOF.
func encode(next func() (xml.Token, error), out io.Writer) error {
	encoder := xml.NewEncoder(out)
	for {
		token, err := next()
		if err == nil {
			err = encoder.EncodeToken(token)
		}
		if err != nil {
			encoder.Flush() // A bytes.Buffer cannot fail.
			return err
		}
	}
}

func rewrite(document []byte, out io.Writer) error {
	return encode(xml.NewDecoder(bytes.NewReader(document)).Token, out)
}

func nameOf(qualified, uri string) xml.Name {
	if _, local, found := strings.Cut(qualified, ":"); found && uri != "" {
		return xml.Name{Space: uri, Local: local}
	}
	return xml.Name{Space: uri, Local: qualified}
}

// The encoder declares namespaces by itself, and has no token for a CDATA section.
func build(trace []byte, out io.Writer) error {
	var tokens []xml.Token
	var open []xml.StartElement
	for _, line := range strings.Split(string(trace), "\n") {
		keyword, rest, _ := strings.Cut(line, " ")
		var f [3]string
		for i, fields := 0, json.NewDecoder(strings.NewReader(rest)); fields.More(); i++ {
			fields.Decode(&f[i]) // The runner sends only strings and null.
		}
		switch keyword {
		case "start":
			open = append(open, xml.StartElement{Name: nameOf(f[0], f[1])})
			tokens = append(tokens, open[len(open)-1])
		case "attribute":
			if start := &open[len(open)-1]; f[2] != "http://www.w3.org/2000/xmlns/" {
				start.Attr = append(start.Attr, xml.Attr{Name: nameOf(f[0], f[2]), Value: f[1]})
				tokens[len(tokens)-1] = *start
			}
		case "end":
			tokens, open = append(tokens, open[len(open)-1].End()), open[:len(open)-1]
		case "text":
			tokens = append(tokens, xml.CharData(f[0]))
		case "comment":
			tokens = append(tokens, xml.Comment(f[0]))
		case "pi":
			tokens = append(tokens, xml.ProcInst{Target: f[0], Inst: []byte(f[1])})
		case "doctype":
			return errNoSuchNode
		}
	}
	return encode(func() (token xml.Token, err error) {
		if len(tokens) == 0 {
			return nil, io.EOF
		}
		token, tokens = tokens[0], tokens[1:]
		return token, nil
	}, out)
}
