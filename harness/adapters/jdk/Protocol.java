import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** xmlassay's adapter protocol, version 1, which docs/adapters.md in its manual defines. */
final class Protocol {
    /** Reports the document's events, or throws a Rejection. Anything else thrown is a crash. */
    interface Responder {
        void respond(Request request) throws Exception;
    }

    /** An outcome other than "accept", such as "not-well-formed". */
    static final class Rejection extends Exception {
        private static final long serialVersionUID = 1;
        private final String outcome;

        Rejection(String outcome, String message) {
            super(String.valueOf(message));
            this.outcome = outcome;
        }
    }

    /** One request, and the answer to it so far. */
    static final class Request {
        final Map<String, byte[]> frames = new HashMap<>();
        /** The external entities, under the paths that {@link Protocol#resolve} gives. */
        final Map<String, byte[]> entities = new HashMap<>();
        /** For a request to "write", set this to the XML. */
        byte[] written;
        private final StringBuilder trace = new StringBuilder();

        /** A frame as text, which is empty if the request lacks it. */
        String text(String frame) {
            return new String(frames.getOrDefault(frame, new byte[0]), UTF_8);
        }

        /** Adds one event to the trace. */
        void report(String keyword, String... fields) {
            if (frames.containsKey("verdict-only")) {
                return;
            }
            trace.append(keyword);
            for (String field : fields) {
                trace.append(field == null ? " null" : " \"");
                for (int i = 0; field != null && i < field.length(); i++) {
                    char unit = field.charAt(i);
                    if (unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\') {
                        trace.append(unit);
                    } else {
                        trace.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
                    }
                }
                trace.append(field == null ? "" : "\"");
            }
            trace.append('\n');
        }
    }

    private Protocol() {
    }

    /** Answers each request, until the runner has no more. */
    static void serve(String profile, Responder responder) throws IOException {
        var in = new BufferedInputStream(System.in, 1 << 16);
        var out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
        System.setOut(System.err); // What the parser prints is no frame.
        send(out, "xmlassay-adapter", "1");
        send(out, "profile", profile);
        out.flush();
        for (var request = new Request(); read(in, request); request = new Request()) {
            answer(out, request, responder);
            out.flush();
        }
    }

    /** The path of the entity that a system identifier names in the entity at the path `base`. */
    static String resolve(String base, String systemId) {
        String relative = systemId.replaceFirst("#.*", "").replace("+", "%2B");
        String escaped = relative.replaceAll("%(?!\\p{XDigit}{2})", "%25");
        String path = base.replaceFirst("[^/]*$", "") + URLDecoder.decode(escaped, UTF_8);
        Deque<String> folded = new ArrayDeque<>();
        for (String part : path.split("/")) {
            if (part.equals("..") && !folded.isEmpty() && !folded.getLast().equals("..")) {
                folded.removeLast();
            } else if (!part.equals(".") && !part.isEmpty()) {
                folded.add(part);
            }
        }
        return String.join("/", folded);
    }

    private static void answer(OutputStream out, Request request, Responder responder)
            throws IOException {
        String outcome = "accept";
        byte[] content;
        try {
            responder.respond(request);
            content = request.written != null ? request.written
                : request.trace.toString().getBytes(UTF_8);
        } catch (Rejection rejection) {
            outcome = rejection.outcome;
            content = rejection.getMessage().getBytes(UTF_8);
        } catch (Exception | VirtualMachineError | AssertionError error) {
            outcome = "crash";
            content = error.toString().getBytes(UTF_8);
        }
        send(out, "case", request.text("case"));
        send(out, outcome, content);
    }

    private static void send(OutputStream out, String name, String text) throws IOException {
        send(out, name, text.getBytes(UTF_8));
    }

    private static void send(OutputStream out, String name, byte[] content) throws IOException {
        out.write((name + " " + content.length + "\n").getBytes(UTF_8));
        out.write(content);
        out.write('\n');
    }

    private static String readUpTo(InputStream in, char end) throws IOException {
        var word = new StringBuilder();
        for (int next; (next = in.read()) >= 0 && next != end;) {
            word.append((char) next);
        }
        return word.toString();
    }

    private static boolean read(InputStream in, Request request) throws IOException {
        for (String name; !(name = readUpTo(in, ' ')).isEmpty();) {
            request.frames.put(name, in.readNBytes(Integer.parseInt(readUpTo(in, '\n'))));
            in.read(); // To skip the line feed would be to seek, which a pipe cannot.
            if (name.equals("entity")) {
                request.entities.put(request.text("entity-name"), request.frames.get(name));
            } else if (name.equals("document")) {
                return true;
            }
        }
        return false;
    }
}
