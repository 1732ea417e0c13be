package dev.schemas.xml.internal;

import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatProvider;
import dev.schemas.xml.Xml;
import java.util.Map;

/** Offers XML files for the extension {@code xml}. */
public final class XmlProvider implements FormatProvider {
    @Override
    public Map<String, FileFormat> formats() {
        return Map.of("xml", Xml.file("*.xml").format());
    }
}
