package dev.schemas.parquet.internal.read;

import java.util.function.Supplier;

/** The values of a page that are not null, in one of the few forms to which all encodings are reduced. */
sealed interface PageValues {
    /** Plain values of one width, from a position on. */
    record Fixed(byte[] bytes, int from) implements PageValues {}

    /** Values of any length, end to end. */
    record Variable(byte[] bytes, int[] offsets) implements PageValues {}

    /** Booleans, or indexes into the dictionary. Each chunk gets a reader of its own. */
    record Packed(Supplier<Runs> reader, boolean indexes) implements PageValues {}
}
