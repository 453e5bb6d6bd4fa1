import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.w3c.dom.DOMException;
import org.w3c.dom.Document;
import org.w3c.dom.ls.LSException;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.Attributes2;
import org.xml.sax.ext.DefaultHandler2;

/** The JDK's own SAX parser. One instance of this class handles one request. */
public final class Adapter extends DefaultHandler2 {
    private static final String PROFILE = """
        xmlassay-profile 1
        name JDK SAX
        version %s
        facets expanded-names defaulted cdata comments dtd-comments pis notation-decls element-space
        choices namespaces xml11 external-general external-parameter internal-parameter validating
        switches namespaces
        choices recovers:ns-uri-reference recovers:predefined-declaration recovers:utf16-bom
        choices recovers:system-id-fragment recovers:unparsed-in-entity-value public-ids-normalized
        choices recovers:deterministic-content-model
        takes unset reuse after-error
        writes documents values encodings namespaces declarations own-prefixes
        omits fifth-edition-names fifth-edition-versions
        """.formatted(System.getProperty("java.version"));
    private static final String SAX = "http://xml.org/sax/";
    private static final String JAXP = "http://www.oracle.com/xml/jaxp/properties/";
    /** The parser wants absolute URIs, so each entity gets this and its place in `opened`. */
    private static final String SCHEME = "xmlassay:/";
    /**
     * The limits on entities are those of JDK 17, which later JDKs lower. The others are lifted,
     * since XML has none. A request for a verdict alone gets the defaults.
     */
    private static final Map<String, Integer> LIMITS = Map.of(
        "entityExpansionLimit", 64_000, "totalEntitySizeLimit", 50_000_000,
        "maxParameterEntitySizeLimit", 1_000_000, "entityReplacementLimit", 3_000_000,
        "maxGeneralEntitySizeLimit", 0, "maxElementDepth", 0, "elementAttributeLimit", 0,
        "maxXMLNameLimit", 1_000_000_000);
    private static final SAXParserFactory FACTORY = SAXParserFactory.newDefaultInstance();

    private final Protocol.Request request;
    private final Map<String, byte[]> frames;
    private final List<String> opened = new ArrayList<>();
    private String invalid;
    private SAXParseException fatal;
    private boolean continued;
    private boolean tracing;

    private Adapter(Protocol.Request request) {
        this.request = request;
        frames = request.frames;
    }

    public static void main(String[] arguments) throws IOException {
        Protocol.serve(PROFILE, request -> new Adapter(request).answerApart());
    }

    /**
     * The JDK keeps its read buffers by thread, and completes an odd last byte of UCS-2 with whatever
     * an earlier document left there. So wide text, which has a zero byte early, gets a new thread.
     */
    private void answerApart() throws Exception {
        var task = new FutureTask<Void>(() -> {
            answer();
            return null;
        });
        boolean wide = Stream.concat(frames.values().stream(), request.entities.values().stream())
            .anyMatch(bytes -> bytes.length > 3 && (bytes[2] == 0 || bytes[3] == 0));
        if (wide) {
            new Thread(task).start();
        } else {
            task.run();
        }
        try {
            task.get();
        } catch (ExecutionException thrown) {
            if (thrown.getCause() instanceof Error error) {
                throw error;
            }
            throw (Exception) thrown.getCause();
        }
    }

    private String text(String frame) {
        return request.text(frame);
    }

    private void answer() throws Protocol.Rejection, ParserConfigurationException {
        try {
            if (frames.containsKey("write")) {
                request.written = write();
            } else {
                parse();
            }
        } catch (SAXException | IOException | DOMException | LSException error) {
            String message = String.valueOf(error.getMessage());
            String outcome = continued && frames.containsKey("after-error") ? "continued"
                : error instanceof UnsupportedEncodingException
                    || message.contains("unsupported encoding") ? "unsupported"
                : message.startsWith("JAXP0001") ? "limit" : "not-well-formed";
            throw new Protocol.Rejection(outcome, message);
        }
        if (text("mode").equals("valid") && invalid != null) {
            throw new Protocol.Rejection("invalid", invalid);
        }
    }

    private void parse() throws SAXException, IOException, ParserConfigurationException {
        XMLReader reader = newReader(text("mode").equals("valid"));
        if (frames.containsKey("before")) {
            try {
                reader.parse(open("document.xml", frames.get("before")));
            } catch (SAXException | IOException dropped) {
                // The next parse resets the reader.
            }
            invalid = null;
            fatal = null;
        }
        tracing = !frames.containsKey("verdict-only");
        reader.parse(open("document.xml", frames.get("document")));
        if (fatal != null) {
            throw fatal;
        }
    }

    private byte[] write() throws SAXException, IOException, ParserConfigurationException {
        DocumentBuilder builder = Writing.newBuilder();
        builder.setEntityResolver(this);
        builder.setErrorHandler(this);
        Document document = frames.containsKey("build") ? Writing.build(builder, text("document"))
            : builder.parse(open("document.xml", frames.get("document")));
        return Writing.save(document, text("write"));
    }

    /** SAX has one handler for tags, text and PIs, and one for comments and sections. */
    private Adapter unlessUnset(String... words) {
        return List.of(text("unset").split(" ")).containsAll(List.of(words)) ? null : this;
    }

    private XMLReader newReader(boolean validating)
            throws SAXException, ParserConfigurationException {
        FACTORY.setNamespaceAware(!text("off").contains("namespaces"));
        FACTORY.setValidating(validating);
        XMLReader reader = FACTORY.newSAXParser().getXMLReader();
        reader.setFeature(SAX + "features/namespace-prefixes", true);
        reader.setFeature(SAX + "features/resolve-dtd-uris", false);
        if (!frames.containsKey("verdict-only")) {
            for (var limit : LIMITS.entrySet()) {
                reader.setProperty(JAXP + limit.getKey(), limit.getValue().toString());
            }
        }
        reader.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        reader.setProperty(SAX + "properties/lexical-handler", unlessUnset("comments", "cdata"));
        reader.setContentHandler(unlessUnset("start", "end", "text", "pis"));
        reader.setDTDHandler(unlessUnset("declarations"));
        reader.setEntityResolver(this);
        reader.setErrorHandler(this);
        return reader;
    }

    private InputSource open(String name, byte[] bytes) {
        var source = new InputSource(new ByteArrayInputStream(bytes));
        source.setSystemId(SCHEME + opened.size());
        opened.add(name);
        return source;
    }

    @Override
    public InputSource resolveEntity(String name, String publicId, String base, String systemId) {
        boolean ours = base != null && base.startsWith(SCHEME);
        int parent = ours ? Integer.parseInt(base.substring(SCHEME.length())) : 0;
        String path = Protocol.resolve(opened.get(parent), systemId);
        return open(path, request.entities.getOrDefault(path, new byte[0]));
    }

    private void line(String keyword, String... fields) {
        if (!tracing) {
            return;
        }
        continued |= fatal != null && List.of("start", "end", "text").contains(keyword);
        request.report(keyword, fields);
    }

    @Override
    public void startElement(String uri, String local, String name, Attributes attributes) {
        line("start", name, uri);
        for (int i = 0; tracing && i < attributes.getLength(); i++) {
            line(((Attributes2) attributes).isSpecified(i) ? "attribute" : "defaulted",
                 attributes.getQName(i), attributes.getValue(i), attributes.getURI(i));
        }
    }

    @Override
    public void endElement(String uri, String local, String name) {
        line("end", name);
    }

    @Override
    public void characters(char[] text, int start, int length) {
        line("text", tracing ? new String(text, start, length) : null);
    }

    @Override
    public void ignorableWhitespace(char[] text, int start, int length) {
        line("space", tracing ? new String(text, start, length) : null);
    }

    @Override
    public void startCDATA() {
        line("start-cdata");
    }

    @Override
    public void endCDATA() {
        line("end-cdata");
    }

    @Override
    public void comment(char[] text, int start, int length) {
        line("comment", new String(text, start, length));
    }

    @Override
    public void processingInstruction(String target, String data) {
        line("pi", target, data);
    }

    @Override
    public void notationDecl(String name, String publicId, String systemId) {
        line("notation-decl", name, publicId, systemId);
    }

    @Override
    public void error(SAXParseException error) {
        invalid = invalid == null ? error.getMessage() : invalid;
    }

    /** A handler that does not throw leaves it to the parser whether to go on. */
    @Override
    public void fatalError(SAXParseException error) {
        fatal = fatal == null ? error : fatal;
    }
}
