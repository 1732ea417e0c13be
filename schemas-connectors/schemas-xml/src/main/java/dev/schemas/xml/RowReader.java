package dev.schemas.xml;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.schemas.batch.Batch;
import dev.schemas.error.SchemasException;
import dev.schemas.text.Utf8Buffer;
import dev.schemas.text.XmlEscapes;
import java.io.Closeable;
import java.io.IOException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Cuts a document into blocks of the elements that are rows. Those inside a row are its members. */
final class RowReader implements Closeable {
    private final Document document;
    private final XMLStreamReader2 xml;
    private final Selector selector;
    private final int maxRowBytes;
    private Nodes block = new Nodes(256, 4096);
    private long limit;
    private boolean ended;
    private @Nullable SchemasException failure;

    RowReader(Document document, Selector selector, Settings settings) {
        this.document = document;
        this.xml = document.xml();
        this.selector = selector;
        this.maxRowBytes = settings.maxRowBytes;
    }

    /** Returns up to {@code most} rows, or null at the end. Damage is raised after the rows that come before it. */
    @Nullable
    Nodes next(long most) {
        block = new Nodes(
                Math.min(block.count(), 1 << 16) + 64, Math.min(block.text.length(), Batch.TARGET_BYTES) + 1024);
        try {
            while (!ended && block.rows() < Math.min(most, Batch.TARGET_ROWS) && block.bytes() < Batch.TARGET_BYTES) {
                int event = document.next();
                ended = event == END_DOCUMENT;
                if (event == START_ELEMENT && selector.selects(document.open())) {
                    long line = document.line();
                    limit = block.bytes() + maxRowBytes;
                    block.addRow(readElement(), line);
                }
            }
        } catch (SchemasException e) {
            failure = e;
            ended = true;
        }
        if (block.rows() == 0 && failure != null) {
            throw failure;
        }
        return block.rows() == 0 ? null : block;
    }

    @Override
    public void close() throws IOException {
        document.close();
    }

    private int readElement() {
        Utf8Buffer text = block.text;
        int node = block.add(document.element(), 0, 0);
        boolean escaped = xml.getAttributeCount() > 0 && readAttributes(node);
        int start = text.length();
        boolean hasElements = false;
        for (int event = document.next(); event != END_ELEMENT; event = document.next()) {
            if (event == CHARACTERS || event == CDATA) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            } else if (event == START_ELEMENT) {
                keepBetween(start);
                readElement();
                hasElements = true;
                start = text.length();
            }
            checkSize();
        }
        if (hasElements) {
            keepBetween(start);
            start = text.length();
        } else if (escaped) {
            String plain = XmlEscapes.unescape(text.string(start, text.length()));
            text.truncate(start);
            text.append(plain);
        }
        block.close(node, start);
        return node;
    }

    /** Tells whether the element's text is escaped. */
    private boolean readAttributes(int node) {
        boolean escaped = false;
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            Name name = document.attribute(i);
            String value = xml.getAttributeValue(i);
            if (name != null) {
                int start = block.text.length();
                block.text.append(value);
                block.add(name, start, block.text.length());
                checkSize();
            } else if (value.equals("true") || value.equals("1")) {
                escaped |= xml.getAttributeLocalName(i).equals(Markup.ESCAPED);
                if (xml.getAttributeLocalName(i).equals("nil")) {
                    block.setNil(node);
                }
            }
        }
        return escaped;
    }

    /** Keeps the text beside a child element, unless it only indents that. */
    private void keepBetween(int start) {
        Utf8Buffer text = block.text;
        int end = text.length();
        boolean indents = block.trimmedStart(start, end) == end;
        for (int at = start; indents && at < end; at++) {
            if (text.data()[at] == '\n') {
                text.truncate(start);
                return;
            }
        }
        if (start < end) {
            block.add(Name.TEXT, start, end);
        }
    }

    private void checkSize() {
        if (block.bytes() > limit) {
            throw document.error(document.tooLong());
        }
    }
}
