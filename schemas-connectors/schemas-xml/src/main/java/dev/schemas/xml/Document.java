package dev.schemas.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.xml.stream.XMLStreamConstants.DTD;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.error.SchemasException;
import dev.schemas.file.DataFile;
import dev.schemas.file.ReadMeter;
import dev.schemas.file.TextFiles;
import dev.schemas.text.XmlEscapes;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UnsupportedEncodingException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** A document that is read from start to end, and never leads to another. */
final class Document implements Closeable {
    private static final Pattern QUOTED = Pattern.compile("<[^>]*>|\"[^\"]*\"|'[^']*'( \\(code[^)]*\\))?");

    private final String source;
    private final Settings settings;
    private final InputStream in;
    private final XMLStreamReader2 xml;
    private final boolean hasSecrets;
    private final Map<String, Name> elements = new HashMap<>();
    private final Map<String, Name> attributes = new HashMap<>();
    private final List<Name> open = new ArrayList<>();

    /** Takes a stream over. With {@code hasSecrets}, messages show none of its text. */
    Document(String source, InputStream in, Settings settings, boolean hasSecrets) throws IOException {
        this.source = source;
        this.settings = settings;
        this.in = in;
        this.hasSecrets = hasSecrets;
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, settings.maxDepth);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, settings.maxRowBytes);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, settings.maxRowBytes);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, settings.maxColumns);
        factory.setProperty(WstxInputProperties.P_INPUT_BUFFER_LENGTH, 1 << 15);
        try {
            this.xml = (XMLStreamReader2)
                    (settings.charset == null
                            ? factory.createXMLStreamReader(in)
                            : factory.createXMLStreamReader(new InputStreamReader(in, UTF_8.newDecoder())));
        } catch (XMLStreamException e) {
            in.close();
            throw explain(e, 1);
        }
    }

    static Document open(DataFile file, Settings settings, ReadMeter meter, boolean hasSecrets) throws IOException {
        InputStream in = settings.charset == null ? file.stream(meter) : TextFiles.open(file, settings.charset, meter);
        return new Document(file.path(), in, settings, hasSecrets);
    }

    XMLStreamReader2 xml() {
        return xml;
    }

    /** Returns the elements that hold the current event, with a starting one and without an ending one. */
    List<Name> open() {
        return open;
    }

    long line() {
        return xml.getLocationInfo().getStartLocation().getLineNumber();
    }

    DataException error(String what) {
        return new DataException(source + ":" + line() + ": " + what);
    }

    int next() {
        try {
            int event = xml.next();
            if (event == START_ELEMENT) {
                open.add(name(elements, xml.getPrefix(), xml.getLocalName(), false));
            } else if (event == END_ELEMENT) {
                open.remove(open.size() - 1);
            } else if (event == DTD
                    && !Objects.requireNonNullElse(xml.getDTDInfo().getDTDInternalSubset(), "")
                            .isBlank()) {
                throw error(
                        "the DOCTYPE declares entities or rules of its own, and DTDs are never read; remove it, and write out what its entities stand for");
            }
            return event;
        } catch (XMLStreamException e) {
            throw explain(e, xml.getLocationInfo().getCurrentLocation().getLineNumber());
        }
    }

    /** Returns the name of the element that has just started. */
    Name element() {
        return open.get(open.size() - 1);
    }

    /** Returns the name of an attribute, or null for one that speaks to a reader and is no data. */
    @Nullable
    Name attribute(int index) {
        String namespace = xml.getAttributeNamespace(index);
        return XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(namespace) || Markup.NAMESPACE.equals(namespace)
                ? null
                : name(attributes, xml.getAttributePrefix(index), xml.getAttributeLocalName(index), true);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private Name name(Map<String, Name> known, @Nullable String prefix, String local, boolean isAttribute) {
        String key = prefix == null || prefix.isEmpty() ? local : prefix + ":" + local;
        Name name = known.get(key);
        if (name == null) {
            int id = elements.size() + attributes.size();
            if (id == settings.maxColumns) {
                throw error("there are more than " + id + " different names; raise maxColumns");
            }
            name = new Name(id, prefix == null ? "" : prefix, XmlEscapes.unescape(local), isAttribute);
            known.put(key, name);
        }
        return name;
    }

    private SchemasException explain(XMLStreamException failure, long line) {
        Throwable cause = failure.getCause();
        String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        String where = source + ":" + line + ": ";
        if (cause instanceof CharConversionException
                || cause instanceof UnsupportedEncodingException
                || cause instanceof CharacterCodingException
                || reason.contains("Declared encoding")) {
            return new DataException(
                    where
                            + "from about here the file is not in the encoding that it declares, or else UTF-8; name the file's encoding with the charset option");
        }
        if (cause instanceof IOException stored) {
            return TextFiles.explain(new DataFile(source), line, stored);
        }
        String what;
        if (reason.contains("Maximum Element Depth")) {
            what = "elements are nested more than " + settings.maxDepth + " levels deep; raise maxDepth";
        } else if (reason.contains("Text size limit") || reason.contains("Maximum attribute size")) {
            what = tooLong();
        } else if (reason.contains("Attribute limit")) {
            what = "an element has more than " + settings.maxColumns + " attributes; raise maxColumns";
        } else if (reason.contains("Undeclared general entity")) {
            what = shown(reason)
                    + "; DTDs are never read, so write the character itself or its number, as in &#160;, and & as &amp;";
        } else if (reason.contains("Unexpected EOF") || reason.contains("Unexpected end of input")) {
            what = reason.contains("in prolog")
                    ? "the file has no element"
                    : "the file ends inside an element, so it is cut off";
        } else {
            what = "this is not well-formed XML: " + shown(reason);
        }
        return new DataException(where + what);
    }

    String tooLong() {
        return "a row is larger than " + settings.maxRowBytes
                + " bytes; name an element inside it with element(path), or raise maxRowBytes";
    }

    private String shown(String reason) {
        String start = reason.substring(0, Math.min(200, reason.length()));
        return hasSecrets
                ? QUOTED.matcher(start + (start.length() < reason.length() ? "\"" : ""))
                        .replaceAll(Messages.HIDDEN)
                : start;
    }
}
