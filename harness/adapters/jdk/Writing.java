import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.DOMError;
import org.w3c.dom.DOMErrorHandler;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSOutput;
import org.w3c.dom.ls.LSSerializer;

/** The JDK's DOM, and LSSerializer with its default settings. */
final class Writing {
    private static final Pattern FIELD = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|null");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(....)|(.))");
    private static final DocumentBuilderFactory FACTORY =
        DocumentBuilderFactory.newDefaultNSInstance();

    private Writing() {
    }

    static DocumentBuilder newBuilder() throws ParserConfigurationException {
        FACTORY.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        return FACTORY.newDocumentBuilder();
    }

    private static String unescape(String field) {
        return ESCAPE.matcher(field).replaceAll(escape -> {
            char unit = escape.group(1) != null ? (char) Integer.parseInt(escape.group(1), 16)
                : "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(escape.group(2)));
            return Matcher.quoteReplacement(String.valueOf(unit));
        });
    }

    private static String[] fieldsOf(String line) {
        String[] fields = new String[3];
        Matcher found = FIELD.matcher(line);
        for (int i = 0; found.find(); i++) {
            fields[i] = found.group(1) == null ? null : unescape(found.group(1));
        }
        return fields;
    }

    static Document build(DocumentBuilder builder, String trace) {
        Document document = builder.newDocument();
        Node parent = document;
        boolean inCdata = false;
        for (String line : trace.split("\n")) {
            String keyword = line.split(" ", 2)[0];
            String[] f = fieldsOf(line);
            switch (keyword) {
                case "start" -> parent = parent.appendChild(document.createElementNS(f[1], f[0]));
                case "attribute" -> ((Element) parent).setAttributeNS(f[2], f[0], f[1]);
                case "end" -> parent = parent.getParentNode();
                case "text" -> parent.appendChild(
                    inCdata ? document.createCDATASection(f[0]) : document.createTextNode(f[0]));
                case "comment" -> parent.appendChild(document.createComment(f[0]));
                case "pi" -> parent.appendChild(document.createProcessingInstruction(f[0], f[1]));
                case "doctype" -> parent.appendChild(
                    builder.getDOMImplementation().createDocumentType(f[0], f[1], f[2]));
                default -> { }
            }
            inCdata = keyword.equals("start-cdata");
        }
        return document;
    }

    /**
     * The serializer tells of some errors only through a handler, and writes on. It also tells of
     * each "<" in an attribute value, which it then escapes as it should.
     */
    static byte[] save(Document document, String encoding) throws IOException {
        var implementation = (DOMImplementationLS) document.getImplementation();
        var bytes = new ByteArrayOutputStream();
        LSOutput output = implementation.createLSOutput();
        output.setByteStream(bytes);
        output.setEncoding(encoding.equals("default") ? null : encoding);
        var errors = new StringBuilder();
        LSSerializer serializer = implementation.createLSSerializer();
        serializer.getDomConfig().setParameter("error-handler", (DOMErrorHandler) error -> {
            if (error.getSeverity() != DOMError.SEVERITY_WARNING
                    && !error.getMessage().contains("the '<' character")) {
                errors.append(error.getMessage()).append('\n');
            }
            return true;
        });
        if (!serializer.write(document, output) || errors.length() > 0) {
            throw new IOException(errors.toString());
        }
        return bytes.toByteArray();
    }
}
