package dev.schemas.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.api.WstxOutputProperties;
import com.ctc.wstx.stax.WstxOutputFactory;
import dev.schemas.text.XmlEscapes;
import java.io.ByteArrayOutputStream;
import java.util.HashSet;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.codehaus.stax2.XMLOutputFactory2;
import org.codehaus.stax2.XMLStreamProperties;
import org.jspecify.annotations.Nullable;

/** How values are spelt as XML, both in a written file and where nodes become text again. */
final class Markup {
    /** Holds the attribute {@link #ESCAPED}. Its number is the version of that convention. */
    static final String NAMESPACE = "urn:dev.schemas:xml:1";

    /** Marks an element whose text has characters that XML does not allow, spelt as {@link XmlEscapes}. */
    static final String ESCAPED = "escaped";

    static final String ITEM = "item";

    private static final XMLOutputFactory FACTORY = new WstxOutputFactory();

    static {
        FACTORY.setProperty(XMLOutputFactory2.P_AUTOMATIC_EMPTY_ELEMENTS, true);
        FACTORY.setProperty(XMLStreamProperties.XSP_NAMESPACE_AWARE, false);
        FACTORY.setProperty(WstxOutputProperties.P_OUTPUT_VALIDATE_STRUCTURE, false);
    }

    /** Writes a piece of a document. */
    interface Piece {
        void writeTo(XMLStreamWriter out) throws XMLStreamException;
    }

    private Markup() {}

    static byte[] bytesOf(int expected, Piece piece) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(expected);
        try {
            XMLStreamWriter out = FACTORY.createXMLStreamWriter(bytes, "UTF-8");
            piece.writeTo(out);
            out.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return bytes.toByteArray();
    }

    /** Spells an element so that it can be read again by itself. Prefixes are kept, but not what they stand for. */
    static String element(Nodes nodes, int node) {
        return new String(bytesOf(256, out -> write(out, nodes, node, new HashSet<>())), UTF_8);
    }

    /** Spells what is between the tags of an element. */
    static String content(Nodes nodes, int node) {
        return new String(bytesOf(256, out -> writeContent(out, nodes, node, null)), UTF_8);
    }

    static boolean needsEscapes(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (XmlEscapes.isForbidden(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** Writes the whole text of an element that has just been started. */
    static void writeText(XMLStreamWriter out, String text) throws XMLStreamException {
        if (needsEscapes(text)) {
            out.writeAttribute("xmlns:schemas", NAMESPACE);
            out.writeAttribute("schemas:" + ESCAPED, "true");
            out.writeCharacters(escape(text));
        } else if (!text.isEmpty()) {
            out.writeCharacters(text);
        }
    }

    /** Marks the element that has just been started as null. */
    static void writeNil(XMLStreamWriter out) throws XMLStreamException {
        out.writeAttribute("xmlns:xsi", XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI);
        out.writeAttribute("xsi:nil", "true");
    }

    private static String escape(String text) {
        return XmlEscapes.escape(text, i -> XmlEscapes.isForbidden(text.charAt(i)));
    }

    /** Declares each prefix that is not yet among those {@code declared}, unless that is null. */
    private static void write(XMLStreamWriter out, Nodes nodes, int node, @Nullable Set<String> declared)
            throws XMLStreamException {
        out.writeStartElement(spell(nodes.name(node)));
        boolean outermost = declared != null && declared.add("xml");
        for (int inner = node; declared != null && outermost && inner < nodes.after(node); inner++) {
            String prefix = nodes.name(inner).prefix();
            if (!prefix.isEmpty() && declared.add(prefix)) {
                out.writeAttribute("xmlns:" + prefix, "urn:" + prefix);
            }
        }
        for (int attribute = node + 1; attribute < nodes.content(node); attribute++) {
            String value = nodes.text.string(nodes.start(attribute), nodes.end(attribute));
            out.writeAttribute(spell(nodes.name(attribute)), needsEscapes(value) ? escape(value) : value);
        }
        if (nodes.isNil(node)) {
            writeNil(out);
        }
        writeText(out, nodes.text.string(nodes.start(node), nodes.end(node)));
        writeContent(out, nodes, node, declared);
        out.writeEndElement();
    }

    private static void writeContent(XMLStreamWriter out, Nodes nodes, int node, @Nullable Set<String> declared)
            throws XMLStreamException {
        for (int child = nodes.content(node); child < nodes.after(node); child = nodes.after(child)) {
            if (nodes.isElement(child)) {
                write(out, nodes, child, declared);
            } else {
                String text = nodes.text.string(nodes.start(child), nodes.end(child));
                out.writeCharacters(needsEscapes(text) ? escape(text) : text);
            }
        }
    }

    private static String spell(Name name) {
        return (name.prefix().isEmpty() ? "" : name.prefix() + ":") + Name.spell(name.local());
    }
}
