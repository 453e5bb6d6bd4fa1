import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.ext.DefaultHandler2;

/**
 * An xmlassay adapter around the JDK's SAX parser. Replace that with your own at the mark below.
 * Text may be reported in any pieces, and attributes in any order.
 */
public final class Adapter extends DefaultHandler2 {
    /** What `xmlassay probe` cannot find out. It works out the rest, for parser.profile. */
    private static final String GREETING = "xmlassay-profile 1\nname JDK SAX\n";
    /** The parser wants absolute URIs, so each entity gets this and its place in `opened`. */
    private static final String SCHEME = "xmlassay:/";

    private final Protocol.Request request;
    private final List<String> opened = new ArrayList<>();

    private Adapter(Protocol.Request request) {
        this.request = request;
    }

    public static void main(String[] arguments) throws Exception {
        // YOUR PARSER GOES HERE. It must read no file and never the network.
        var factory = SAXParserFactory.newDefaultInstance();
        factory.setNamespaceAware(true);
        factory.setFeature("http://xml.org/sax/features/namespace-prefixes", true);
        Protocol.serve(GREETING, request -> {
            var adapter = new Adapter(request);
            try {
                var document = adapter.open("document.xml", request.frames.get("document"));
                factory.newSAXParser().parse(document, adapter);
            } catch (UnsupportedEncodingException error) {
                throw new Protocol.Rejection("unsupported", error.getMessage());
            } catch (SAXException | IOException error) {
                // A code that begins so names a limit, such as that on the length of a name.
                String message = String.valueOf(error.getMessage());
                String outcome = message.startsWith("JAXP0001") ? "limit" : "not-well-formed";
                throw new Protocol.Rejection(outcome, message);
            }
        });
    }

    private InputSource open(String path, byte[] bytes) {
        var source = new InputSource(new ByteArrayInputStream(bytes));
        source.setSystemId(SCHEME + opened.size());
        opened.add(path);
        return source;
    }

    /** External entities come with the request. */
    @Override
    public InputSource resolveEntity(String name, String publicId, String base, String systemId) {
        boolean ours = base != null && base.startsWith(SCHEME);
        int parent = ours ? Integer.parseInt(base.substring(SCHEME.length())) : 0;
        String path = Protocol.resolve(opened.get(parent), systemId);
        return open(path, request.entities.getOrDefault(path, new byte[0]));
    }

    @Override
    public void startElement(String uri, String local, String name, Attributes attributes) {
        request.report("start", name, uri);
        for (int i = 0; i < attributes.getLength(); i++) {
            request.report("attribute", attributes.getQName(i), attributes.getValue(i),
                           attributes.getURI(i));
        }
    }

    @Override
    public void endElement(String uri, String local, String name) {
        request.report("end", name);
    }

    @Override
    public void characters(char[] text, int start, int length) {
        request.report("text", new String(text, start, length));
    }

    @Override
    public void ignorableWhitespace(char[] text, int start, int length) {
        characters(text, start, length);
    }

    @Override
    public void processingInstruction(String target, String data) {
        request.report("pi", target, data);
    }
}
