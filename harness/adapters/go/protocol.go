// xmlassay's adapter protocol, version 1, which docs/adapters.md in its manual defines.

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// A responder gets the bytes of each frame under its name, and those of an external entity under
// "entity PATH". It returns "accept" and the trace, or another outcome and the parser's message.
type responder func(request map[string][]byte) (outcome, content string)

// Adds one event to a trace.
func line(trace *bytes.Buffer, keyword string, fields ...string) {
	trace.WriteString(keyword)
	for _, field := range fields {
		quoted, _ := json.Marshal(field) // A string cannot fail.
		trace.WriteByte(' ')
		trace.Write(quoted)
	}
	trace.WriteByte('\n')
}

func send(out io.Writer, name string, content string) {
	fmt.Fprintf(out, "%s %d\n%s\n", name, len(content), content)
}

func guarded(respond responder, request map[string][]byte) (outcome, content string) {
	defer func() {
		if fault := recover(); fault != nil {
			outcome, content = "crash", fmt.Sprint(fault)
		}
	}()
	return respond(request)
}

// Answers each request, until the runner has no more. A panic counts as a crash.
func serve(profile string, respond responder) {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	os.Stdout = os.Stderr // What the parser prints is no frame.
	send(out, "xmlassay-adapter", "1")
	send(out, "profile", profile)
	out.Flush()
	for request := map[string][]byte{}; ; {
		var name string
		var count int
		if _, err := fmt.Fscanf(in, "%s %d\n", &name, &count); err != nil {
			return
		}
		content := make([]byte, count+1)
		if _, err := io.ReadFull(in, content); err != nil {
			return
		}
		if name == "entity" {
			name += " " + string(request["entity-name"])
		}
		if request[name] = content[:count]; name == "document" {
			outcome, text := guarded(respond, request)
			send(out, "case", string(request["case"]))
			send(out, outcome, text)
			out.Flush()
			request = map[string][]byte{}
		}
	}
}
