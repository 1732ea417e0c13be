package dev.schemas.excel;

import dev.schemas.error.DamagedInput;
import dev.schemas.error.StorageException;
import dev.schemas.text.Utf8Buffer;
import java.io.Closeable;
import java.io.IOException;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.typed.TypedValueDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a range that are not empty. It parses the sheet itself, since fastexcel's reader gives a formula
 * that was never calculated like one whose result is empty, fails at ISO date cells, and sets no limits.
 */
final class SheetReader implements Closeable {
    private final Book book;
    private final String where;
    private final Range range;
    private final Part part;
    private final Attribute attribute = new Attribute();
    private boolean started;
    private boolean ended;
    private int number;
    private int column;
    private boolean hasContent;

    private enum CellType {
        NUMBER,
        SHARED,
        STRING,
        BOOLEAN,
        ERROR,
        DATE
    }

    SheetReader(Book book, Book.Sheet sheet, Range range) throws IOException {
        this.book = book;
        this.where = book.where(sheet);
        this.range = range;
        this.part = book.part(sheet.part());
    }

    /** Replaces the content of {@code row} with the next row, whose columns count from the first of the range. */
    boolean next(Cells row) {
        try {
            return advance(row);
        } catch (IOException e) {
            throw StorageException.at(number == 0 ? where : where + ", row " + number, e);
        }
    }

    double progress() {
        return part.share();
    }

    @Override
    public void close() throws IOException {
        part.close();
    }

    private boolean advance(Cells row) throws IOException {
        while (!started) {
            String element = part.nextElement();
            ended = element == null;
            started = ended || "sheetData".equals(element);
        }
        while (!ended) {
            String element = part.nextChild();
            if (element == null) {
                // The part's checksum is verified at its end.
                while (!ended) {
                    ended = part.nextElement() == null;
                }
            } else if (!element.equals("row")) {
                part.skip();
            } else if (readRow(row)) {
                return true;
            }
        }
        return false;
    }

    private boolean readRow(Cells row) throws IOException {
        int index = part.xml().getAttributeIndex("", "r");
        int next = index < 0 ? number + 1 : attribute.read(index).number();
        if (next <= number || next > Range.ROWS) {
            throw new DamagedInput("the next row is out of order, or past the 1,048,576 that a sheet has", null);
        }
        number = next;
        column = -1;
        hasContent = false;
        ended = number > range.lastRow();
        row.clear();
        for (String element = part.nextChild(); element != null; element = part.nextChild()) {
            if (element.equals("c") && number >= range.firstRow() && !ended) {
                readCell(row);
            } else {
                part.skip();
            }
        }
        row.endRow(number);
        return hasContent;
    }

    private void readCell(Cells row) throws IOException {
        XMLStreamReader2 xml = part.xml();
        int next = column + 1;
        int style = 0;
        CellType type = CellType.NUMBER;
        for (int i = 0, count = xml.getAttributeCount(); i < count; i++) {
            switch (xml.getAttributeLocalName(i)) {
                case "r" -> next = attribute.read(i).column();
                case "s" -> style = attribute.read(i).number();
                case "t" -> type = attribute.read(i).type();
                default -> {}
            }
        }
        if (next <= column || next >= Range.COLUMNS) {
            throw new DamagedInput("a cell is out of order, or past the 16,384 columns that a sheet has", null);
        }
        column = next;
        if (column < range.firstColumn() || column > range.lastColumn()) {
            part.skip();
            return;
        }
        Styles.Style format = book.styles().at(style);
        Kind kind = readValue(row.text, type, format);
        if (kind != null) {
            row.endCell(column - range.firstColumn(), kind);
            hasContent = hasContent || !row.looksEmpty(row.count() - 1);
        }
        hasContent |= format.meaning() == Styles.Meaning.KEPT_ROW;
    }

    /** Appends a cell's value and returns its kind, or null if the cell is blank. */
    private @Nullable Kind readValue(Utf8Buffer text, CellType type, Styles.Style style) throws IOException {
        int start = text.length();
        boolean formula = false;
        boolean saved = false;
        for (String element = part.nextChild(); element != null; element = part.nextChild()) {
            if (element.equals("v") && type != CellType.STRING) {
                part.text(text);
            } else if (element.equals("v") || element.equals("is")) {
                saved = true;
                text.truncate(start);
                if (element.equals("v")) {
                    part.escapedText(text);
                } else {
                    part.richText(text);
                }
            } else {
                formula |= element.equals("f");
                part.skip();
            }
        }
        if (text.length() == start) {
            // A formula that gives "" is how people make a cell blank.
            return formula == saved ? null : formula ? Kind.UNCALCULATED : Kind.TEXT;
        }
        return saved ? Kind.TEXT : decode(text, start, type, style);
    }

    private Kind decode(Utf8Buffer text, int start, CellType type, Styles.Style style) throws IOException {
        switch (type) {
            case SHARED -> {
                long index = Numbers.whole(text.data(), start, text.length());
                text.truncate(start);
                book.strings().appendTo(text, (int) Math.min(index, Integer.MAX_VALUE));
                part.checkLength(text.length());
                return Kind.TEXT;
            }
            case BOOLEAN -> {
                boolean value = text.data()[start] == '1' || (text.data()[start] | 0x20) == 't';
                text.truncate(start);
                text.append(value ? "TRUE" : "FALSE");
                return Kind.BOOLEAN;
            }
            case ERROR -> {
                return Kind.ERROR;
            }
            case DATE -> {
                return text.data()[start] == 'P' ? Kind.DURATION : Kind.MOMENT;
            }
            default -> {
                return style.meaning() == Styles.Meaning.NUMBER || style.meaning() == Styles.Meaning.KEPT_ROW
                        ? Numbers.tidy(text, start, style.digits())
                        : Serials.respell(text, start, style.meaning(), book.from1904());
            }
        }
    }

    /** Looks at an attribute where the parser holds it, since a string for each would cost more than the cell. */
    private final class Attribute extends TypedValueDecoder {
        private char[] chars = {};
        private int from;
        private int to;

        Attribute read(int index) throws IOException {
            try {
                part.xml().getAttributeAs(index, this);
                return this;
            } catch (XMLStreamException e) {
                throw part.explain(e);
            }
        }

        /** Gives -1 for all but a small whole number. */
        int number() {
            int value = 0;
            for (int at = from; at < to; at++) {
                if (chars[at] < '0' || chars[at] > '9' || at - from > 8) {
                    return -1;
                }
                value = value * 10 + chars[at] - '0';
            }
            return value;
        }

        int column() {
            int value = 0;
            for (int at = from; at < to && chars[at] >= 'A' && at - from < 4; at++) {
                value = value * 26 + (chars[at] & 31);
            }
            return value - 1;
        }

        CellType type() {
            return switch (from == to ? 'n' : chars[from]) {
                case 's' -> to - from == 1 ? CellType.SHARED : CellType.STRING;
                case 'i' -> CellType.STRING;
                case 'b' -> CellType.BOOLEAN;
                case 'e' -> CellType.ERROR;
                case 'd' -> CellType.DATE;
                default -> CellType.NUMBER;
            };
        }

        @Override
        public void decode(char[] buffer, int start, int end) {
            chars = buffer;
            from = start;
            to = end;
        }

        @Override
        public void decode(String value) {
            decode(value.toCharArray(), 0, value.length());
        }

        @Override
        public void handleEmptyValue() {
            to = from;
        }
    }
}
