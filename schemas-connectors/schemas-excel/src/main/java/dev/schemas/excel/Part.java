package dev.schemas.excel;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.DTD;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.schemas.error.DamagedInput;
import dev.schemas.error.Messages;
import dev.schemas.io.TaskContext;
import dev.schemas.text.Utf8Buffer;
import dev.schemas.text.XmlEscapes;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** One XML part of a workbook, read from start to end. All that is wrong with it is raised as {@link DamagedInput}. */
final class Part implements Closeable {
    private static final int MOST_DEPTH = 200;

    private final String name;
    private final Archive.Inflated inflated;
    private final InputStream in;
    private final XMLStreamReader2 xml;
    private final int maxTextBytes;

    /** With a job, the part is inflated on another thread than it is parsed on. */
    Part(Archive archive, String name, int maxTextBytes, @Nullable TaskContext job) throws IOException {
        this.name = name;
        this.maxTextBytes = maxTextBytes;
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MOST_DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, Math.max(maxTextBytes, 1 << 20));
        factory.setProperty(WstxInputProperties.P_INPUT_BUFFER_LENGTH, 1 << 15);
        this.inflated = archive.open(name);
        this.in = job == null ? inflated : new ReadAhead(inflated, job);
        try {
            this.xml = (XMLStreamReader2) factory.createXMLStreamReader(in);
        } catch (XMLStreamException e) {
            in.close();
            throw explain(e);
        }
    }

    XMLStreamReader2 xml() {
        return xml;
    }

    double share() {
        return inflated.share();
    }

    /** Moves to the next element at any depth and returns its name, or null at the end of the part. */
    @Nullable
    String nextElement() throws IOException {
        for (int event = next(); event != END_DOCUMENT; event = next()) {
            if (event == START_ELEMENT) {
                return xml.getLocalName();
            }
        }
        return null;
    }

    /** Moves to the next child of the element that was entered last and returns its name, or null at its end. */
    @Nullable
    String nextChild() throws IOException {
        int event = next();
        while (event != START_ELEMENT && event != END_ELEMENT) {
            event = next();
        }
        return event == START_ELEMENT ? xml.getLocalName() : null;
    }

    /** Moves to the end of the current element. */
    void skip() throws IOException {
        while (nextChild() != null) {
            skip();
        }
    }

    /** Returns an attribute in any namespace, or the empty text. */
    String attribute(String localName) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (xml.getAttributeLocalName(i).equals(localName)) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    /** Appends the text of the current element, and moves to its end. */
    void text(Utf8Buffer out) throws IOException {
        for (int event = next(); event != END_ELEMENT; event = next()) {
            if (event == CHARACTERS || event == CDATA) {
                checkLength((long) out.length() + xml.getTextLength());
                out.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            } else if (event == START_ELEMENT) {
                skip();
            }
        }
    }

    /** Appends a string that may be in runs of several fonts, without the phonetic guides that go with it. */
    void richText(Utf8Buffer out) throws IOException {
        for (String child = nextChild(); child != null; child = nextChild()) {
            switch (child) {
                case "t" -> escapedText(out);
                case "r" -> richText(out);
                default -> skip();
            }
        }
    }

    /** Appends text in which control characters are spelt as {@link XmlEscapes}. */
    void escapedText(Utf8Buffer out) throws IOException {
        int start = out.length();
        text(out);
        byte[] data = out.data();
        for (int at = start; at < out.length() - 6; at++) {
            if (data[at] == '_' && data[at + 1] == 'x') {
                String text = XmlEscapes.unescape(out.string(start, out.length()));
                out.truncate(start);
                out.append(text);
                return;
            }
        }
    }

    void checkLength(long bytes) throws DamagedInput {
        if (bytes > maxTextBytes) {
            throw new DamagedInput("a row has more than " + maxTextBytes + " bytes of text; raise maxRowBytes", null);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    IOException explain(XMLStreamException failure) {
        if (failure.getCause() instanceof IOException cause && !(cause instanceof CharConversionException)) {
            return cause;
        }
        String reason = String.valueOf(failure.getMessage());
        // The parser's own words may quote a cell, and with it a secret.
        String what = reason.contains("Maximum Element Depth")
                ? "is nested more than " + MOST_DEPTH + " levels deep, as no workbook is"
                : reason.contains("Text size limit")
                        ? "has a text of more than " + maxTextBytes + " bytes; raise maxRowBytes"
                        : "is not well-formed XML; save or copy the workbook again";
        return new DamagedInput("the part " + Messages.quote(name) + " " + what, null);
    }

    private int next() throws IOException {
        try {
            int event = xml.next();
            if (event == DTD) {
                throw new DamagedInput("the part " + Messages.quote(name) + " has a DTD, as no workbook does", null);
            }
            return event;
        } catch (XMLStreamException e) {
            throw explain(e);
        }
    }
}
