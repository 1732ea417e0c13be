package dev.schemas.file;

import java.util.Map;
import java.util.ServiceLoader;

/** Offers a format, with default options, for file extensions. Implementations are found with {@link ServiceLoader}. */
public interface FormatProvider {
    /** Returns the formats by extension, in lower case and without the dot. */
    Map<String, FileFormat> formats();
}
