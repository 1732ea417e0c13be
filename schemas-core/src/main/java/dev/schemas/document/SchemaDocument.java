package dev.schemas.document;

import dev.schemas.type.TableSchema;

/** Writes and reads a table's schema as JSON: the form of {@code schema.json} and of lock files. */
public final class SchemaDocument {
    /** The version of the format. */
    public static final int VERSION = 1;

    /** The most levels of lists, maps and structs inside one another. */
    public static final int MAX_DEPTH = 200;

    private SchemaDocument() {}

    /** Returns the document. Equal schemas give equal text on any system. */
    public static String write(TableSchema table) {
        return DocumentWriter.write(table);
    }

    /**
     * Reads a document.
     *
     * @throws dev.schemas.error.ValidationException if it is not one; the message gives the place in it
     */
    public static TableSchema read(String document) {
        return DocumentReader.read(document);
    }
}
