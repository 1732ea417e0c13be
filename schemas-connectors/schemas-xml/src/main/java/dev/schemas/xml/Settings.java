package dev.schemas.xml;

import dev.schemas.file.Options;
import org.jspecify.annotations.Nullable;

/** The options of an {@link Xml}. Only a fresh copy is ever changed. */
final class Settings extends Options<Settings> {
    @Nullable
    Selector element;

    @Nullable
    String charset;

    boolean trim;
    boolean inferFromAllRows;
    int maxRowBytes = 64 << 20;
    int maxColumns = 50_000;
    int maxDepth = 200;
}
